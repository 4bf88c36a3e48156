// The rise and fall of an arm's speed, fitted to the steps of a swing.
//
// An arm may brake much faster than it speeds up, so each side of the bell has its own width.
#ifndef PALPA_SRC_HAND_BELL_H
#define PALPA_SRC_HAND_BELL_H

typedef struct bell_step {
    float start, end; // seconds
    float speed;      // the mean, in metres a second
} bell_step;

typedef struct bell_peak {
    float speed;
    float metres; // along the path, from halfway along the fastest step
} bell_peak;

// `steps[fastest]` is the one nearest to the peak, which comes no later than `latest`.
bell_peak bell_find_peak(const bell_step *steps, int count, int fastest, float latest);

#endif
