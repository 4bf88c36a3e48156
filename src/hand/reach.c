#include "hand/reach.h"

// Lengths are for a hand of scale 1.
static const float pinch_reach_metres = 0.018F;
static const float fist_reach_metres = 0.035F;
static const vec3 fist_from_palm = {0, -0.033F, -0.02F};

// Between a mug and the table under it, a person means the mug: large and fixed things count as
// this much further away.
static const float large_handicap_metres = 0.012F;
static const float large_metres = 0.6F;
static const float fixed_handicap_metres = 0.012F;
// The hovered body keeps its place against one that is nearer by less than this.
static const float hovered_advantage_metres = 0.002F;

// Distance grabs aim along the hand and a little toward the palm, in the wrist's frame.
static const vec3 aim_direction = {0, -0.342F, -0.94F};
static const float aim_cone_radians = 0.2F;

void reach_intent(const hand *hand, squeezing_hand *intent)
{
    intent->solid = &hand->solid.pose;
    intent->scale = hand_scale(hand);
    intent->openings = &hand->openings;
    intent->idle_fingers = finger_goal_idle_fingers(&hand->finger_goal);
    skeleton_from_local(&hand->finger_goal.tracked, solid_wrist(&hand->solid), intent->tracked);
}

static vec3 tracked_tip(const hand *hand, palpa_joint tip)
{
    vec3 point = vec3_zero;
    for (palpa_joint joint = tip; joint != PALPA_JOINT_WRIST; joint = palpa_joint_parent(joint))
        point = pose_apply(hand->finger_goal.tracked.joints[joint], point);
    return point;
}

vec3 reach_grip(const hand *hand, palpa_hold_kind kind)
{
    if (kind == PALPA_HOLD_PINCH)
        return vec3_lerp(tracked_tip(hand, PALPA_JOINT_THUMB_TIP),
                         tracked_tip(hand, PALPA_JOINT_INDEX_TIP), 0.5F);
    return vec3_add_scaled(hand->finger_goal.tracked.joints[PALPA_JOINT_PALM].position,
                           fist_from_palm, hand_scale(hand));
}

float reach_span(const hand *hand)
{
    vec3 thumb = tracked_tip(hand, PALPA_JOINT_THUMB_TIP);
    float span = INFINITY;
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++)
        span = float_min(
            span, vec3_distance(thumb, tracked_tip(hand, finger_joint(finger, finger_bone_count))));
    return span;
}

float reach_of(const hand *hand, palpa_hold_kind kind)
{
    return (kind == PALPA_HOLD_PINCH ? pinch_reach_metres : fist_reach_metres) * hand_scale(hand);
}

static vec3 grip_in_world(const hand *hand, palpa_hold_kind kind)
{
    return pose_apply(solid_wrist(&hand->solid), reach_grip(hand, kind));
}

bool reach_covers(const hand *hand, palpa_hold_kind kind, const body *body)
{
    return body_nearest(body, grip_in_world(hand, kind)).distance <= reach_of(hand, kind);
}

static bool is_blocked(const body_list *others, const body *wanted, vec3 from, vec3 to)
{
    palpa_bounds line = bounds_of_segment(from, to);
    for (uint32_t i = 0; i < others->count; i++) {
        palpa_surface_point hit;
        // A line that starts inside a body comes from a hand that is not solid yet.
        if (others->items[i] != wanted && bounds_overlap(others->items[i]->bounds, line) &&
            body_cast(others->items[i], from, to, 0, &hit) && hit.share > 0 && hit.share < 0.98F)
            return true;
    }
    return false;
}

// The solid hand is never beyond a wall, though the tracked fingers may be.
static bool is_in_sight(const hand *hand, const body *wanted)
{
    const palpa_joint eyes[] = {PALPA_JOINT_THUMB_TIP, PALPA_JOINT_INDEX_TIP, PALPA_JOINT_PALM};
    for (size_t i = 0; i < COUNT_OF(eyes); i++) {
        vec3 from = hand->solid.pose.joints[eyes[i]].position;
        palpa_surface_point nearest = body_nearest(wanted, from);
        if (nearest.distance <= 0 || !is_blocked(&hand->near, wanted, from, nearest.point))
            return true;
    }
    return false;
}

static float handicap_of(const hand *hand, const body *body)
{
    float size = 2 * vec3_max_abs(bounds_half_size(palpa_shape_bounds(body->shape)));
    float handicap = large_handicap_metres * float_ramp(size, 0, large_metres * hand_scale(hand));
    if (!body_is_dynamic(body) && !body->mechanism.value)
        handicap += fixed_handicap_metres;
    if (body->id.value == hand->hovered.value)
        handicap -= hovered_advantage_metres;
    return handicap * hand_scale(hand);
}

static candidate choose_near(const hand *hand, palpa_hold_kind kind, float player_scale)
{
    vec3 grip = grip_in_world(hand, kind);
    float reach = reach_of(hand, kind);
    float farthest = float_max(hand->options.hover_distance * player_scale, reach);
    candidate best = {0};
    float best_score = INFINITY;
    for (uint32_t i = 0; i < hand->near.count; i++) {
        body *body = hand->near.items[i];
        if (!hand_may_grab(hand, body) ||
            !body_may_be_within(
                body, bounds_around(grip, vec3_zero),
                float_min(farthest, best_score + hovered_advantage_metres * hand_scale(hand))))
            continue;
        float distance = body_nearest(body, grip).distance;
        // Anything within reach beats everything that is not.
        float score =
            float_max(distance, 0) + handicap_of(hand, body) + (distance > reach ? farthest : 0);
        if (distance > farthest || score >= best_score || !is_in_sight(hand, body))
            continue;
        best_score = score;
        best = (candidate){body, distance <= reach ? 1 : float_ramp(distance, farthest, reach)};
    }
    return best;
}

static palpa_result choose_far(const hand *hand, const hand_context *context, body_list *scratch,
                               candidate *chosen)
{
    float range = hand->options.distance_grab * context->player->after.scale;
    vec3 from = hand->solid.pose.joints[PALPA_JOINT_PALM].position;
    vec3 aim = quat_rotate(solid_wrist(&hand->solid).rotation, aim_direction);
    palpa_bounds cone = bounds_grow(bounds_of_segment(from, vec3_add_scaled(from, aim, range)),
                                    range * aim_cone_radians);
    TRY(bodies_gather(context->bodies, cone, scratch));
    float best_cosine = cosf(aim_cone_radians);
    for (uint32_t i = 0; i < scratch->count; i++) {
        body *body = scratch->items[i];
        vec3 offset = vec3_sub(body->state.centre_of_mass, from);
        float cosine = vec3_dot(vec3_direction(offset, aim), aim);
        if (!hand_may_grab(hand, body) || !body_is_dynamic(body) || cosine <= best_cosine ||
            vec3_length(offset) > range ||
            is_blocked(scratch, body, from, body->state.centre_of_mass))
            continue;
        best_cosine = cosine;
        *chosen = (candidate){body, 1};
    }
    return PALPA_OK;
}

palpa_result reach_choose(const hand *hand, const hand_context *context, palpa_hold_kind kind,
                          body_list *scratch, candidate *chosen)
{
    *chosen = choose_near(hand, kind, context->player->after.scale);
    if (chosen->body || hand->options.distance_grab == 0)
        return PALPA_OK;
    return choose_far(hand, context, scratch, chosen);
}

palpa_result reach_hover(hand *hand, const hand_context *context, body_list *scratch)
{
    candidate best = {0};
    if (hand->hold.kind == PALPA_HOLD_NONE && !hand->lost_too_long) {
        candidate by_fist = choose_near(hand, PALPA_HOLD_FIST, context->player->after.scale);
        TRY(reach_choose(hand, context, PALPA_HOLD_PINCH, scratch, &best));
        bool is_making_fist = hand->tracked.grab.strength > hand->tracked.pinch.strength;
        if (by_fist.body && (by_fist.proximity > best.proximity ||
                             (by_fist.proximity == best.proximity && is_making_fist)))
            best = by_fist;
    }
    palpa_body_id hovered = best.body ? best.body->id : (palpa_body_id){0};
    hand->proximity = best.proximity;
    if (hovered.value == hand->hovered.value)
        return PALPA_OK;
    hand->hovered = hovered;
    palpa_event *event = event_queue_push(context->events, PALPA_EVENT_HOVER);
    event->has_hand = true;
    event->side = hand->side;
    event->body = hovered;
    return PALPA_OK;
}
