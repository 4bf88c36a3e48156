// The gestures of a hand that is free to make them.
#ifndef PALPA_WORKSHOP_STAGE_FREE_HAND_H
#define PALPA_WORKSHOP_STAGE_FREE_HAND_H

#include "workshop/model/numbered_hands.h"

// False unless the hand is tracked and holds nothing.
static inline bool free_hand_read(palpa_world *world, size_t number, palpa_tracked_hand *tracked)
{
    palpa_hand_state hand = numbered_hand(world, number);
    return palpa_tracker_get_tracked(palpa_hand_get_tracker(world, hand.id), tracked,
                                     sizeof *tracked, NULL) == PALPA_OK &&
           hand.seen && !hand.lost && !hand.held.value;
}

#endif
