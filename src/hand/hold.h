// Taking a body, keeping it in the hand, and letting it go.
#ifndef PALPA_SRC_HAND_HOLD_H
#define PALPA_SRC_HAND_HOLD_H

#include "hand/hand.h"

void hold_begin(hand *hand, struct hand *other, const hand_context *context, body *body,
                palpa_hold_kind kind);
// A hand that makes a fist passes through a pinch, so a body on its way there goes on to the palm.
void hold_close_to_fist(hand *hand, const body *held);
// The last hand to leave a body gives it its velocity.
void hold_end(hand *hand, struct hand *other, const hand_context *context,
              palpa_release_reason reason);
// Moves the body within the hand for this step: toward an authored grip, along a handle, or with
// the fingertips.
void hold_adjust(hand *hand, const hand_context *context, const body *held);

#endif
