// A trial whose world runs short of memory, as does its engine when asked for a body or a joint.
#ifndef PALPA_TESTS_FAULTS_SHORT_WORLD_H
#define PALPA_TESTS_FAULTS_SHORT_WORLD_H

#include "faults/shortage.h"
#include "scenarios/harness/trial.h"

#define PERSIST_IN(t, call)                                                                        \
    while (was_short(call, palpa_world_error((t)->world)))                                         \
    continue

// For a group of tests, whose worlds all use one engine.
int short_world_set_up(void **state);
int short_world_tear_down(void **state);

// With a table, and with its making left out of the shortage unless `from_the_start`.
trial *short_world_start(bool from_the_start);
// Fails if the world leaves anything of its own in the engine.
void short_world_finish(trial *t);
// As trial_add, but with a type.
palpa_body_id short_world_add(trial *t, palpa_motion_type type, palpa_shape *shape, vec3 position);
// Brief ways to pinch something, and to move the hand.
void short_world_pinch(trial *t, vec3 point, float gap);
void short_world_move(trial *t, vec3 by);

#endif
