// Distances and casts for each kind of shape.
#include "shape/convex.h"
#include "shape/shape.h"

static palpa_surface_point surface_toward(vec3 point, vec3 normal, float distance)
{
    return (palpa_surface_point){vec3_add_scaled(point, normal, -distance), normal, distance, 0};
}

// A sphere is a capsule of no height.
static palpa_surface_point nearest_on_capsule(const palpa_shape *shape, vec3 point)
{
    vec3 offset = point;
    offset.y -= float_clamp(point.y, -shape->half_size.y, shape->half_size.y);
    return surface_toward(point, vec3_direction(offset, vec3_unit_x),
                          vec3_length(offset) - shape->radius);
}

static palpa_surface_point nearest_on_box(vec3 half_size, vec3 point)
{
    vec3 signs = vec3_make(copysignf(1, point.x), copysignf(1, point.y), copysignf(1, point.z));
    vec3 beyond = vec3_sub(vec3_abs(point), half_size);
    vec3 outside = vec3_max(beyond, vec3_zero);
    float distance = vec3_length(outside);
    if (distance > 0)
        return surface_toward(point, vec3_mul(vec3_scale(outside, 1 / distance), signs), distance);
    distance = float_max(beyond.x, float_max(beyond.y, beyond.z));
    vec3 face = distance == beyond.x   ? vec3_unit_x
                : distance == beyond.y ? vec3_unit_y
                                       : vec3_unit_z;
    return surface_toward(point, vec3_mul(face, signs), distance);
}

// In the plane through its axis and the point, a cylinder is a rectangle.
static palpa_surface_point nearest_on_cylinder(const palpa_shape *shape, vec3 point)
{
    vec3 radial = vec3_make(point.x, 0, point.z);
    palpa_surface_point flat =
        nearest_on_box(vec3_make(shape->radius, shape->half_size.y, INFINITY),
                       vec3_make(vec3_length(radial), point.y, 0));
    vec3 normal = vec3_scale(vec3_direction(radial, vec3_unit_x), flat.normal.x);
    normal.y = flat.normal.y;
    return surface_toward(point, normal, flat.distance);
}

static palpa_surface_point nearest_on_convex(const void *thing, vec3 point)
{
    const palpa_shape *shape = thing;
    switch (shape->kind) {
    case PALPA_SHAPE_BOX:
        return nearest_on_box(shape->half_size, point);
    case PALPA_SHAPE_CYLINDER:
        return nearest_on_cylinder(shape, point);
    case PALPA_SHAPE_HULL:
        return mesh_nearest(&shape->mesh, point);
    default:
        return nearest_on_capsule(shape, point);
    }
}

static palpa_surface_point out_of_part(palpa_pose pose, palpa_surface_point found)
{
    found.point = pose_apply(pose, found.point);
    found.normal = quat_rotate(pose.rotation, found.normal);
    return found;
}

static palpa_surface_point nearest_to_segment(const palpa_shape *shape, vec3 start, vec3 end);

static palpa_surface_point nearest_in_compound(const palpa_shape *shape, vec3 start, vec3 end)
{
    palpa_bounds query = bounds_of_segment(start, end);
    palpa_surface_point best = no_surface;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        float reach = float_max(best.distance, 0);
        if (bounds_gap_squared(query, shape->part_bounds[i]) > reach * reach)
            continue;
        palpa_pose pose = shape->parts[i].pose;
        palpa_surface_point found = nearest_to_segment(
            shape->parts[i].shape, pose_unapply(pose, start), pose_unapply(pose, end));
        if (found.distance < best.distance)
            best = out_of_part(pose, found);
    }
    return best;
}

// A point is a segment of no length, which each search below finishes in one evaluation.
static palpa_surface_point nearest_to_segment(const palpa_shape *shape, vec3 start, vec3 end)
{
    if (shape->kind == PALPA_SHAPE_COMPOUND)
        return nearest_in_compound(shape, start, end);
    if (shape->kind == PALPA_SHAPE_MESH)
        return mesh_nearest_to_segment(&shape->mesh, start, end);
    return convex_nearest_to_segment(nearest_on_convex, shape, start, end);
}

static bool cast(const palpa_shape *shape, vec3 start, vec3 end, float radius,
                 palpa_surface_point *hit)
{
    if (shape->kind == PALPA_SHAPE_MESH)
        return mesh_cast(&shape->mesh, start, end, radius, hit);
    if (shape->kind != PALPA_SHAPE_COMPOUND)
        return convex_cast(nearest_on_convex, shape, start, end, radius, hit);
    palpa_bounds swept = bounds_grow(bounds_of_segment(start, end), radius);
    bool touched = false;
    for (uint32_t i = 0; i < shape->part_count; i++) {
        palpa_pose pose = shape->parts[i].pose;
        if (bounds_overlap(swept, shape->part_bounds[i]) &&
            cast(shape->parts[i].shape, pose_unapply(pose, start), pose_unapply(pose, end), radius,
                 hit)) {
            *hit = out_of_part(pose, *hit);
            touched = true;
        }
    }
    return touched;
}

palpa_surface_point palpa_shape_nearest(const palpa_shape *shape, vec3 point)
{
    if (!shape || !vec3_is_finite(point))
        return no_surface;
    return nearest_to_segment(shape, point, point);
}

palpa_surface_point palpa_shape_nearest_to_segment(const palpa_shape *shape, vec3 start, vec3 end)
{
    if (!shape || !vec3_is_finite(start) || !vec3_is_finite(end))
        return no_surface;
    return nearest_to_segment(shape, start, end);
}

bool palpa_shape_cast(const palpa_shape *shape, vec3 start, vec3 end, float radius,
                      palpa_surface_point *hit)
{
    if (!shape || !vec3_is_finite(start) || !vec3_is_finite(end) || !(radius >= 0) || isinf(radius))
        return false;
    palpa_surface_point first = {.share = INFINITY};
    if (!cast(shape, start, end, radius, &first))
        return false;
    if (hit)
        *hit = first;
    return true;
}
