// What a hand is doing, read from one real pose.
#ifndef PALPA_SRC_TRACKING_GESTURES_H
#define PALPA_SRC_TRACKING_GESTURES_H

#include "tracking/skeleton.h"

#include <palpa/tracking.h>

// 0 for a straight finger, 1 for one curled as in a fist.
float finger_curl(const palpa_hand_pose *pose, palpa_finger finger);
// Reads `hand->pose` into its gestures, whose old states give the hysteresis.
void gestures_update(palpa_tracked_hand *hand);

#endif
