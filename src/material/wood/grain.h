// The grain of new wood, and its growth rings.
#ifndef PALPA_SRC_MATERIAL_WOOD_GRAIN_H
#define PALPA_SRC_MATERIAL_WOOD_GRAIN_H

#include "material/storage/piece.h"

// Gives the piece its grain, and darkens its particles in rings about a line along that. A grain of
// zero runs along the longest side of `bounds`, which are in metres in its frame.
void grain_grow(piece *piece, vec3 grain, palpa_bounds bounds);

#endif
