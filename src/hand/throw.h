// The velocity that a person meant a throw to have.
//
// Fingers are seen to open 30 to 100 ms after the arm has peaked and begun to brake, so the last
// sample falls short. The throw is read from the real samples just before it.
#ifndef PALPA_SRC_HAND_THROW_H
#define PALPA_SRC_HAND_THROW_H

#include <palpa/vector_math.h>

enum {
    throw_history_length = 48
};

typedef struct wrist_sample {
    double time;
    palpa_pose pose; // in tracking space
    float closure;   // the pinch's and the fist's strengths together
} wrist_sample;

// Zero it to start.
typedef struct throw_history {
    wrist_sample samples[throw_history_length];
    uint32_t count; // ever added
} throw_history;

typedef struct throw_velocity {
    vec3 linear, angular;
} throw_velocity;

// Ignores a repeat of the last sample.
void throw_history_add(throw_history *history, wrist_sample sample);
// In tracking space, for a centre of mass at `centre` in the wrist's frame.
throw_velocity throw_estimate(const throw_history *history, vec3 centre);

#endif
