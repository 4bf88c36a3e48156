// Surface nets: a vertex in each cell that the surface crosses, and a quad across each edge.
#include "kit/mesh/contour.h"

#include <palpa/vector_math.h>

#include <stdlib.h>

typedef struct grid {
    const distance_field *field;
    vec3 origin;
    float spacing;
    size_t counts[3], strides[3];
    float *distances;
    uint32_t *vertices; // for the cell whose lowest corner is each node
} grid;

static size_t node_coordinate(const grid *grid, size_t node, int axis)
{
    return node / grid->strides[axis] % grid->counts[axis];
}

static vec3 node_position(const grid *grid, size_t node)
{
    vec3 place =
        vec3_make((float)node_coordinate(grid, node, 0), (float)node_coordinate(grid, node, 1),
                  (float)node_coordinate(grid, node, 2));
    return vec3_add_scaled(grid->origin, place, grid->spacing);
}

static bool is_crossed(const grid *grid, size_t node, int axis)
{
    return (grid->distances[node] < 0) != (grid->distances[node + grid->strides[axis]] < 0);
}

static vec3 gradient(const distance_field *field, vec3 point, float step)
{
    const vec3 axes[] = {vec3_unit_x, vec3_unit_y, vec3_unit_z};
    vec3 sum = vec3_zero;
    for (int axis = 0; axis < 3; axis++) {
        float rise = field->distance(field->user, vec3_add_scaled(point, axes[axis], step)) -
                     field->distance(field->user, vec3_add_scaled(point, axes[axis], -step));
        sum = vec3_add_scaled(sum, axes[axis], rise);
    }
    return vec3_direction(sum, vec3_unit_y);
}

static bool add_cell_vertex(grid *grid, size_t cell, surface *into)
{
    vec3 sum = vec3_zero;
    float crossings = 0;
    for (int edge = 0; edge < 12; edge++) {
        int axis = edge / 4;
        size_t from = cell + (edge & 1 ? grid->strides[(axis + 1) % 3] : 0) +
                      (edge & 2 ? grid->strides[(axis + 2) % 3] : 0);
        size_t to = from + grid->strides[axis];
        if (!is_crossed(grid, from, axis))
            continue;
        float share = grid->distances[from] / (grid->distances[from] - grid->distances[to]);
        sum = vec3_add(sum, vec3_lerp(node_position(grid, from), node_position(grid, to), share));
        crossings++;
    }
    if (crossings == 0)
        return true;
    if (!surface_reserve(into, 1, 0))
        return false;
    const distance_field *field = grid->field;
    vec3 near = vec3_scale(sum, 1 / crossings);
    vec3 normal = gradient(field, near, grid->spacing / 2);
    grid->vertices[cell] = (uint32_t)into->vertex_count;
    into->vertices[into->vertex_count++] = (surface_vertex){
        vec3_add_scaled(near, normal, -field->distance(field->user, near)), normal};
    return true;
}

static bool add_quads(const grid *grid, size_t node, surface *into)
{
    for (int axis = 0; axis < 3; axis++) {
        if (!is_crossed(grid, node, axis))
            continue;
        if (!surface_reserve(into, 0, 2))
            return false;
        bool leaves = grid->distances[node] < 0;
        size_t first = grid->strides[(axis + (leaves ? 1 : 2)) % 3];
        size_t second = grid->strides[(axis + (leaves ? 2 : 1)) % 3];
        const uint32_t *vertices = grid->vertices;
        uint32_t across = vertices[node - first - second];
        into->triangles[into->triangle_count++] =
            (palpa_triangle){{vertices[node], vertices[node - first], across}};
        into->triangles[into->triangle_count++] =
            (palpa_triangle){{vertices[node], across, vertices[node - second]}};
    }
    return true;
}

static bool starts_a_cell(const grid *grid, size_t node)
{
    for (int axis = 0; axis < 3; axis++)
        if (node_coordinate(grid, node, axis) + 1 == grid->counts[axis])
            return false;
    return true;
}

bool contour_field(const distance_field *field, float spacing, surface *into)
{
    // The margin keeps crossed edges off the grid's faces, so that each has four cells round it.
    palpa_bounds bounds = bounds_grow(field->bounds, 2 * spacing);
    grid grid = {.field = field, .origin = bounds.lower, .spacing = spacing};
    size_t node_count = 1;
    for (int axis = 0; axis < 3; axis++) {
        grid.strides[axis] = node_count;
        grid.counts[axis] =
            (size_t)(vec3_component(vec3_sub(bounds.upper, bounds.lower), axis) / spacing) + 2;
        node_count *= grid.counts[axis];
    }
    grid.distances = calloc(node_count, sizeof *grid.distances);
    grid.vertices = calloc(node_count, sizeof *grid.vertices);
    bool done = grid.distances && grid.vertices;
    for (size_t node = 0; done && node < node_count; node++)
        grid.distances[node] = field->distance(field->user, node_position(&grid, node));
    for (size_t node = 0; done && node < node_count; node++)
        if (starts_a_cell(&grid, node))
            done = add_cell_vertex(&grid, node, into) && add_quads(&grid, node, into);
    free(grid.distances);
    free(grid.vertices);
    return done;
}
