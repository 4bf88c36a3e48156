// The last few real samples of one hand.
#ifndef PALPA_SRC_TRACKING_HISTORY_H
#define PALPA_SRC_TRACKING_HISTORY_H

#include "tracking/skeleton.h"

// A quarter of a second at 120 Hz: enough for the forecast, and to catch up after a hitch.
enum {
    history_capacity = 32
};

// Times nearer than this are the same moment.
static const double same_time_seconds = 1e-4;
// A turn counts as the way that it moves a point this far from the wrist.
static const float turn_lever_metres = 0.1F;

typedef struct snapshot {
    double time;
    palpa_pose wrist;
    // The step from the sample before is not motion: the hand jumped, or was found elsewhere.
    bool starts_over;
    local_hand fingers;
} snapshot;

typedef struct history {
    snapshot ring[history_capacity];
    int newest, count;
} history;

// A moment between two neighbouring samples.
typedef struct history_span {
    const snapshot *older, *newer;
    float share;
} history_span;

// The rate of a wrist's change, in the outer frame.
typedef struct wrist_velocity {
    vec3 linear, angular;
} wrist_velocity;

// `age` counts back from 0, the newest, and must be under `count`.
static inline int history_index(const history *past, int age)
{
    return (past->newest - age + history_capacity) % history_capacity;
}

static inline const snapshot *history_at(const history *past, int age)
{
    return &past->ring[history_index(past, age)];
}

// Returns the new newest sample, for the caller to fill.
snapshot *history_push(history *past);
void history_drop_newest(history *past);
// Times outside the history give its nearer end.
history_span history_find(const history *past, double time);
// The source's present interval in seconds, which one gap does not change.
double history_usual_interval(const history *past);

wrist_velocity velocity_between(const snapshot *older, const snapshot *newer);
// Over the step that ends at a sample; zero if that is not motion.
wrist_velocity history_velocity(const history *past, int age);

#endif
