#include "interaction/grab.h"

#include "hand/reach.h"
#include "interaction/hand_pairs.h"
#include "interaction/hold.h"
#include "interaction/misses.h"
#include "interaction/search.h"
#include "tracking/gestures.h"

// People close their hand a little before it arrives.
static const double gesture_window_seconds = 0.2;
// With the index curled this far too, the hand is a fist whatever the thumb is doing.
static const float whole_fist_curl = 0.7F;
// For hands of scale 1.
static const float palms_pressing_metres = 0.002F;
static const float palms_parted_metres = 0.012F;
static const float span_reopened_metres = 0.008F;
static const float span_opened_metres = 0.016F;
// A thumb and a finger that something soft resists this hard, and that are still closing, hold it.
static const float gripping_newtons = 1;
static const float opposed_cosine = -0.5F;
static const float recent_seconds = 0.15F;
// They are closing once they have come this much nearer since they touched it. That is more than a
// tracker's noise, so that fingers which only poke clay do not take it.
static const float closing_metres = 0.003F;
static const float forgetting_seconds = 1.5F;

// Whether the gesture may take something now.
static bool window_is_open(gesture_window *window, palpa_gesture gesture, double time)
{
    if (gesture.active && !window->was_active)
        window->open_until = time + gesture_window_seconds;
    window->was_active = gesture.active;
    return gesture.active && time <= window->open_until;
}

// The two hands' samples need not be of one moment, so this compares their targets, which are.
static float palms_apart(const hand *hand, const struct hand *other)
{
    return vec3_distance(hand->target.joints[PALPA_JOINT_PALM].position,
                         other->target.joints[PALPA_JOINT_PALM].position);
}

static bool is_still_closed(hand *hand, const body *held)
{
    const struct hand *other = hand->partner;
    hold *hold = &hand->hold;
    const palpa_tracked_hand *tracked = &hand->tracked;
    if (hold->kind == PALPA_HOLD_PALMS)
        return hand->lost || other->lost ||
               palms_apart(hand, other) <
                   hold->palms_width + palms_parted_metres * hand_scale(hand);

    bool is_whole_fist =
        tracked->grab.active && finger_curl(&tracked->pose, PALPA_INDEX) > whole_fist_curl;
    if (hold->kind == PALPA_HOLD_FORCED) {
        if (tracked->pinch.active && !is_whole_fist && reach_covers(hand, PALPA_HOLD_PINCH, held))
            hold->kind = PALPA_HOLD_PINCH;
        else if (tracked->grab.active || tracked->pinch.active)
            hold->kind = tracked->grab.active ? PALPA_HOLD_FIST : PALPA_HOLD_PINCH;
        return true;
    }
    if (is_whole_fist && hold->kind == PALPA_HOLD_PINCH)
        hold_close_to_fist(hand, held);

    // Once the hand has made the gesture, ending it is the clearer sign of letting go.
    if (hold->kind == PALPA_HOLD_PINCH ? tracked->pinch.active : tracked->grab.active) {
        hold->squeeze = (squeeze){0};
        hold->narrowest_span = 0;
        return true;
    }
    if (hold->narrowest_span > 0) {
        hold->narrowest_span = float_min(hold->narrowest_span, float_max(reach_span(hand), 1e-6F));
        return reach_span(hand) < hold->narrowest_span + span_opened_metres * hand_scale(hand);
    }
    squeezing_hand intent;
    reach_intent(hand, &intent);
    squeeze_relax(&hold->squeeze, &intent);
    if (!squeeze_has(&hold->squeeze, against_thumb) && !squeeze_has(&hold->squeeze, against_palm))
        return false;
    squeeze_find(&hold->squeeze, &intent, held); // fingers that land later share the hold
    return true;
}

static bool is_left_behind(const hand *hand, const body *held, float strain_distance)
{
    const hold *hold = &hand->hold;
    vec3 gripped = pose_apply(body_pose(held), pose_unapply(hold->in_hand, hold->grip));
    return !hold->is_being_brought && !hold->is_seating &&
           vec3_distance(gripped, pose_apply(solid_wrist(&hand->solid), hold->grip)) >
               strain_distance;
}

static palpa_result keep_or_release(interaction *interaction, hand *hand)
{
    bodies *bodies = interaction->context.bodies;
    body *held = bodies_find(bodies, hand->hold.body);
    if (held)
        TRY(bodies_describe(bodies, held, hand_bounds(hand)));
    if (!held)
        interaction_release(interaction, hand, PALPA_RELEASE_REMOVED);
    else if (hand->lost_too_long)
        interaction_release(interaction, hand, PALPA_RELEASE_LOST);
    else if (is_left_behind(hand, held, hand->options.strain_distance * hand_player_scale(hand)))
        interaction_release(interaction, hand, PALPA_RELEASE_STRAINED);
    else if (!is_still_closed(hand, held))
        interaction_release(interaction, hand, PALPA_RELEASE_OPENED);
    return PALPA_OK;
}

static palpa_result take_as_asked(interaction *interaction, hand *hand)
{
    bodies *bodies = interaction->context.bodies;
    body *asked = bodies_find(bodies, hand->to_grab);
    if (asked && !hand_holds(hand, asked->id)) {
        palpa_bounds box = bounds_include(hand_bounds(hand), asked->state.centre_of_mass);
        TRY(bodies_describe(bodies, asked, box));
        interaction_release(interaction, hand, PALPA_RELEASE_FORCED);
        TRY(hold_begin_on_body(interaction, hand, asked, PALPA_HOLD_FORCED));
    }
    hand->to_grab.value = 0;
    return PALPA_OK;
}

static bool is_empty(const hand *hand)
{
    return hand->hold.kind == PALPA_HOLD_NONE;
}

// The hand that offers a thing may be in the way of the one that takes it. The taker then closes
// from where it would have been beside the giver, and the hold draws it through to there.
static palpa_result take_past_holder(interaction *interaction, hand *hand, palpa_hold_kind kind)
{
    const struct hand *holder = hand_pairs_holder_in_the_way(interaction, hand);
    if (!holder)
        return PALPA_OK;
    palpa_pose blocked = hand_wrist(hand);
    palpa_pose beside = pose_relative(hand_free_aim_before(holder), hand_free_aim_before(hand));
    solid_place(&hand->solid, pose_normalize(pose_mul(hand_wrist(holder), beside)));
    vec3 grip = reach_grip_in_world(hand, kind);
    candidate chosen = search_near(interaction, hand, kind, grip);
    palpa_result result = PALPA_OK;
    if (chosen.proximity >= 1 && grab_target_equals(chosen.target, holder->hold.target)) {
        result = hold_begin(interaction, hand, &chosen, kind, grip);
        hand_pairs_let_pass(interaction, hand, holder);
    }
    solid_place(&hand->solid, blocked);
    return result;
}

static palpa_result take_by_gesture(interaction *interaction, hand *hand, palpa_hold_kind kind)
{
    TRY(take_past_holder(interaction, hand, kind));
    if (!is_empty(hand))
        return PALPA_OK;
    // The application has shown the person what they will get. They get it, though it is the other
    // closure that reaches it, or the closing has just moved the hand.
    candidate chosen = {0};
    if (hand->proximity >= 1 && !hand->is_hovered_far)
        chosen = search_for_hovered(interaction, hand);
    if (chosen.source)
        return hold_begin(interaction, hand, &chosen, kind, chosen.point);
    TRY(search_for_gesture(interaction, hand, kind, &chosen));
    if (!chosen.source || chosen.proximity < 1)
        return PALPA_OK;
    return hold_begin(interaction, hand, &chosen, kind, chosen.point);
}

static bool may_squeeze(const hand *hand, const body *body)
{
    return hand->solid.collides && !hand->lost && hand_may_grab(hand, body->options.grabbable_by) &&
           !hand_passes_through(hand, body->id);
}

static palpa_result take_by_squeeze(interaction *interaction, hand *hand,
                                    const squeezing_hand *intent)
{
    for (uint32_t i = 0; i < hand->obstacles.count; i++) {
        body *body = hand->obstacles.items[i].body;
        squeeze squeeze = {0};
        if (may_squeeze(hand, body))
            squeeze_find(&squeeze, intent, body);
        bool by_palm = squeeze_has(&squeeze, against_palm);
        if (by_palm || squeeze_has(&squeeze, against_thumb)) {
            TRY(hold_begin_on_body(interaction, hand, body,
                                   by_palm ? PALPA_HOLD_FIST : PALPA_HOLD_PINCH));
            hand->hold.squeeze = squeeze;
            break;
        }
    }
    return PALPA_OK;
}

// Between the thumb and whichever finger presses hardest against it; false if none does.
static bool find_opposed_grip(const hand *hand, vec3 *point)
{
    const vec3 *resistances = hand->solid.fingers.resistances;
    vec3 thumb = resistances[PALPA_THUMB];
    float hardest = gripping_newtons;
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
        float newtons = float_min(vec3_length(resistances[finger]), vec3_length(thumb));
        if (newtons <= hardest || vec3_dot(vec3_direction(resistances[finger], vec3_zero),
                                           vec3_direction(thumb, vec3_zero)) > opposed_cosine)
            continue;
        hardest = newtons;
        *point = vec3_lerp(
            hand->solid.pose.joints[PALPA_JOINT_THUMB_TIP].position,
            hand->solid.pose.joints[finger_joint(finger, finger_bone_count)].position, 0.5F);
    }
    return hardest > gripping_newtons;
}

// Fingers sink into a soft thing, so it is the force on them that shows a squeeze.
static palpa_result take_by_pressing(interaction *interaction, hand *hand, float span)
{
    vec3 point;
    if (!find_opposed_grip(hand, &point))
        return PALPA_OK;
    candidate chosen = search_near(interaction, hand, PALPA_HOLD_PINCH, point);
    if (!chosen.is_soft || chosen.proximity < 1)
        return PALPA_OK;
    TRY(hold_begin(interaction, hand, &chosen, PALPA_HOLD_PINCH, point));
    hand->hold.narrowest_span = span;
    return PALPA_OK;
}

// On its way to a fist round a jar, the thumb and the index finger may catch the lid. The fist then
// takes whichever part of the two it would have chosen.
static palpa_result move_on_to_fist(interaction *interaction, hand *hand)
{
    bodies *bodies = interaction->context.bodies;
    const body *held = bodies_find(bodies, hand->hold.body);
    if (!held || !held->jointing.is_jointed || hand->hold.kind == PALPA_HOLD_FORCED)
        return PALPA_OK;
    vec3 point = reach_search_point(hand, PALPA_HOLD_FIST);
    candidate chosen = search_near(interaction, hand, PALPA_HOLD_FIST, point);
    const body *part = bodies_peek(bodies, chosen.target.body);
    if (chosen.proximity < 1 || !part || part == held || !bodies_are_one_assembly(part, held))
        return PALPA_OK;
    interaction_release(interaction, hand, PALPA_RELEASE_FORCED);
    return hold_begin(interaction, hand, &chosen, PALPA_HOLD_FIST, point);
}

static bool is_touching_something_soft(const hand *hand)
{
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        if (vec3_max_abs(hand->solid.fingers.resistances[finger]) > 0)
            return true;
    return false;
}

// Returns whether the thumb and the fingers are closing on something soft.
static bool follow_span(hand *hand, float span, float seconds)
{
    if (span > hand->dropped_span + span_reopened_metres * hand_scale(hand) ||
        hand->tracked.pinch.strength == 0)
        hand->dropped_span = 0;
    hand->recent_span = float_lerp(hand->recent_span, span, float_min(seconds / recent_seconds, 1));
    float forgotten =
        is_empty(hand) && is_touching_something_soft(hand) ? seconds / forgetting_seconds : 1;
    hand->touched_span =
        float_max(float_lerp(hand->touched_span, hand->recent_span, forgotten), hand->recent_span);
    return hand->dropped_span == 0 && span < hand->recent_span &&
           hand->recent_span < hand->touched_span - closing_metres * hand_scale(hand);
}

static palpa_result decide(interaction *interaction, hand *hand, bool pinches, bool makes_fist)
{
    const hand_context *context = &interaction->context;
    squeezing_hand intent;
    reach_intent(hand, &intent);
    openings_note(&hand->openings, &intent, context->seconds);
    float span = reach_span(hand);
    bool is_closing = follow_span(hand, span, context->seconds);

    if (hand->to_grab.value && !hand->lost)
        TRY(take_as_asked(interaction, hand));
    if (makes_fist && !is_empty(hand))
        TRY(move_on_to_fist(interaction, hand));
    if (!is_empty(hand))
        return keep_or_release(interaction, hand);
    if (hand->lost || !hand->options.can_grab)
        return PALPA_OK;
    TRY(take_by_squeeze(interaction, hand, &intent));
    if (pinches && is_empty(hand))
        TRY(take_by_gesture(interaction, hand, PALPA_HOLD_PINCH));
    if (makes_fist && is_empty(hand))
        TRY(take_by_gesture(interaction, hand, PALPA_HOLD_FIST));
    return is_closing && is_empty(hand) ? take_by_pressing(interaction, hand, span) : PALPA_OK;
}

palpa_result grab_decide(interaction *interaction, hand *hand)
{
    double time = interaction->context.time;
    bool pinches = window_is_open(&hand->pinch_window, hand->tracked.pinch, time);
    bool makes_fist = window_is_open(&hand->fist_window, hand->tracked.grab, time);
    bool was_empty = is_empty(hand);
    TRY(decide(interaction, hand, pinches, makes_fist));
    return misses_update(interaction, hand, was_empty && (pinches || makes_fist));
}

static bool is_between_palms(const hand *left, const hand *right, const body *body)
{
    vec3 normals[2];
    return may_squeeze(left, body) && may_squeeze(right, body) &&
           flat_hand_touches(&left->solid.pose, hand_scale(left), body, &normals[0]) &&
           flat_hand_touches(&right->solid.pose, hand_scale(right), body, &normals[1]) &&
           normals_oppose(normals[0], normals[1]);
}

palpa_result grab_between_palms(interaction *interaction, hand *left, hand *right)
{
    float width = vec3_distance(left->solid.pose.joints[PALPA_JOINT_PALM].position,
                                right->solid.pose.joints[PALPA_JOINT_PALM].position);
    if (!is_empty(left) || !is_empty(right) ||
        palms_apart(left, right) > width - palms_pressing_metres * hand_scale(left))
        return PALPA_OK;
    for (uint32_t i = 0; i < left->obstacles.count; i++) {
        body *body = left->obstacles.items[i].body;
        if (!is_between_palms(left, right, body))
            continue;
        TRY(hold_begin_on_body(interaction, left, body, PALPA_HOLD_PALMS));
        palpa_result result = hold_begin_on_body(interaction, right, body, PALPA_HOLD_PALMS);
        if (result != PALPA_OK) {
            hold_end(interaction, left, PALPA_RELEASE_FORCED);
            return result;
        }
        left->hold.palms_width = right->hold.palms_width = width;
        break;
    }
    return PALPA_OK;
}
