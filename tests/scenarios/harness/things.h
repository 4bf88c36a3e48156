// One thing of each kind that a world can hold, set up to strike from above or to be struck.
//
// These are not mirrored, so use them only in a right-handed trial.
#ifndef PALPA_TESTS_SCENARIOS_THINGS_H
#define PALPA_TESTS_SCENARIOS_THINGS_H

#include "scenarios/harness/outlines.h"

static const float thing_gravity = 9.81F;

typedef enum thing_kind {
    thing_hand,
    thing_tool, // a bat in a fist
    thing_body,
    thing_mesh,      // a loose trough
    thing_mechanism, // a lever or a slider
    thing_block,     // snapped, in a scaffold that meets loose bodies; it cannot strike
    thing_rope,
    thing_clay,
    thing_metal,
    thing_wood,
    thing_kind_count
} thing_kind;

typedef struct thing {
    thing_kind kind;
    int hand;
    palpa_body_id body;
    outline_box boxes[most_outline_boxes]; // in the body's frame
    int box_count;
    vec3 core; // in the body's frame
    palpa_rope_id rope;
    palpa_lump_id lump;
    float lump_side;
    float pushed_joules; // that a push will give it in the coming step
} thing;

typedef struct thing_state {
    vec3 core; // the middle of the part that strikes, or is struck
    float mass;
    float joules; // kinetic and potential; 0 for a hand or a tool
} thing_state;

const char *thing_name(thing_kind kind);
// Whether a person moves it, and can do work on what it meets.
bool thing_is_powered(thing_kind kind);

// At rest along the X of `place`, with its top near there. What needs a stand is given one.
thing thing_add_target(trial *t, thing_kind kind, palpa_pose place);
// Along the X of `place`, and far enough above `target` to meet it at `speed`. A powered thing
// waits for the main hand's cue to move, and any other is on its way. Sets how far it has to go.
thing thing_add_striker(trial *t, thing_kind kind, palpa_pose place, const outline *target,
                        float speed, float *clearance);

thing_state thing_measure(trial *t, const thing *thing, outline *outline);

#endif
