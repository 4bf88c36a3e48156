#include "workshop/draw/notches.h"

// As shares of a cell's shortest side.
static const float notch_share = 0.2F;
static const float lift_share = 0.01F;
// A cell's corner that is further than this from the shape, as a wedge's are, gets no notch.
static const float absent_share = 0.25F;

static const vec3 axes[] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};

// A socket's part has no footprint, and counts as one cell.
static vec3 cell_of(const snapshot_body *body, size_t index)
{
    palpa_cell cell = body->footprint_count ? body->footprint[index] : (palpa_cell){0};
    return vec3_make((float)cell.x, (float)cell.y, (float)cell.z);
}

static bool is_outer_corner(const snapshot_body *body, vec3 cell, vec3 outward)
{
    for (size_t index = 0; index < body->footprint_count; index++)
        for (int axis = 0; axis < 3; axis++)
            if (vec3_distance(cell_of(body, index), vec3_add(cell, vec3_mul(outward, axes[axis]))) <
                0.5F)
                return false;
    return true;
}

// Three triangles, each wound both ways, from the corner along the edges that leave it.
static bool add_cap(surface *surface, const snapshot_body *body, palpa_pose pose, vec3 corner,
                    vec3 outward, float side, float share)
{
    if (!surface_reserve(surface, 4, 6))
        return false;
    uint32_t apex = (uint32_t)surface->vertex_count;
    for (int point = -1; point < 3; point++) {
        vec3 at = point < 0 ? corner
                            : vec3_add_scaled(corner, vec3_mul(outward, axes[point]),
                                              -notch_share * side * share);
        palpa_surface_point on_shape = palpa_shape_nearest(body->shape, at);
        at = vec3_add_scaled(on_shape.point, outward, lift_share * side);
        surface->vertices[surface->vertex_count++] =
            (surface_vertex){pose_apply(pose, at), quat_rotate(pose.rotation, on_shape.normal)};
    }
    for (uint32_t edge = 0; edge < 3; edge++) {
        uint32_t first = apex + 1 + edge;
        uint32_t second = apex + 1 + (edge + 1) % 3;
        surface->triangles[surface->triangle_count++] = (palpa_triangle){{apex, first, second}};
        surface->triangles[surface->triangle_count++] = (palpa_triangle){{apex, second, first}};
    }
    return true;
}

bool notches_add(surface *surface, const snapshot_body *body, palpa_pose pose, float share)
{
    if (share <= 0)
        return true;
    size_t count = body->footprint_count ? body->footprint_count : 1;
    palpa_bounds cells = bounds_around(cell_of(body, 0), vec3_zero);
    for (size_t index = 1; index < count; index++)
        cells = bounds_include(cells, cell_of(body, index));
    cells = bounds_grow(cells, 0.5F);
    palpa_bounds bounds = palpa_shape_bounds(body->shape);
    vec3 span = bounds_half_size(cells);
    vec3 unit = vec3_mul(bounds_half_size(bounds), vec3_make(1 / span.x, 1 / span.y, 1 / span.z));
    float side = float_min(unit.x, float_min(unit.y, unit.z));
    for (size_t index = 0; index < count * 8; index++) {
        vec3 cell = cell_of(body, index / 8);
        vec3 outward = vec3_make(index & 1 ? 1 : -1, index & 2 ? 1 : -1, index & 4 ? 1 : -1);
        vec3 corner =
            vec3_add(bounds.lower,
                     vec3_mul(vec3_sub(vec3_add_scaled(cell, outward, 0.5F), cells.lower), unit));
        if (is_outer_corner(body, cell, outward) &&
            palpa_shape_nearest(body->shape, corner).distance < absent_share * side &&
            !add_cap(surface, body, pose, corner, outward, side, share))
            return false;
    }
    return true;
}
