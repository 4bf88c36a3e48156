// One rope in a world, and what it is fixed to.
#ifndef PALPA_SRC_RIGGING_LINE_H
#define PALPA_SRC_RIGGING_LINE_H

#include "body/bodies.h"

#include <palpa/world_rope.h>

enum {
    most_tied_knots = 4,
    most_caught_knots = 2,
    most_held_knots = PALPA_MOST_TIES - most_tied_knots - most_caught_knots
};

typedef enum knot_kind {
    knot_tied,   // by the application
    knot_held,   // to a bead that a hand holds
    knot_caught, // round a sticky mechanism
} knot_kind;

// Zeroed, it is not in the engine.
typedef struct tether {
    palpa_handle handle;
    bool exists;
} tether;

typedef struct knot {
    knot_kind kind;
    float along; // metres from the rope's start
    palpa_body_id body;
    vec3 point;           // in the body's frame
    palpa_pose body_seen; // where the last step left the body
    tether to_next;
    tether to_snags[2]; // toward the start, and toward the tip
} knot;

// What the rope did to a body in the last step. The engine gets the impulses in the next one. It
// never gets the displacement, so the rope goes on seeing the body displaced, less each step.
typedef struct nudge {
    palpa_body_id body;
    vec3 impulse, angular_impulse;
    vec3 shift, turn;
} nudge;

typedef struct nudge_list {
    nudge *items;
    uint32_t count, capacity;
} nudge_list;

typedef struct line {
    palpa_rope_id id;
    palpa_rope *rope;
    palpa_rope_options options;
    palpa_rope_state state;
    vec3 *points_before, *shown_points;
    bool has_stepped;
    knot knots[PALPA_MOST_TIES]; // in order along the rope
    uint32_t knot_count;
    nudge_list nudges;

    palpa_body_id wound_on; // the sticky body that it last caught, until it has unwound
    bool is_caught;
    int limit_when_caught;
} line;

// Call line_free after a failure too.
palpa_result line_init(line *line, const palpa_rope_desc *desc, bodies *bodies);
void line_free(line *line, bodies *bodies);
void line_read_state(line *line);

vec3 line_point_at(const line *line, float along);
float line_radius_at(const line *line, float along);
palpa_bounds line_bounds(const line *line);
uint32_t line_knot_count(const line *line, knot_kind kind);

// `point` is in the world. A null `body` is the world.
palpa_result line_tie(line *line, bodies *bodies, knot_kind kind, float along, const body *body,
                      vec3 point);
void line_untie(line *line, bodies *bodies, knot_kind kind, palpa_body_id body);
void tether_drop(tether *tether, bodies *bodies);

#endif
