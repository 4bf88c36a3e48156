// Finds the harmonic oscillator in a wrist's latest steps.
//
// A shake and a swing round an arc obey one law: the jerk is the velocity times minus the square
// of a frequency. At five shakes a second, a 30 Hz tracker's steps are a sixth of a cycle apart,
// and no fixed weighting of them predicts both that and slower motion.
#ifndef PALPA_SRC_TRACKING_OSCILLATION_H
#define PALPA_SRC_TRACKING_OSCILLATION_H

#include "tracking/steps.h"

typedef struct oscillation {
    float confidence;            // 0 to 1; at 0 the rest is zero
    float frequency;             // radians a second
    vec3 velocity, acceleration; // at the newest sample
} oscillation;

oscillation oscillation_in(const steps *recent);

#endif
