// Copying a brick's cells into a zone, and back.
#ifndef PALPA_SRC_MATERIAL_SOLVER_ZONE_CELLS_H
#define PALPA_SRC_MATERIAL_SOLVER_ZONE_CELLS_H

#include "material/solver/zone.h"

void zone_cells_load(const zone *zone, const brick *brick);
// Also notes how far the brick moved and flowed.
void zone_cells_store(const zone *zone, brick *brick);

#endif
