#include "shape/taper.h"

#include "shape/shape.h"

enum {
    most_iterations = 12
};

// The share, 0 to 1, that minimises |start + share * along| - share * widening.
static float share_nearest_origin(vec3 start, vec3 along, float widening)
{
    float length_squared = vec3_length_squared(along);
    float spare = length_squared - widening * widening;
    if (spare <= 1e-14F)
        return widening > 0 ? 1 : 0;
    float foot = -vec3_dot(start, along) / length_squared;
    float miss_squared = vec3_length_squared(vec3_add_scaled(start, along, foot));
    return float_clamp(foot + widening * sqrtf(miss_squared / (length_squared * spare)), 0, 1);
}

static vec3 across_axis(vec3 v)
{
    return vec3_make(v.x, 0, v.z);
}

static taper_gap gap_to_ball(const taper *taper, float centre_height, float radius)
{
    vec3 start = vec3_sub(taper->start, vec3_make(0, centre_height, 0));
    float share = share_nearest_origin(start, taper->along, taper->widening);
    taper_gap found = taper_gap_at(taper, share, vec3_add_scaled(start, taper->along, share));
    found.gap -= radius;
    return found;
}

// `beyond` is how far a point is past each of a box's sides, or of a cylinder's side and end.
static inline taper_gap gap_to_corner(vec3 beyond)
{
    vec3 outside = vec3_max(beyond, vec3_zero);
    float distance = vec3_length(outside);
    if (distance > 0)
        return (taper_gap){.gap = distance, .normal = vec3_scale(outside, 1 / distance)};
    float depth = float_max(beyond.x, float_max(beyond.y, beyond.z));
    return (taper_gap){.gap = depth,
                       .normal = depth == beyond.x   ? vec3_unit_x
                                 : depth == beyond.y ? vec3_unit_y
                                                     : vec3_unit_z};
}

static inline taper_gap gap_at_share(const palpa_shape *shape, const taper *taper, float share)
{
    vec3 point = taper_point(taper, share);
    taper_gap found;
    if (shape->kind == PALPA_SHAPE_BOX) {
        found = gap_to_corner(vec3_sub(vec3_abs(point), shape->half_size));
        found.normal.x = copysignf(found.normal.x, point.x);
        found.normal.z = copysignf(found.normal.z, point.z);
    } else {
        float radial = vec3_length(across_axis(point)) + 1e-12F;
        found = gap_to_corner(
            vec3_make(radial - shape->radius, fabsf(point.y) - shape->half_size.y, -INFINITY));
        found.normal.z = found.normal.x * (point.z / radial);
        found.normal.x *= point.x / radial;
    }
    found.normal.y = copysignf(found.normal.y, point.y);
    found.gap -= taper->radius + share * taper->widening;
    found.share = share;
    return found;
}

static float slope_of(const taper *taper, taper_gap found)
{
    return vec3_dot(found.normal, taper->along) - taper->widening;
}

// The gap is convex along the taper, so two tangents cross below its minimum.
static taper_gap gap_to_convex(const palpa_shape *shape, const taper *taper)
{
    taper_gap low = gap_at_share(shape, taper, 0);
    taper_gap high = gap_at_share(shape, taper, 1);
    if (slope_of(taper, low) >= 0)
        return low;
    if (slope_of(taper, high) <= 0)
        return high;
    taper_gap best = low.gap < high.gap ? low : high;
    for (int i = 0; i < most_iterations; i++) {
        float width = high.share - low.share;
        float low_slope = slope_of(taper, low);
        float high_slope = slope_of(taper, high);
        float step = (high.gap - high_slope * width - low.gap) / (low_slope - high_slope);
        step = float_clamp(step, 0, width);
        if (best.gap - (low.gap + low_slope * step) < slack_at(best.gap) / 2)
            break;
        taper_gap middle = gap_at_share(shape, taper, low.share + step);
        if (middle.gap < best.gap)
            best = middle;
        *(slope_of(taper, middle) < 0 ? &low : &high) = middle;
    }
    return best;
}

// Exact for any slant: seen along the axis, the side of a cylinder or capsule is a circle.
static taper_gap gap_to_rod(const palpa_shape *shape, const taper *taper)
{
    float share =
        share_nearest_origin(across_axis(taper->start), across_axis(taper->along), taper->widening);
    vec3 point = taper_point(taper, share);
    float past_end = fabsf(point.y) - shape->half_size.y;
    taper_gap found = taper_gap_at(taper, share, across_axis(point));
    found.gap -= shape->radius;
    if (shape->kind == PALPA_SHAPE_CAPSULE)
        return past_end <= 0
                   ? found
                   : gap_to_ball(taper, copysignf(shape->half_size.y, point.y), shape->radius);
    bool side_is_nearest = past_end <= float_min(0, found.gap + taper->radius);
    return side_is_nearest ? found : gap_to_convex(shape, taper);
}

static taper_gap gap_to_compound(const palpa_shape *shape, const taper *whole, uint32_t *hint)
{
    palpa_bounds query = bounds_of_segment(whole->start, taper_point(whole, 1));
    float widest = whole->radius + float_max(whole->widening, 0);
    taper_gap best = {.gap = INFINITY, .normal = vec3_unit_y};
    for (uint32_t i = 0; i < shape->part_count; i++) {
        float reach = float_max(best.gap + widest, 0);
        if (bounds_gap_squared(query, shape->part_bounds[i]) > reach * reach)
            continue;
        palpa_pose pose = shape->parts[i].pose;
        taper local = {pose_unapply(pose, whole->start), quat_unrotate(pose.rotation, whole->along),
                       whole->radius, whole->widening};
        taper_gap found = shape_taper_gap(shape->parts[i].shape, &local, hint);
        if (found.gap < best.gap)
            best = (taper_gap){found.gap, found.share, quat_rotate(pose.rotation, found.normal),
                               found.is_behind};
    }
    return best;
}

taper_gap shape_taper_gap(const palpa_shape *shape, const taper *taper, uint32_t *leaf_hint)
{
    switch (shape->kind) {
    case PALPA_SHAPE_SPHERE:
        return gap_to_ball(taper, 0, shape->radius);
    case PALPA_SHAPE_CAPSULE:
    case PALPA_SHAPE_CYLINDER:
        return gap_to_rod(shape, taper);
    case PALPA_SHAPE_BOX:
        return gap_to_convex(shape, taper);
    case PALPA_SHAPE_COMPOUND:
        return gap_to_compound(shape, taper, leaf_hint);
    default:
        return mesh_taper_gap(&shape->mesh, taper, leaf_hint);
    }
}

bool shape_is_convex(const palpa_shape *shape)
{
    return shape->kind != PALPA_SHAPE_MESH && shape->kind != PALPA_SHAPE_COMPOUND;
}
