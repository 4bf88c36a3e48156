#include "workshop/script/survey.h"

#include "workshop/script/piece_survey.h"
#include "workshop/stage/stage.h"

#include <palpa/vector_math.h>

static const float deepest_drop_metres = 10;
static const float widest_pinch_metres = 0.066F;
static const float largest_small_metres = 0.1F;
// Deep enough for a firm hold, and no deeper, so that fingers stay off what lies beneath.
static const float pinch_depth_metres = 0.016F;
static const float rim_depth_metres = 0.005F;

sighting survey_cast(const snapshot *world, palpa_body_id skipped, vec3 start, vec3 end,
                     float radius)
{
    sighting first = {0};
    float first_share = INFINITY;
    for (const snapshot_body *body = world->bodies;
         body < world->bodies + world->body_count + world->part_count; body++) {
        palpa_pose pose = body->state.motion.pose;
        palpa_surface_point hit;
        vec3 from = pose_unapply(pose, start);
        vec3 to = pose_unapply(pose, end);
        if (body->id.value == skipped.value || (body->use != use_none && body->state.held_by) ||
            !bounds_overlap(bounds_grow(bounds_of_segment(from, to), radius),
                            palpa_shape_bounds(body->shape)) ||
            !palpa_shape_cast(body->shape, from, to, radius, &hit) || hit.share <= 0 ||
            hit.share >= first_share)
            continue;
        first_share = hit.share;
        first = (sighting){.body = body,
                           .point = pose_apply(pose, hit.point),
                           .normal = quat_rotate(pose.rotation, hit.normal)};
    }
    return first;
}

float survey_floor(const snapshot *world, palpa_body_id skipped, vec3 above, float radius)
{
    sighting met = survey_cast(world, skipped, above,
                               vec3_add_scaled(above, vec3_unit_y, -deepest_drop_metres), radius);
    float floor = met.body ? met.point.y + radius * (met.normal.y - 1) : -INFINITY;
    // What is held and is no body is clay, which the hand must not try to rise above.
    bool holds_clay = skipped.value && !snapshot_body_with_id(world, skipped);
    return world->material && !holds_clay
               ? float_max(floor, pieces_top(world->material, (palpa_piece_id){0}, above, radius))
               : floor;
}

vec3 body_middle(const snapshot_body *body)
{
    return pose_apply(body->state.motion.pose, bounds_centre(palpa_shape_bounds(body->shape)));
}

static vec3 body_size(const snapshot_body *body)
{
    return vec3_scale(bounds_half_size(palpa_shape_bounds(body->shape)), 2);
}

vec3 body_along(const snapshot_body *body, float share)
{
    vec3 size = body_size(body);
    float length = vec3_max_abs(size);
    vec3 axis = size.x == length ? vec3_unit_x : size.y == length ? vec3_unit_y : vec3_unit_z;
    return vec3_add_scaled(body_middle(body), quat_rotate(body->state.motion.pose.rotation, axis),
                           share * length / 2);
}

static palpa_surface_point nearest_on(const snapshot_body *body, vec3 point)
{
    palpa_pose pose = body->state.motion.pose;
    palpa_surface_point found = palpa_shape_nearest(body->shape, pose_unapply(pose, point));
    found.point = pose_apply(pose, found.point);
    found.normal = quat_rotate(pose.rotation, found.normal);
    return found;
}

// The point nearest to somewhere far above or below is the highest or the lowest.
static float extreme_height(const snapshot_body *body, float up)
{
    float far = 30 * vec3_length(body_size(body));
    return nearest_on(body, vec3_add_scaled(body_middle(body), vec3_unit_y, up * far)).point.y;
}

float body_top(const snapshot_body *body)
{
    return extreme_height(body, 1);
}

float body_bottom(const snapshot_body *body)
{
    return extreme_height(body, -1);
}

bool body_is_small(const snapshot_body *body)
{
    return vec3_max_abs(body_size(body)) < largest_small_metres;
}

vec3 body_pinch_point(const snapshot_body *body, vec3 seen)
{
    float top = body_top(body);
    float depth = float_min(pinch_depth_metres, (top - body_bottom(body)) / 2);
    vec3 point = body_middle(body);
    if (!body_is_small(body)) {
        // Centred across whichever ways are narrow enough to pinch.
        palpa_pose pose = pose_make(point, body->state.motion.pose.rotation);
        palpa_surface_point near = nearest_on(body, seen);
        vec3 local =
            pose_unapply(pose, vec3_add_scaled(near.point, near.normal, -rim_depth_metres));
        vec3 size = body_size(body);
        local =
            vec3_mul(local, vec3_make(size.x > widest_pinch_metres, size.y > widest_pinch_metres,
                                      size.z > widest_pinch_metres));
        point = pose_apply(pose, local);
        const snapshot alone = {.bodies = body, .body_count = 1};
        float above = survey_floor(&alone, (palpa_body_id){0},
                                   vec3_make(point.x, top + pinch_depth_metres, point.z), 0);
        top = isfinite(above) ? above : near.point.y;
    }
    point.y = top - depth;
    return point;
}

float body_pinch_heading(const snapshot_body *body, float heading)
{
    palpa_shape_desc shape;
    palpa_shape_describe(body->shape, &shape, sizeof shape);
    const vec3 axes[] = {vec3_unit_x, vec3_unit_y, vec3_unit_z};
    quat rotation = body->state.motion.pose.rotation;
    bool stands_round = shape.kind != PALPA_SHAPE_BOX && shape.radius > 0 &&
                        fabsf(quat_rotate(rotation, vec3_unit_y).y) > 0.9F;
    if (shape.kind == PALPA_SHAPE_SPHERE || stands_round)
        return heading;
    float least_turn = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        vec3 across = quat_rotate(rotation, axes[axis]);
        if (fabsf(across.y) > 0.72F || vec3_component(body_size(body), axis) > widest_pinch_metres)
            continue;
        float turn = remainderf(atan2f(across.x, across.z) - heading, half_turn_radians);
        least_turn = fabsf(turn) < fabsf(least_turn) ? turn : least_turn;
    }
    return isfinite(least_turn) ? heading + least_turn : heading;
}
