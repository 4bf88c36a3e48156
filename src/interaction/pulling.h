// How a body flies to a hand that has taken it from afar. The hand draws it to a place, which moves
// toward the grip no faster than the body can follow and stop.
#ifndef PALPA_SRC_INTERACTION_PULLING_H
#define PALPA_SRC_INTERACTION_PULLING_H

#include "hand/hand.h"

// Keeps that place from running away from the body, unless the body is stuck. `gripped` is in the
// body's frame.
void pulling_wait(hand *hand, const body *held, vec3 gripped);
// How far the place moves in this step, when it has `way` left to go and may go `farthest` metres.
// Both vectors are in the wrist's frame.
vec3 pulling_stride(const hand *hand, const body *held, const hand_context *context, vec3 gripped,
                    vec3 way, float farthest);

#endif
