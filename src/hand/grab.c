#include "hand/grab.h"

#include "hand/hold.h"
#include "hand/reach.h"
#include "tracking/gestures.h"

// People close their hand a little before it arrives.
static const double gesture_window_seconds = 0.2;
// With the index curled this far too, the hand is a fist whatever the thumb is doing.
static const float whole_fist_curl = 0.7F;
// For hands of scale 1.
static const float palms_pressing_metres = 0.002F;
static const float palms_parted_metres = 0.012F;
static const float span_opened_metres = 0.016F;

void grab_release(hand *hand, struct hand *other, const hand_context *context,
                  palpa_release_reason reason)
{
    bool is_between_palms = hand->hold.kind == PALPA_HOLD_PALMS;
    hold_end(hand, other, context, reason);
    if (is_between_palms)
        hold_end(other, hand, context, reason);
}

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

static bool is_still_closed(hand *hand, const struct hand *other, const body *held)
{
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
    return !hold->is_being_brought &&
           vec3_distance(gripped, pose_apply(solid_wrist(&hand->solid), hold->grip)) >
               strain_distance;
}

static palpa_result keep_or_release(hand *hand, struct hand *other, const hand_context *context)
{
    body *held = bodies_find(context->bodies, hand->hold.body);
    if (held)
        TRY(bodies_describe(context->bodies, held, solid_bounds(&hand->solid)));
    if (!held)
        grab_release(hand, other, context, PALPA_RELEASE_REMOVED);
    else if (hand->lost_too_long)
        grab_release(hand, other, context, PALPA_RELEASE_LOST);
    else if (is_left_behind(hand, held,
                            hand->options.strain_distance * context->player->after.scale))
        grab_release(hand, other, context, PALPA_RELEASE_STRAINED);
    else if (!is_still_closed(hand, other, held))
        grab_release(hand, other, context, PALPA_RELEASE_OPENED);
    return PALPA_OK;
}

static palpa_result take_as_asked(hand *hand, struct hand *other, const hand_context *context)
{
    body *asked = bodies_find(context->bodies, hand->to_grab);
    if (asked && !hand_holds(hand, asked->id)) {
        palpa_bounds box = bounds_include(solid_bounds(&hand->solid), asked->state.centre_of_mass);
        TRY(bodies_describe(context->bodies, asked, box));
        grab_release(hand, other, context, PALPA_RELEASE_FORCED);
        hold_begin(hand, other, context, asked, PALPA_HOLD_FORCED);
    }
    hand->to_grab.value = 0;
    return PALPA_OK;
}

static palpa_result take_by_gesture(hand *hand, struct hand *other, const hand_context *context,
                                    palpa_hold_kind kind, body_list *scratch)
{
    candidate chosen;
    TRY(reach_choose(hand, context, kind, scratch, &chosen));
    if (chosen.body && chosen.proximity >= 1)
        hold_begin(hand, other, context, chosen.body, kind);
    return PALPA_OK;
}

static bool may_squeeze(const hand *hand, const body *body)
{
    return hand->solid.collides && !hand->lost && hand_may_grab(hand, body) &&
           !solid_ignores(&hand->solid, body->id);
}

static void take_by_squeeze(hand *hand, struct hand *other, const hand_context *context,
                            const squeezing_hand *intent)
{
    for (uint32_t i = 0; i < hand->obstacles.count; i++) {
        body *body = hand->obstacles.items[i].body;
        squeeze squeeze = {0};
        if (may_squeeze(hand, body))
            squeeze_find(&squeeze, intent, body);
        bool by_palm = squeeze_has(&squeeze, against_palm);
        if (by_palm || squeeze_has(&squeeze, against_thumb)) {
            hold_begin(hand, other, context, body, by_palm ? PALPA_HOLD_FIST : PALPA_HOLD_PINCH);
            hand->hold.squeeze = squeeze;
            return;
        }
    }
}

palpa_result grab_decide(hand *hand, struct hand *other, const hand_context *context,
                         body_list *scratch)
{
    bool pinches = window_is_open(&hand->pinch_window, hand->tracked.pinch, context->time);
    bool makes_fist = window_is_open(&hand->fist_window, hand->tracked.grab, context->time);
    squeezing_hand intent;
    reach_intent(hand, &intent);
    openings_note(&hand->openings, &intent, context->seconds);
    if (hand->to_grab.value && !hand->lost)
        TRY(take_as_asked(hand, other, context));
    if (hand->hold.kind != PALPA_HOLD_NONE)
        return keep_or_release(hand, other, context);
    if (hand->lost || !hand->options.can_grab)
        return PALPA_OK;
    take_by_squeeze(hand, other, context, &intent);
    if (pinches && hand->hold.kind == PALPA_HOLD_NONE)
        TRY(take_by_gesture(hand, other, context, PALPA_HOLD_PINCH, scratch));
    if (makes_fist && hand->hold.kind == PALPA_HOLD_NONE)
        TRY(take_by_gesture(hand, other, context, PALPA_HOLD_FIST, scratch));
    return PALPA_OK;
}

void grab_between_palms(hand *left, hand *right, const hand_context *context)
{
    if (left->hold.kind != PALPA_HOLD_NONE || right->hold.kind != PALPA_HOLD_NONE)
        return;
    float width = vec3_distance(left->solid.pose.joints[PALPA_JOINT_PALM].position,
                                right->solid.pose.joints[PALPA_JOINT_PALM].position);
    if (palms_apart(left, right) > width - palms_pressing_metres * hand_scale(left))
        return;
    for (uint32_t i = 0; i < left->obstacles.count; i++) {
        body *body = left->obstacles.items[i].body;
        vec3 normals[2];
        if (!may_squeeze(left, body) || !may_squeeze(right, body) ||
            !flat_hand_touches(&left->solid.pose, hand_scale(left), body, &normals[0]) ||
            !flat_hand_touches(&right->solid.pose, hand_scale(right), body, &normals[1]) ||
            !normals_oppose(normals[0], normals[1]))
            continue;
        hold_begin(left, right, context, body, PALPA_HOLD_PALMS);
        hold_begin(right, left, context, body, PALPA_HOLD_PALMS);
        left->hold.palms_width = right->hold.palms_width = width;
        return;
    }
}
