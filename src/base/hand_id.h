// A hand's id is made from its player's and its side, so either can be read back from it.
#ifndef PALPA_SRC_BASE_HAND_ID_H
#define PALPA_SRC_BASE_HAND_ID_H

#include <palpa/event.h>

// No two hands that exist at once share this number, and the first player's are 0 and 1.
static inline uint32_t hand_id_index(palpa_hand_id hand)
{
    return (uint32_t)hand.value;
}

static inline palpa_hand_id hand_id_of(palpa_player_id player, palpa_side side)
{
    uint32_t slot = (uint32_t)player.value;
    return (palpa_hand_id){player.value + slot + (uint64_t)side};
}

static inline palpa_side hand_id_side(palpa_hand_id hand)
{
    return (palpa_side)(hand_id_index(hand) % PALPA_SIDE_COUNT);
}

static inline palpa_player_id hand_id_player(palpa_hand_id hand)
{
    uint32_t index = hand_id_index(hand);
    return (palpa_player_id){hand.value - index + index / PALPA_SIDE_COUNT};
}

static inline void event_set_hand(palpa_event *event, palpa_hand_id hand)
{
    event->has_hand = true;
    event->hand = hand;
    event->side = hand_id_side(hand);
    event->player = hand_id_player(hand);
}

#endif
