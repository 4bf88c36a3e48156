// Measurements of ropes against each other.
#ifndef PALPA_TESTS_SUPPORT_STRANDS_H
#define PALPA_TESTS_SUPPORT_STRANDS_H

#include <palpa/rope.h>
#include <palpa/vector_math.h>

// Each segment is two points.
float segments_gap(const vec3 *a, const vec3 *b);
// Gauss's integral. It changes by 1 when one line passes through the other, and by 2 when a line
// that is given twice passes through itself.
float linking_number(const vec3 *a, uint32_t a_count, const vec3 *b, uint32_t b_count);
// Of motion, and of height under Earth's gravity, in joules for a density of 900.
float rope_energy(const palpa_rope_state *rope);

#endif
