#include "workshop/mouse_aim.h"

#include <palpa/vector_math.h>

// All in metres, for a player of scale 1.
static const float hover_height = 0.055F;
static const float carrying_height = 0.03F;
static const float hand_radius = 0.06F;
static const float wall_distance = 0.11F;
static const float tallest_obstacle = 0.35F;

static const float farthest_in_focus_distances = 4;
static const float steepest_floor_cosine = 0.5F;

sighting aim_sighting(const aim *aim)
{
    const mouse_wish *wish = aim->wish;
    vec3 end = vec3_add_scaled(wish->eye, wish->ray, farthest_in_focus_distances * wish->focus);
    return survey_cast(aim->world, aim->hand->held, wish->eye, end, 0);
}

static vec3 between_fingertips(const palpa_hand_state *hand)
{
    return vec3_lerp(hand->pose.joints[PALPA_JOINT_THUMB_TIP].position,
                     hand->pose.joints[PALPA_JOINT_INDEX_TIP].position, 0.5F);
}

// How far above a surface the hand keeps.
static float clearance(const aim *aim)
{
    float scale = aim->world->player.scale;
    if (!aim->held)
        return hover_height * scale;
    float hang = between_fingertips(aim->hand).y - body_bottom(aim->held);
    return carrying_height * scale + float_clamp(hang, 0, tallest_obstacle * scale);
}

float aim_clear_height(const aim *aim, vec3 point)
{
    float scale = aim->world->player.scale;
    vec3 above = vec3_add_scaled(point, vec3_unit_y, tallest_obstacle * scale);
    return survey_floor(aim->world, aim->hand->held, above, hand_radius * scale) + clearance(aim);
}

vec3 aim_hover_point(const aim *aim)
{
    const mouse_wish *wish = aim->wish;
    sighting seen = aim_sighting(aim);
    vec3 point = seen.body ? seen.point : vec3_add_scaled(wish->eye, wish->ray, wish->focus);
    if (seen.body && seen.body->grabbable) {
        point = body_pinch_point(seen.body, point);
        // What matters for stacking is where the load is, not the fingers.
        if (aim->held && body_is_small(aim->held) && aim->hand->hold == PALPA_HOLD_PINCH) {
            vec3 offset = vec3_sub(between_fingertips(aim->hand), body_middle(aim->held));
            point = vec3_add(point, vec3_reject(offset, vec3_unit_y));
        }
    } else if (seen.body && seen.normal.y < steepest_floor_cosine) {
        bool is_ledge = body_top(seen.body) - point.y < hand_radius;
        if (!is_ledge)
            point = vec3_add_scaled(point, seen.normal, wall_distance * aim->world->player.scale);
    }
    point.y = float_max(point.y, aim_clear_height(aim, point));
    float nearest = -0.7F * vec3_distance(point, wish->eye);
    return vec3_add_scaled(point, wish->ray, float_max(wish->depth, nearest));
}

float aim_drop(const aim *aim)
{
    vec3 half = bounds_half_size(palpa_shape_bounds(aim->held->shape));
    float radius = 0.9F * float_min(half.x, float_min(half.y, half.z));
    return body_bottom(aim->held) -
           survey_floor(aim->world, aim->held->id, body_middle(aim->held), radius);
}
