// The skin of a hand as it is reported, measured without the library's own geometry.
#ifndef PALPA_TESTS_SCENARIOS_HAND_GAPS_H
#define PALPA_TESTS_SCENARIOS_HAND_GAPS_H

#include "scenarios/harness/trial.h"

enum {
    skin_bone_count = 20
};

typedef struct skin_bone {
    vec3 start, end;
    float radius;
} skin_bone;

// The ball of the wrist, and a capsule from each finger's joint to the next.
void hand_skin(const palpa_hand_pose *pose, skin_bone bones[skin_bone_count]);
// The narrowest gap between two hands; negative if they overlap.
float trial_hand_gap(trial *t, int first, int second);

#endif
