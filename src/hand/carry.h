// Setting the drives that move the hands, and what they hold, for one step.
//
// A held body has a drive of its own, at the grip, and shares the hand's strength. The link
// between the two then carries nothing in free motion, so a 20 kg plank and a 10 g die are as
// easy for the engine's solver as the bare hand.
#ifndef PALPA_SRC_HAND_CARRY_H
#define PALPA_SRC_HAND_CARRY_H

#include "hand/hand.h"

// For one hand, or for two that hold the same body, the first to take it first.
palpa_result carry(hand *const *hands, int hand_count, const hand_context *context);

#endif
