// Stepping several ropes so that they meet. palpa_rope_step does the same for one.
#ifndef PALPA_SRC_ROPE_STEP_H
#define PALPA_SRC_ROPE_STEP_H

#include <palpa/rope.h>

// Ropes that have been given their bodies, and are yet to be stepped. Zero it first.
typedef struct rope_batch {
    palpa_rope *first, *last;
} rope_batch;

// Copies the bodies.
palpa_result rope_batch_add(rope_batch *batch, palpa_rope *rope, float seconds,
                            const palpa_rope_body *bodies, uint32_t body_count, palpa_error *error);
// If it fails, no rope has moved.
palpa_result rope_batch_step(const rope_batch *batch, float seconds, palpa_vec3 gravity,
                             palpa_error *error);
// What the last step did to one of the rope's bodies. Null after the last.
const palpa_rope_body *rope_stepped_body(const palpa_rope *rope, uint32_t index);

#endif
