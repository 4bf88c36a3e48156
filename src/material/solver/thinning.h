// Clay hardens as it is drawn thinner than the cells can resolve.
//
// A perfectly plastic wall gives way where it is thinnest, so a fingertip would go through it
// before the clay beside it moved. Hardened, it passes the load on, and thins evenly. A neck loses
// section faster than it gains strength, and so can still be torn.
#ifndef PALPA_SRC_MATERIAL_SOLVER_THINNING_H
#define PALPA_SRC_MATERIAL_SOLVER_THINNING_H

#include "material/solver/zone.h"

static const float thin_yields = 2; // at its hardest

// Fills the brick's `cores` from its smoothed density.
void thinning_find_cores(brick *brick);
// Sets the hardness of the brick's cells.
void thinning_load(const zone *zone, const brick *brick);

#endif
