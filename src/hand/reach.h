// Where a hand closes, and how far from there it can take things.
#ifndef PALPA_SRC_HAND_REACH_H
#define PALPA_SRC_HAND_REACH_H

#include "hand/hand.h"

// The tracked fingers on the solid wrist: the person's intent, where the hand really is.
void reach_intent(const hand *hand, squeezing_hand *intent);
// The point, in the wrist's frame, that a pinch or a fist closes on.
vec3 reach_grip(const hand *hand, palpa_hold_kind kind);
vec3 reach_grip_in_world(const hand *hand, palpa_hold_kind kind);
// Metres from the tracked thumb's tip to the nearest fingertip.
float reach_span(const hand *hand);
// How far from its grip it takes things, in metres.
float reach_of(const hand *hand, palpa_hold_kind kind);
bool reach_covers(const hand *hand, palpa_hold_kind kind, const body *body);

#endif
