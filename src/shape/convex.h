// Segment and cast queries against any convex thing that can give its nearest point.
//
// Along a line, the signed distance to a convex set is a convex function whose slope is the
// surface normal's part along the line. Both searches rest on that: a tangent never overshoots.
#ifndef PALPA_SRC_SHAPE_CONVEX_H
#define PALPA_SRC_SHAPE_CONVEX_H

#include <palpa/shape.h>
#include <palpa/vector_math.h>

typedef palpa_surface_point (*nearest_function)(const void *thing, vec3 point);

static const palpa_surface_point no_surface = {.normal = {0, 1, 0}, .distance = INFINITY};

palpa_surface_point convex_nearest_to_segment(nearest_function nearest, const void *thing,
                                              vec3 start, vec3 end);
// Writes `hit` only for a touch earlier than `hit->share`.
bool convex_cast(nearest_function nearest, const void *thing, vec3 start, vec3 end, float radius,
                 palpa_surface_point *hit);

#endif
