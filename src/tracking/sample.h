// What makes a sample's joints usable, and one sample the same as another.
#ifndef PALPA_SRC_TRACKING_SAMPLE_H
#define PALPA_SRC_TRACKING_SAMPLE_H

#include "tracking/skeleton.h"

#include <palpa/tracking.h>

// The tracked joints whose poses are finite, near enough, and have a rotation.
uint32_t sample_usable_joints(const palpa_hand_sample *sample);
// Whether every joint that both track has exactly the same pose.
bool sample_repeats(const palpa_hand_sample *sample, const palpa_hand_sample *earlier);
// Copies a caller's sample, and checks its size, time and kind.
palpa_result sample_read(palpa_hand_sample *ours, const palpa_hand_sample *theirs,
                         palpa_error *error);

#endif
