// Draws one continuous hand through a history that arrives late and in pieces.
#ifndef PALPA_SRC_TRACKING_FOLLOWER_H
#define PALPA_SRC_TRACKING_FOLLOWER_H

#include "tracking/forecast.h"
#include "tracking/sweep.h"

#include <palpa/tracking.h>

// The way from one wrist pose to another, in the outer frame.
typedef struct wrist_offset {
    vec3 move, turn;
} wrist_offset;

// The way back from where a lost hand was left, or from where a hand jumped.
typedef struct glide {
    double start, seconds;
    wrist_offset offset;
    local_hand fingers;
} glide;

typedef struct follower {
    float longest_prediction; // seconds
    forecast ahead;
    trail trail;
    sweep sweep;
    bool left_alone; // the source needs no prediction

    // What the samples since the last answer call for.
    bool revised, must_glide;
    double finger_interval; // seconds

    // The last answer.
    bool answered;
    double time;
    palpa_pose wrist, wrist_before_glide;
    vec3 velocity;
    float shown_speed;  // over its step, corrections included
    double finger_time; // the moment of history that its fingers came from

    double correction_end; // when the last forecast's miss will have faded
    double finger_delay;   // seconds
    glide glide;
} follower;

// Call when `past` has a new newest sample, which the fingers take `interval` seconds to reach.
// A sample of any `kind` but measured is shown as it is.
void follower_revise(follower *hand, const history *past, double interval, palpa_sample_kind kind);
// Whether the last answer had run out of prediction, and so was coasting or at rest.
bool follower_has_stalled(const follower *hand, const history *past);
// Whether the forecast has the wrist stop or turn round between its newest sample and `time`.
bool follower_expects_reversal(const follower *hand, const history *past, double time);
// Fills the target's joints, velocities and `returning`. `past` must not be empty.
void follower_answer(follower *hand, const history *past, double time, palpa_target_hand *target);

#endif
