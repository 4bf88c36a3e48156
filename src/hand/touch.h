// The solid hand among the bodies around it: what its fingers stop at, bend from and push, and
// whether it is solid at all.
#ifndef PALPA_SRC_HAND_TOUCH_H
#define PALPA_SRC_HAND_TOUCH_H

#include "hand/hand.h"

// Picks the obstacles out of the near bodies.
palpa_result touch_list_obstacles(hand *hand, const hand_context *context);
// Before the engine steps: bends the fingers for the motion to come, and gives it their pose.
void touch_prepare(hand *hand, const hand_context *context);
// After it: moves the fingers to their goal, and turns the hand solid once it is clear.
palpa_result touch_settle(hand *hand, const hand_context *context);

#endif
