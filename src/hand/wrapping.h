// Which held things the solid fingers wrap, and how.
#ifndef PALPA_SRC_HAND_WRAPPING_H
#define PALPA_SRC_HAND_WRAPPING_H

#include "hand/hand.h"

// Updates the finger goal for what the hand holds, once the engine has moved both.
void wrapping_update(hand *hand, const hand_context *context);

#endif
