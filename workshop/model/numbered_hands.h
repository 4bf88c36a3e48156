// The hands of a stage's world, by the numbers that hand_number gives them.
#ifndef PALPA_WORKSHOP_MODEL_NUMBERED_HANDS_H
#define PALPA_WORKSHOP_MODEL_NUMBERED_HANDS_H

#include "workshop/model/scene.h"

#include <palpa/player.h>

static inline size_t numbered_hand_count(const palpa_world *world)
{
    return PALPA_SIDE_COUNT * (size_t)palpa_world_player_count(world);
}

static inline palpa_hand_id numbered_hand_id(palpa_world *world, size_t number)
{
    palpa_player_state player = {0};
    palpa_player_get_state(world,
                           palpa_world_player_at(world, (uint32_t)hand_number_player(number)),
                           &player, sizeof player);
    return player.hands[hand_number_side(number)];
}

static inline palpa_hand_state numbered_hand(palpa_world *world, size_t number)
{
    palpa_hand_state hand = {0};
    palpa_hand_get_state(world, numbered_hand_id(world, number), &hand, sizeof hand);
    return hand;
}

#endif
