// A wrist's latest steps, along a line or about an axis, as the forecast reads them.
#ifndef PALPA_SRC_TRACKING_STEPS_H
#define PALPA_SRC_TRACKING_STEPS_H

#include <palpa/vector_math.h>

enum {
    velocity_count = 6
};

// What each step counts in a sum, beside the one after it.
static const float age_weight = 0.7F;

// Newest first; zero beyond the start of the motion.
typedef struct steps {
    vec3 velocity[velocity_count];
    float seconds[velocity_count];
    int count;
    float hertz; // that the source was thinned to
    float lever; // metres for each unit: a turn counts as the way that it moves a point in the hand
} steps;

#endif
