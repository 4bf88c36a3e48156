// A hand's shape, joint by parent-relative joint, kept whole through whatever a tracker drops.
#ifndef PALPA_SRC_TRACKING_FINGERS_H
#define PALPA_SRC_TRACKING_FINGERS_H

#include "tracking/skeleton.h"

#include <palpa/tracking.h>

typedef struct fingers {
    local_hand local;
    local_hand relaxed;
    float average_lengths[PALPA_JOINT_COUNT]; // of the bone that ends at each joint, metres
    float radii[PALPA_JOINT_COUNT];
    float scale; // beside the average hand
    // Joints whose bone or radius has been seen. The rest have the relaxed hand's, to scale.
    uint32_t known_bones, known_radii;
} fingers;

void fingers_init(fingers *hand, palpa_side side);
// Takes in the sample's tracked joints, which must be finite and include the wrist.
void fingers_update(fingers *hand, const palpa_hand_sample *sample);
// The pose `share` of the way between two, with no bone shortened. `blend` may be either of them.
void fingers_blend(const local_hand *from, const local_hand *to, float share, local_hand *blend);

#endif
