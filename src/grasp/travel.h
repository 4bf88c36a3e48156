// Moving a finger to a new rest a little at a time, without going through the shape.
#ifndef PALPA_SRC_GRASP_TRAVEL_H
#define PALPA_SRC_GRASP_TRAVEL_H

#include "grasp/finger.h"

// No joint turns more than `allowed` radians. If the shape is in the way, the finger goes round
// by `detour`, which may be null; failing that, it stays against the shape.
finger_pose travel_step(finger *finger, const finger_pose *from, const finger_pose *goal,
                        const finger_pose *detour, float allowed);

#endif
