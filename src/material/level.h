// Distances to a piece's surface.
#ifndef PALPA_SRC_MATERIAL_LEVEL_H
#define PALPA_SRC_MATERIAL_LEVEL_H

#include "material/piece.h"

// The slope of a trilinear field in the first three lanes, and its value in the last. `corners`
// are in the order of a cube's bits.
static inline quad trilinear_slope(const float corners[8], vec3 share)
{
    quad lower = quad_load(corners);
    quad rise = quad_load(corners + 4) - lower;
    quad square = lower + rise * share.z;
    quad across = {1 - share.x, share.x, 1 - share.x, share.x};
    quad along = {1 - share.y, 1 - share.y, share.y, share.y};
    return (quad){quad_sum(square * along * (quad){-1, 1, -1, 1}),
                  quad_sum(square * across * (quad){-1, -1, 1, 1}), quad_sum(rise * across * along),
                  quad_sum(square * across * along)};
}

// From the level field, in the piece's frame. It reaches about two spacings each way: further out
// it gives false, and further in a normal of zero.
bool level_distance(const piece *piece, vec3 point, float *distance, vec3 *normal);
// From the vertices, in the world. False if the point is outside, and none is within `range`.
bool level_nearest(const piece *piece, vec3 point, float range, palpa_surface_point *nearest);

#endif
