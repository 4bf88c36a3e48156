// Shavings: the wood that an edge has taken off, as curled pieces of the same mass and colour.
#ifndef PALPA_SRC_MATERIAL_WOOD_SHAVINGS_H
#define PALPA_SRC_MATERIAL_WOOD_SHAVINGS_H

#include "material/surface/mesher.h"
#include "material/wood/wood.h"

// Makes a piece of each shaving that has broken off, at the end of its stroke or by its length.
palpa_result shavings_release(piece_list *pieces, mesher *mesher, palpa_error *error);

#endif
