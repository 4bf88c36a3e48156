// Tells a wrist that moved from a tracker that slipped.
#ifndef PALPA_SRC_TRACKING_GLITCH_H
#define PALPA_SRC_TRACKING_GLITCH_H

#include "tracking/history.h"

// A wrist that is not in the history yet.
typedef struct sighting {
    double time;
    palpa_pose wrist;
} sighting;

typedef enum leap_verdict {
    leap_was_glitch, // the hand is back on its old course
    leap_was_motion, // it kept going
    leap_was_jump,   // it stayed at the new place
} leap_verdict;

// Whether no hand of this scale could have got there in `seconds`.
bool is_leap(const history *past, sighting next, double seconds, float scale);
// What the sample after a leap shows it to have been.
leap_verdict judge_leap(const history *past, sighting leap, sighting next);
// Whether `next` shows the newest sample to have been a glitch too small to count as a leap.
bool newest_was_glitch(const history *past, sighting next);
// Whether the way to `next`, across a gap, carries on the motion before it.
bool carries_on(const history *past, sighting next);

#endif
