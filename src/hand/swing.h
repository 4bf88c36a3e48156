// The peak of a swing, found between its samples.
//
// At 15 m/s an arm turns through 45° from one 30 Hz sample to the next, so the fastest step alone
// gives a throw that is up to 22° out.
#ifndef PALPA_SRC_HAND_SWING_H
#define PALPA_SRC_HAND_SWING_H

#include <palpa/vector_math.h>

// The mean motion of a held body between two samples.
typedef struct swing_step {
    float time;    // of its middle, in seconds from the newest sample
    float seconds; // its length
    vec3 chord;    // the wrist's velocity
    vec3 turning;  // what the wrist's spin adds to that, at the body
    vec3 angular;
} swing_step;

typedef struct swing_peak {
    vec3 linear, angular;
    float confidence; // 0 if the speed does not rise to a peak, or is too low to trace
} swing_peak;

// `steps` adjoin, newest first. The peak is looked for between the two times.
swing_peak swing_find_peak(const swing_step *steps, int count, float earliest, float latest);

enum {
    most_swing_steps = 12
};

#endif
