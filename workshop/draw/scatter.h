// Chance that is the same every time, for things that are only drawn.
#ifndef PALPA_WORKSHOP_DRAW_SCATTER_H
#define PALPA_WORKSHOP_DRAW_SCATTER_H

#include <palpa/vector_math.h>

// From 0 to 1.
static inline float scatter_next(uint32_t *state)
{
    *state = *state * 747796405U + 2891336453U;
    uint32_t mixed = (*state >> ((*state >> 28U) + 4U) ^ *state) * 277803737U;
    return (float)((mixed >> 22U ^ mixed) >> 8U) / (float)(1U << 24U);
}

static inline float scatter_between(uint32_t *state, float least, float most)
{
    return float_lerp(least, most, scatter_next(state));
}

// A point of the box that reaches `half_size` each way.
static inline palpa_vec3 scatter_within(uint32_t *state, palpa_vec3 half_size)
{
    float x = scatter_between(state, -1, 1);
    float y = scatter_between(state, -1, 1);
    return vec3_mul(vec3_make(x, y, scatter_between(state, -1, 1)), half_size);
}

#endif
