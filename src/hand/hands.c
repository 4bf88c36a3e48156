#include "hand/hands.h"

#include "hand/carry.h"
#include "hand/grab.h"
#include "hand/hold.h"
#include "hand/reach.h"
#include "hand/touch.h"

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

// A hand that is held back too far lets go, and returns through whatever is in the way.
static void give_up_if_strained(hands *hands, hand *hand)
{
    float limit = hand->options.strain_distance * hands->player.after.scale;
    bool is_on_its_way = !hand->solid.collides && hand->hold.kind == PALPA_HOLD_NONE;
    // A prediction overshoots a sudden stop, so the real hand must be that far away too.
    palpa_pose real =
        player_to_world(hands->player.after, hand->tracked.pose.joints[PALPA_JOINT_PALM]);
    if (is_on_its_way || hand_separation(hand) <= limit ||
        vec3_distance(real.position, hand->solid.pose.joints[PALPA_JOINT_PALM].position) <= limit)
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

void hands_teleport(hands *hands, player_space space)
{
    bodies *bodies = hands->context.bodies;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        const body *held = bodies_find(bodies, hands->sides[side].hold.body);
        // What is fixed, or on a hinge, stays behind.
        if (held && (!body_is_dynamic(held) || held->options.turns_freely))
            hands_release(hands, side, PALPA_RELEASE_STRAINED);
    }
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        hand_jump(&hands->sides[side], bodies, hands->player.after, space);
    player_jump(&hands->player, space);
}
