// The gestures of a hand that is free to make them.
#ifndef PALPA_WORKSHOP_FREE_HAND_H
#define PALPA_WORKSHOP_FREE_HAND_H

#include <palpa/hand.h>

// False unless the hand is tracked and holds nothing.
static inline bool free_hand_read(palpa_world *world, palpa_side side, palpa_tracked_hand *tracked)
{
    palpa_hand_state hand;
    return palpa_world_get_hand(world, side, &hand, sizeof hand) == PALPA_OK &&
           palpa_tracker_get_tracked(palpa_world_hand_tracker(world, side), tracked,
                                     sizeof *tracked, NULL) == PALPA_OK &&
           hand.seen && !hand.lost && !hand.held.value;
}

#endif
