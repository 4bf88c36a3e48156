// The light of hot metal.
#ifndef PALPA_SRC_MATERIAL_METAL_GLOW_H
#define PALPA_SRC_MATERIAL_METAL_GLOW_H

#include "material/storage/piece.h"

static const float first_glow_celsius = 450;

// Colours a brick's share of the piece's vertices by their temperatures.
void glow_color_patch(const piece *piece, const brick *brick, palpa_vertex *vertices);

#endif
