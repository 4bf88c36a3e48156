// Splits a target's motion into strokes to and fro, and notes how hard each one brakes.
//
// That tells shaking, where every stroke ends harshly, from a blow after a gentle wind-up.
#ifndef PALPA_SRC_HAND_STROKES_H
#define PALPA_SRC_HAND_STROKES_H

#include <palpa/vector_math.h>

// Metres and seconds. Zero it to start.
typedef struct strokes {
    vec3 velocity;
    vec3 acceleration;    // in the last step
    float jolting;        // how much that has lately changed from step to step
    vec3 fastest;         // the velocity at the present stroke's peak
    float braking;        // the rate at which it is losing speed, smoothed
    float hardest;        // the most that the present stroke has braked
    float hardest_before; // the same for the last one, fading
} strokes;

void strokes_follow(strokes *strokes, vec3 velocity, float seconds);
// How hard the present stroke may end, going by the last. A jittery target may stop more suddenly.
float strokes_likely_braking(const strokes *strokes);

#endif
