// Choosing the plane in which the thumb closes, so that it opposes the fingers.
#ifndef PALPA_SRC_GRASP_THUMB_H
#define PALPA_SRC_GRASP_THUMB_H

#include "grasp/wrap.h"

// What the thumb must know of its hand, in the shape's frame.
typedef struct thumb_setting {
    quat wrist;
    palpa_side side;
    float scale;
    vec3 index[finger_bone_count + 1]; // its joints, as it holds the shape
    bool was_resting;                  // on the shape, in the previous result
    quat resting_rotation;             // of its first bone then
} thumb_setting;

// Straight, and as far from what the hand holds as it gets.
finger_pose thumb_opened(const thumb_setting *setting);
// The pose's first angle is thumb_middle_radians.
wrap thumb_wrap(finger *thumb, const thumb_setting *setting, const finger_pose *tracked,
                bool pinches);

#endif
