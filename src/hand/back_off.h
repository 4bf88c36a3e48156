// How far two hands that press on each other aim short of their targets.
//
// Tracked hands that touch often overlap by centimetres. Solid hands that pressed that hard would
// stick by friction and lock finger in finger, where the real ones rub. So their aims are moved
// apart by all of the overlap but a light press. Motion along the skin is left as it is.
#ifndef PALPA_SRC_HAND_BACK_OFF_H
#define PALPA_SRC_HAND_BACK_OFF_H

#include <palpa/vector_math.h>

// Each vector is the first hand's, relative to the second's.
typedef struct hand_press {
    vec3 lag;        // from the solid hand to its aim before any back-off, as the step begins
    vec3 aim_travel; // in this step
    vec3 normal;     // unit, pushing on the first; zero unless the two hold each other back
    float scale;     // of the hands
} hand_press;

// The back-off at the end of a step, from that at its start.
vec3 back_off_step(vec3 back_off, const hand_press *press, float seconds);

#endif
