#include "hand/hands.h"

#include "hand/carry.h"
#include "hand/grab.h"
#include "hand/hold.h"
#include "hand/reach.h"
#include "hand/touch.h"
#include "tracking/tracker.h"

// A hand that gains on its target by either of these is not held back, but behind. For scale 1.
static const float gaining_metres_a_second = 0.5F;
static const float gaining_metres_a_second_squared = 10;
// As a swing turns round, a hand that is behind gains by neither for a moment.
static const float longest_strain_seconds = 0.06F;

// After a recentre, a hand that is found nearer than this just moves there, as in any step.
static const float same_place_metres = 0.04F;
static const float same_place_radians = 0.25F;

static hand *other_than(hands *hands, const hand *hand)
{
    return &hands->sides[hand->side == PALPA_LEFT ? PALPA_RIGHT : PALPA_LEFT];
}

palpa_result hands_init(hands *hands, bodies *bodies, event_queue *events,
                        const palpa_tracker_desc *tracker)
{
    *hands =
        (struct hands){.context = {.bodies = bodies, .events = events, .player = &hands->player}};
    player_init(&hands->player);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        TRY(hand_init(&hands->sides[side], side, tracker, bodies->error));
    return PALPA_OK;
}

void hands_free(hands *hands)
{
    if (!hands->context.bodies)
        return;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        hand_free(&hands->sides[side], hands->context.bodies);
    memory_free(hands->context.bodies->hooks, hands->scratch.items);
}

void hands_release(hands *hands, palpa_side side, palpa_release_reason reason)
{
    hand *hand = &hands->sides[side];
    grab_release(hand, other_than(hands, hand), &hands->context, reason);
}

void hands_release_body(hands *hands, palpa_body_id body, uint32_t sides,
                        palpa_release_reason reason)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        if ((sides >> side & 1U) && hand_holds(&hands->sides[side], body))
            hands_release(hands, side, reason);
}

static palpa_result decide(hands *hands, hand *hand)
{
    const hand_context *context = &hands->context;
    if (hand->lost_too_long && hand->solid.collides)
        solid_set_collides(&hand->solid, context->bodies, false);
    TRY(hand_look_around(hand, context));
    TRY(touch_list_obstacles(hand, context));
    return grab_decide(hand, other_than(hands, hand), context, &hands->scratch);
}

static palpa_result move(hands *hands, hand *const *present, int count)
{
    const hand_context *context = &hands->context;
    for (int i = 0; i < count; i++) {
        const body *held = bodies_find(context->bodies, present[i]->hold.body);
        if (held)
            hold_adjust(present[i], context, held);
    }
    if (count == 2 && hand_holds(present[1], present[0]->hold.body)) {
        int first = present[0]->hold.is_second;
        return carry((hand *[]){present[first], present[!first]}, 2, context);
    }
    for (int i = 0; i < count; i++)
        TRY(carry(&present[i], 1, context));
    return PALPA_OK;
}

palpa_result hands_begin_step(hands *hands, double time, double seconds)
{
    hands->context.time = time;
    hands->context.seconds = (float)seconds;
    player_step(&hands->player, time, seconds);
    hand *present[PALPA_SIDE_COUNT];
    int count = 0;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        TRY(hand_find_target(&hands->sides[side], &hands->context));
        if (hand_is_present(&hands->sides[side]))
            present[count++] = &hands->sides[side];
    }
    for (int i = 0; i < count; i++)
        TRY(decide(hands, present[i]));
    if (count == 2)
        grab_between_palms(present[0], present[1], &hands->context);
    TRY(move(hands, present, count));
    for (int i = 0; i < count; i++)
        touch_prepare(present[i], &hands->context);
    return PALPA_OK;
}

// A weight that is shaken or thrown trails far behind the person's hand, though nothing stops it.
static bool is_catching_up(const hand *hand, const hand_context *context)
{
    palpa_pose solid = solid_wrist(&hand->solid);
    vec3 target = hand->target.joints[PALPA_JOINT_WRIST].position;
    vec3 toward = vec3_direction(vec3_sub(target, solid.position), vec3_zero);
    vec3 fled = vec3_sub(vec3_sub(target, hand->target_before.joints[PALPA_JOINT_WRIST].position),
                         vec3_scale(hand->carried_velocity, context->seconds));
    float step = context->seconds * context->player->after.scale;
    float closed = vec3_dot(hand->last_travel, toward) - float_max(vec3_dot(fled, toward), 0);
    float gained = vec3_dot(vec3_sub(hand->last_travel, hand->earlier_travel), toward);
    return closed > gaining_metres_a_second * step ||
           gained > gaining_metres_a_second_squared * context->seconds * step;
}

// A hand that is held back too far lets go, and returns through whatever is in the way.
static void give_up_if_strained(hands *hands, hand *hand)
{
    float limit = hand->options.strain_distance * hands->player.after.scale;
    bool is_on_its_way = !hand->solid.collides && hand->hold.kind == PALPA_HOLD_NONE;
    // A prediction overshoots a sudden stop, so the real hand must be that far away too.
    palpa_pose real =
        player_to_world(hands->player.after, hand->tracked.pose.joints[PALPA_JOINT_PALM]);
    if (is_on_its_way || hand_separation(hand) <= limit ||
        vec3_distance(real.position, hand->solid.pose.joints[PALPA_JOINT_PALM].position) <= limit) {
        hand->strained_seconds = 0;
        return;
    }
    hand->strained_seconds =
        is_catching_up(hand, &hands->context) ? 0 : hand->strained_seconds + hands->context.seconds;
    if (hand->strained_seconds < longest_strain_seconds)
        return;
    hands_release(hands, hand->side, PALPA_RELEASE_STRAINED);
    solid_set_collides(&hand->solid, hands->context.bodies, false);
    hand_take_slack(hand);
}

palpa_result hands_end_step(hands *hands)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        hand *hand = &hands->sides[side];
        if (!hand_is_present(hand))
            continue;
        TRY(touch_settle(hand, &hands->context));
        const body *held = bodies_find(hands->context.bodies, hand->hold.body);
        if (held && held->broken && held->broken_in_step == hands->context.bodies->step)
            hands_release(hands, side, PALPA_RELEASE_BROKEN);
        give_up_if_strained(hands, hand);
        TRY(reach_hover(hand, &hands->context, &hands->scratch));
    }
    return PALPA_OK;
}

// What is fixed, or on a hinge, stays behind.
static void release_if_anchored(hands *hands, palpa_side side)
{
    const body *held = bodies_find(hands->context.bodies, hands->sides[side].hold.body);
    if (held && (!body_is_dynamic(held) || held->options.turns_freely))
        hands_release(hands, side, PALPA_RELEASE_STRAINED);
}

void hands_teleport(hands *hands, player_space space)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        release_if_anchored(hands, side);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        hand_jump(&hands->sides[side], hands->context.bodies, hands->player.after, space);
    player_jump(&hands->player, space);
}

void hands_recentre(hands *hands, palpa_pose origin)
{
    player_jump(&hands->player, (player_space){origin, hands->player.after.scale});
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        hand_recentre(&hands->sides[side], hands->player.after);
}

static void jump_to_sample(hands *hands, hand *hand)
{
    player_space space = hands->player.after;
    player_space from = {hand->target.joints[PALPA_JOINT_WRIST], space.scale};
    player_space to = {player_to_world(space, hand->tracked.pose.joints[PALPA_JOINT_WRIST]),
                       space.scale};
    if (vec3_distance(from.origin.position, to.origin.position) < same_place_metres * space.scale &&
        quat_angle_between(from.origin.rotation, to.origin.rotation) < same_place_radians)
        return;
    release_if_anchored(hands, hand->side);
    hand_jump(hand, hands->context.bodies, from, to);
    // Two hands on one body go together, even if only one has been seen.
    struct hand *other = other_than(hands, hand);
    if (!hand_holds(other, hand->hold.body))
        return;
    hand_jump(other, hands->context.bodies, from, to);
    if (tracker_is_restarting(other->tracker))
        hand_recentre(other, space);
}

void hands_prepare_step(hands *hands)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        hand *hand = &hands->sides[side];
        if (!hand->is_recentring || tracker_is_restarting(hand->tracker))
            continue;
        hand->is_recentring = hand->steadier.has_target = false;
        jump_to_sample(hands, hand);
    }
}
