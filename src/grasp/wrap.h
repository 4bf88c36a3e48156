// Closing one finger, in a given plane, until it rests on a shape.
#ifndef PALPA_SRC_GRASP_WRAP_H
#define PALPA_SRC_GRASP_WRAP_H

#include "grasp/finger.h"

typedef enum wrap_outcome {
    wrap_blocked, // no pose outside the shape was found
    wrap_missed,  // the pose is outside the shape, but its last bone does not reach it
    wrap_touching,
} wrap_outcome;

typedef struct wrap {
    wrap_outcome outcome;
    finger_pose pose;
} wrap;

// Lays as many bones on the surface as can lie there, and the last one before any other.
wrap wrap_around(finger *finger, quat plane);
// Keeps the curve of `tracked`, and opens or closes it until the last bone touches.
wrap wrap_with_tip(finger *finger, const finger_pose *tracked);
// The gap between the shape and the finger held straight in a direction.
float wrap_gap_when_open(finger *finger, vec3 direction);

#endif
