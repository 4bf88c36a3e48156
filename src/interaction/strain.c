#include "interaction/strain.h"

#include "hand/hand.h"

// A hand that gains on its target by either of these is not held back, but behind. For scale 1.
static const float gaining_metres_a_second = 0.5F;
static const float gaining_metres_a_second_squared = 10;
// No swing of an arm leaves it this much further behind than that: the samples have leapt.
static const float longest_trail_metres = 1.2F;
// Another hand on the body pulls against this one if it is held back this share as far.
static const float rival_share = 0.75F;
// As a swing turns round, a hand that is behind gains by neither for a moment.
static const float longest_strain_seconds = 0.06F;

// A weight that is shaken or thrown trails far behind the person's hand, though nothing stops it.
static bool is_catching_up(const hand *hand, const hand_context *context)
{
    palpa_pose solid = solid_wrist(&hand->solid);
    vec3 target = hand->target.joints[PALPA_JOINT_WRIST].position;
    vec3 toward = vec3_direction(vec3_sub(target, solid.position), vec3_zero);
    vec3 fled = vec3_sub(vec3_sub(target, hand->target_before.joints[PALPA_JOINT_WRIST].position),
                         vec3_scale(hand->carried_velocity, context->seconds));
    float step = context->seconds * hand->player->after.scale;
    float closed = vec3_dot(hand->last_travel, toward) - float_max(vec3_dot(fled, toward), 0);
    float gained = vec3_dot(vec3_sub(hand->last_travel, hand->earlier_travel), toward);
    return closed > gaining_metres_a_second * step ||
           gained > gaining_metres_a_second_squared * context->seconds * step;
}

static bool is_strained(const hand *hand, const hand_context *context)
{
    float limit = hand->options.strain_distance * hand_player_scale(hand);
    bool is_on_its_way = !hand->solid.collides && hand->hold.kind == PALPA_HOLD_NONE;
    // A prediction overshoots a sudden stop, so the real hand must be that far away too.
    return !is_on_its_way && hand_separation(hand) > limit &&
           vec3_distance(hand_tracked_joint(hand, PALPA_JOINT_PALM).position,
                         hand_pose(hand)->joints[PALPA_JOINT_PALM].position) > limit &&
           (hand_separation(hand) > limit + longest_trail_metres * hand_player_scale(hand) ||
            !is_catching_up(hand, context));
}

static bool has_had_enough(const hand *hand)
{
    return hand->strained_seconds >= longest_strain_seconds;
}

// Of hands that pull one body apart, the last to take it gives up, and the rest then have it.
static hand *next_to_give_up(const interaction *interaction)
{
    hand *chosen = NULL;
    for (uint32_t i = 0; i < interaction->hand_count && !chosen; i++)
        if (has_had_enough(interaction->hands[i]))
            chosen = interaction->hands[i];
    for (uint32_t i = 0; chosen && i < interaction->hand_count; i++) {
        hand *rival = interaction->hands[i];
        if (hand_holds(rival, chosen->hold.body) && rival->hold.rank > chosen->hold.rank &&
            hand_separation(rival) > rival_share * hand_separation(chosen))
            chosen = rival;
    }
    return chosen;
}

static void give_up(interaction *interaction, hand *hand)
{
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        struct hand *other = interaction->hands[i];
        if (other == hand || hand_holds(other, hand->hold.body))
            other->strained_seconds = 0;
    }
    interaction_release(interaction, hand, PALPA_RELEASE_STRAINED);
    solid_set_collides(&hand->solid, interaction->context.bodies, false);
    hand_take_slack(hand);
}

void strain_update(interaction *interaction)
{
    const hand_context *context = &interaction->context;
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        hand *hand = interaction->hands[i];
        bool is_held_back = hand_is_present(hand) && is_strained(hand, context);
        hand->strained_seconds = is_held_back ? hand->strained_seconds + context->seconds : 0;
    }
    for (hand *hand; (hand = next_to_give_up(interaction));)
        give_up(interaction, hand);
}
