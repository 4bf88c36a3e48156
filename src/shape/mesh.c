// Building a mesh's tree.
#include "shape/mesh.h"

static vec3 corner_of(const mesh *mesh, palpa_triangle triangle, int corner)
{
    return mesh->points[triangle.corners[corner]];
}

static vec3 area_normal(const mesh *mesh, palpa_triangle triangle)
{
    vec3 first = corner_of(mesh, triangle, 0);
    return vec3_cross(vec3_sub(corner_of(mesh, triangle, 1), first),
                      vec3_sub(corner_of(mesh, triangle, 2), first));
}

static vec3 corner_sum(const mesh *mesh, palpa_triangle triangle)
{
    return vec3_add(corner_of(mesh, triangle, 0),
                    vec3_add(corner_of(mesh, triangle, 1), corner_of(mesh, triangle, 2)));
}

static float position_along(const mesh *mesh, int64_t triangle, int axis)
{
    return vec3_component(corner_sum(mesh, mesh->triangles[triangle]), axis);
}

// Quickselect: afterwards no triangle before `middle` lies further along the axis than any after.
static void partition_at(mesh *mesh, int64_t low, int64_t high, int64_t middle, int axis)
{
    while (low < high) {
        float pivot = position_along(mesh, middle, axis);
        int64_t up = low;
        int64_t down = high;
        while (up <= down) {
            while (position_along(mesh, up, axis) < pivot)
                up++;
            while (position_along(mesh, down, axis) > pivot)
                down--;
            if (up <= down) {
                palpa_triangle swapped = mesh->triangles[up];
                mesh->triangles[up++] = mesh->triangles[down];
                mesh->triangles[down--] = swapped;
            }
        }
        if (down < middle)
            low = up;
        if (middle < up)
            high = down;
    }
}

static void build_node(mesh *mesh, uint32_t node, uint32_t first, uint32_t count)
{
    palpa_bounds bounds = bounds_around(corner_of(mesh, mesh->triangles[first], 0), vec3_zero);
    palpa_bounds centres = bounds_around(corner_sum(mesh, mesh->triangles[first]), vec3_zero);
    for (uint32_t i = first; i < first + count; i++) {
        centres = bounds_include(centres, corner_sum(mesh, mesh->triangles[i]));
        for (int corner = 0; corner < 3; corner++)
            bounds = bounds_include(bounds, corner_of(mesh, mesh->triangles[i], corner));
    }
    if (count <= wide_lanes) {
        mesh->nodes[node] = (mesh_node){bounds, first, count};
        return;
    }
    vec3 spread = bounds_half_size(centres);
    float widest = vec3_max_abs(spread);
    int axis = widest == spread.x ? 0 : widest == spread.y ? 1 : 2;
    // Every leaf but the last is full, so that none wastes a lane.
    uint32_t half = (count + wide_lanes) / (2 * wide_lanes) * wide_lanes;
    partition_at(mesh, first, first + count - 1, first + half, axis);
    uint32_t children = mesh->node_count;
    mesh->node_count += 2;
    mesh->nodes[node] = (mesh_node){bounds, children, 0};
    build_node(mesh, children, first, half);
    build_node(mesh, children + 1, first + half, count - half);
}

palpa_result mesh_build(mesh *mesh, const palpa_hooks *hooks, const vec3 *points,
                        uint32_t point_count, const palpa_triangle *triangles,
                        uint32_t triangle_count, palpa_error *error)
{
    TRY(check_present(triangles, "triangles", error));
    mesh->point_count = point_count;
    mesh->points = memory_copy(hooks, points, point_count, sizeof *points, error);
    mesh->triangles = memory_allocate(hooks, triangle_count, sizeof *triangles, error);
    mesh->normals = memory_allocate(hooks, triangle_count, sizeof *mesh->normals, error);
    // There are about half as many nodes as triangles, and never more.
    mesh->nodes = memory_allocate(hooks, triangle_count, sizeof *mesh->nodes, error);
    if (!mesh->points || !mesh->triangles || !mesh->normals || !mesh->nodes)
        return PALPA_ERROR_MEMORY;

    for (uint32_t i = 0; i < triangle_count; i++) {
        for (int corner = 0; corner < 3; corner++)
            if (triangles[i].corners[corner] >= point_count)
                return FAIL(error, PALPA_ERROR_ARGUMENT,
                            "triangle %u uses point %u, but there are %u points", (unsigned)i,
                            (unsigned)triangles[i].corners[corner], (unsigned)point_count);
        if (vec3_length(area_normal(mesh, triangles[i])) > 1e-12F)
            mesh->triangles[mesh->triangle_count++] = triangles[i];
    }
    if (mesh->triangle_count == 0)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "a mesh needs at least one triangle with an area");
    mesh->node_count = 1;
    build_node(mesh, 0, 0, mesh->triangle_count);
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        mesh->normals[i] = vec3_direction(area_normal(mesh, mesh->triangles[i]), vec3_unit_y);
    return wide_tree_build(&mesh->wide, mesh, hooks, error);
}

void mesh_free(mesh *mesh, const palpa_hooks *hooks)
{
    memory_free(hooks, mesh->points);
    memory_free(hooks, mesh->triangles);
    memory_free(hooks, mesh->normals);
    memory_free(hooks, mesh->nodes);
    wide_tree_free(&mesh->wide, hooks);
}

vec3 mesh_area_vector(const mesh *mesh, uint32_t triangle)
{
    return vec3_scale(area_normal(mesh, mesh->triangles[triangle]), 0.5F);
}

float mesh_volume(const mesh *mesh)
{
    vec3 centre = bounds_centre(mesh->nodes[0].bounds);
    double sixfold = 0;
    for (uint32_t i = 0; i < mesh->triangle_count; i++)
        sixfold += vec3_dot(area_normal(mesh, mesh->triangles[i]),
                            vec3_sub(corner_of(mesh, mesh->triangles[i], 0), centre));
    return (float)fabs(sixfold / 6);
}
