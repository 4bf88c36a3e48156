// Passing a finger's own motion on to the loose bodies that stop it.
//
// The hand is one rigid body to the engine, and a part that is only re-posed has no velocity. So
// a flick, or a finger nudging a block, is given to the block as an impulse.
#ifndef PALPA_SRC_HAND_PUSH_H
#define PALPA_SRC_HAND_PUSH_H

#include "hand/hand.h"

// `own` is the hand's body.
void push_with_fingers(hand *hand, const body *own, const finger_presses *presses,
                       const hand_context *context);

#endif
