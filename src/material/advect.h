// Moving a brick's particles at the end of a stride.
#ifndef PALPA_SRC_MATERIAL_ADVECT_H
#define PALPA_SRC_MATERIAL_ADVECT_H

#include "material/zone.h"

// By what the zone's faces travelled. The brick must be one that moves.
void advect_with_cells(const zone *zone, brick *brick);
// Evens out the particles where the clay has flowed, and draws strays back to the surface.
void advect_evenly(brick *brick, bool heals_cuts);
// Puts those that are now outside the brick last, and counts them.
void advect_sort_leavers(brick *brick);

#endif
