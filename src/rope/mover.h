// A body as the rope sees it during one step: on its given path, plus what the rope does to it.
#ifndef PALPA_SRC_ROPE_MOVER_H
#define PALPA_SRC_ROPE_MOVER_H

#include "base/error.h"
#include "rope/chain.h"

#include <palpa/rope.h>

typedef struct mover {
    palpa_rope_body body; // `moved_to` is its pose as the substep starts
    vec3 centre, velocity, spin;
    vec3 inverse_inertia;
    float reach;         // metres from its centre to its farthest point
    palpa_bounds bounds; // of its shape, in the world
    bool is_concave;
    // Each spring on it is solved as if alone, so each may count on only a share of its mass.
    uint32_t spring_count;
    float borne; // newton seconds that its floor has taken in this substep
} mover;

palpa_result mover_start(mover *mover, const palpa_rope_body *body, float seconds,
                         palpa_error *error);
// The fastest that any of its points moves.
float mover_speed(const mover *mover);
// How far one of its points is about to move.
vec3 mover_travel_at(const mover *mover, vec3 point, float seconds);
// How far a point gives for each kilogram metre of one spring's push.
symmetric3 mover_give_at(const mover *mover, vec3 point);
void mover_push(mover *mover, vec3 point, vec3 impulse);
// Whether its floor bears a contact that has this outward normal.
bool mover_is_backed(const mover *mover, vec3 normal);
// Adds up an impulse that the floor bears, and which moves nothing.
void mover_push_on_floor(mover *mover, vec3 point, vec3 impulse);
void mover_advance(mover *mover, float seconds);

#endif
