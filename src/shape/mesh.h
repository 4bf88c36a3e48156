// Triangles under a tree of bounding boxes.
#ifndef PALPA_SRC_SHAPE_MESH_H
#define PALPA_SRC_SHAPE_MESH_H

#include "base/memory.h"
#include "shape/wide_tree.h"

#include <palpa/shape.h>

// Splits are next to the median, so no tree of 2^32 triangles is deeper than this.
enum {
    mesh_deepest_tree = 34
};

typedef struct mesh_node {
    palpa_bounds bounds;
    uint32_t first; // a leaf's first triangle, or the first of a branch's two children
    uint32_t count; // of triangles; 0 in a branch
} mesh_node;

typedef struct mesh {
    vec3 *points;
    palpa_triangle *triangles; // in the order of the tree's leaves
    vec3 *normals;             // one for each triangle
    mesh_node *nodes;
    wide_tree wide;
    uint32_t point_count, triangle_count, node_count;
} mesh;

// Leaves out triangles of no area. Call mesh_free after a failure too.
palpa_result mesh_build(mesh *mesh, const palpa_hooks *hooks, const vec3 *points,
                        uint32_t point_count, const palpa_triangle *triangles,
                        uint32_t triangle_count, palpa_error *error);
void mesh_free(mesh *mesh, const palpa_hooks *hooks);
float mesh_volume(const mesh *mesh);
// Along the triangle's normal, and as long as its area.
vec3 mesh_area_vector(const mesh *mesh, uint32_t triangle);

static inline vec3 mesh_corner(const mesh *mesh, uint32_t triangle, int corner)
{
    return mesh->points[mesh->triangles[triangle].corners[corner]];
}

palpa_surface_point mesh_nearest(const mesh *mesh, vec3 point);
palpa_surface_point mesh_nearest_to_segment(const mesh *mesh, vec3 start, vec3 end);
// Writes `hit` only for a touch earlier than `hit->share`.
bool mesh_cast(const mesh *mesh, vec3 start, vec3 end, float radius, palpa_surface_point *hit);

#endif
