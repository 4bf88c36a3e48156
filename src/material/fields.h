// From a brick's particles to its fields. Each stage reads the neighbours' results of the last.
#ifndef PALPA_SRC_MATERIAL_FIELDS_H
#define PALPA_SRC_MATERIAL_FIELDS_H

#include "material/brick.h"

// Spreads its particles on its tile.
void fields_splat(brick *brick);
// Sums the tiles into density, and that into the cells' fill and their moments.
void fields_find_density(brick *brick);
void fields_smooth(brick *brick);
// The field whose half-way level is the surface, and the samples inside it.
void fields_find_level(brick *brick);

// Colour times mass in the first three lanes, and mass in the last, at a sample from 0 to 8.
quad fields_color_at(const brick *brick, int x, int y, int z);

#endif
