// What the solid hand's fingers aim for, and the proportions that they have.
#ifndef PALPA_SRC_HAND_FINGER_GOAL_H
#define PALPA_SRC_HAND_FINGER_GOAL_H

#include "body/body.h"
#include "tracking/skeleton.h"

// All in the world's units, and in the solid hand's proportions.
typedef struct finger_goal {
    local_hand pose;    // for the solid fingers to follow
    local_hand tracked; // the newest real fingers, which decide grabs
    float scale;        // as a posture's
    bool stops_at_held; // whether the held body is one more obstacle to the fingers
} finger_goal;

// Takes the person's target and tracked hands, in tracking space.
void finger_goal_follow(finger_goal *goal, const palpa_hand_pose *target,
                        const palpa_hand_pose *tracked, float player_scale);

#endif
