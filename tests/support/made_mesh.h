// Meshes for tests, built as lists of loose triangles.
#ifndef PALPA_TESTS_SUPPORT_MADE_MESH_H
#define PALPA_TESTS_SUPPORT_MADE_MESH_H

#include "support/testing.h"

enum {
    most_made_triangles = 4000
};

// Starts zeroed. Each triangle has its own three points.
typedef struct made_mesh {
    vec3 points[3 * most_made_triangles];
    uint32_t count; // of triangles
} made_mesh;

void mesh_add_triangle(made_mesh *mesh, vec3 a, vec3 b, vec3 c);
// Its last two triangles are its top.
void mesh_add_box(made_mesh *mesh, vec3 lower, vec3 upper);
// Turned on a lathe about the Y axis. Each point of the profile is a radius in x and a height in y.
void mesh_add_turned(made_mesh *mesh, const vec3 *profile, int point_count, int sides);
// An upright rod of 12 sides.
void mesh_add_rod(made_mesh *mesh, vec3 foot, float radius, float height);
// A ball without what is more than `top` of its radius above its centre; 1 for all of it.
void mesh_add_ball(made_mesh *mesh, vec3 centre, float radius, float top);
// Of those from `first` up to `end`.
void mesh_turn_over(made_mesh *mesh, uint32_t first, uint32_t end);
void mesh_move(made_mesh *mesh, palpa_pose pose);
// As if it were closed by a cone to `apex`.
double mesh_volume_about(const made_mesh *mesh, vec3 apex);
palpa_shape *mesh_as_shape(const made_mesh *mesh);

#endif
