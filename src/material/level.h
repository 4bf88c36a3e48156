// Distances to a piece's surface.
#ifndef PALPA_SRC_MATERIAL_LEVEL_H
#define PALPA_SRC_MATERIAL_LEVEL_H

#include "material/piece.h"

// From the level field, in the piece's frame. It reaches about two spacings each way: further out
// it gives false, and further in a normal of zero.
bool level_distance(const piece *piece, vec3 point, float *distance, vec3 *normal);
// From the vertices, in the world. False if the point is outside, and none is within `range`.
bool level_nearest(const piece *piece, vec3 point, float range, palpa_surface_point *nearest);

#endif
