// What the application gives a hand: its samples and its proportions.
#ifndef PALPA_SRC_HAND_INPUT_H
#define PALPA_SRC_HAND_INPUT_H

#include "hand/view.h"
#include "tracking/clocks.h"

// `sample` must have been read by sample_read, and is timed on the host's clock.
palpa_result hand_add_sample(hand *hand, palpa_hand_sample sample, const timeline *timeline,
                             palpa_error *error);
// Null returns to the person's own.
palpa_result hand_set_proportions(hand *hand, const palpa_hand_pose *proportions,
                                  palpa_error *error);

#endif
