// Deciding, from the tracked hands, when a hold begins and when it ends.
#ifndef PALPA_SRC_HAND_GRAB_H
#define PALPA_SRC_HAND_GRAB_H

#include "hand/hand.h"

palpa_result grab_decide(hand *hand, struct hand *other, const hand_context *context,
                         body_list *scratch);
// Takes a body that two empty hands press between them.
void grab_between_palms(hand *left, hand *right, const hand_context *context);
// Ends a hold, and with it the other half of a hold between palms.
void grab_release(hand *hand, struct hand *other, const hand_context *context,
                  palpa_release_reason reason);

#endif
