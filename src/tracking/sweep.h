// How far a wrist that goes to and fro is likely to go.
//
// Looking 60 ms ahead in a shake, a millimetre of noise moves the forecast's turning point by 30.
// But the real samples show where the hand turned before, and how hard it can brake.
#ifndef PALPA_SRC_TRACKING_SWEEP_H
#define PALPA_SRC_TRACKING_SWEEP_H

#include "tracking/history.h"

// A whole cycle of a slow shake.
enum {
    trail_capacity = 20
};

// The wrist's places over longer than the history holds, thinned to about 30 Hz. Newest first.
typedef struct trail {
    double time[trail_capacity];
    vec3 position[trail_capacity];
    int count;
} trail;

// Limits on the offset from the newest sample, along one line. All zero sets no limit.
typedef struct sweep {
    vec3 axis;
    float least, most; // metres
    float confidence;  // 0 to 1
} sweep;

// Call when `past` has a new newest sample.
void trail_follow(trail *way, const history *past);
sweep sweep_of(const trail *way, const history *past);
// The part of an offset that is beyond the limits.
vec3 sweep_excess(const sweep *limits, vec3 offset);

#endif
