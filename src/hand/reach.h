// Which body a hand would take, near or far.
#ifndef PALPA_SRC_HAND_REACH_H
#define PALPA_SRC_HAND_REACH_H

#include "hand/hand.h"

typedef struct candidate {
    body *body;      // null for none
    float proximity; // 0 at the edge of the hover distance, 1 within reach
} candidate;

// The tracked fingers on the solid wrist: the person's intent, where the hand really is.
void reach_intent(const hand *hand, squeezing_hand *intent);
// The point, in the wrist's frame, that a pinch or a fist closes on.
vec3 reach_grip(const hand *hand, palpa_hold_kind kind);
// Metres from the tracked thumb's tip to the nearest fingertip.
float reach_span(const hand *hand);
// How far from its grip it takes things, in metres.
float reach_of(const hand *hand, palpa_hold_kind kind);
bool reach_covers(const hand *hand, palpa_hold_kind kind, const body *body);

// The best of the near bodies for a pinch or a fist. With none, and distance grabs on, the one
// that the hand points at.
palpa_result reach_choose(const hand *hand, const hand_context *context, palpa_hold_kind kind,
                          body_list *scratch, candidate *chosen);
// Updates what an empty hand hovers over, and reports a change.
palpa_result reach_hover(hand *hand, const hand_context *context, body_list *scratch);

#endif
