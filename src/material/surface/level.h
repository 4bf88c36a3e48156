// Distances to a piece's surface.
#ifndef PALPA_SRC_MATERIAL_SURFACE_LEVEL_H
#define PALPA_SRC_MATERIAL_SURFACE_LEVEL_H

#include "material/storage/piece.h"

// A field's slope, a spacing, in the first three lanes, and its value in the last: at a place
// within a brick, and at a point of the piece's frame in metres.
quad field_in_brick(const brick *brick, field field, vec3 place);
quad field_at(const piece *piece, field field, vec3 point);
// Metres from a point of the piece's frame, along a unit direction, to where the smoothed density
// is entered or left; at most `range`. That field does not show cracks.
float level_run(const piece *piece, vec3 point, vec3 direction, float range);
// From the level field, in the piece's frame. It reaches about two spacings each way: further out
// it gives false, and further in a normal of zero.
bool level_distance(const piece *piece, vec3 point, float *distance, vec3 *normal);
// The same for a point beyond that reach, from the vertices within `range`. It is far slower.
bool level_distance_afar(const piece *piece, vec3 point, float range, float *distance,
                         vec3 *normal);
// From the vertices, in the world. False if the point is outside, and none is within `range`.
bool level_nearest(const piece *piece, vec3 point, float range, palpa_surface_point *nearest);

#endif
