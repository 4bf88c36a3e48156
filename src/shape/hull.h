// The convex hull of points, as a closed mesh.
#ifndef PALPA_SRC_SHAPE_HULL_H
#define PALPA_SRC_SHAPE_HULL_H

#include "shape/mesh.h"

// Call mesh_free after a failure too.
palpa_result hull_build(mesh *hull, const palpa_hooks *hooks, const vec3 *points,
                        uint32_t point_count, palpa_error *error);

#endif
