// Bodies that hold pieces. A stand, or else the earliest holder, carries the piece's frame, so that
// no shaking works it loose or bends it. The clay that it grips is bonded to that frame, and the
// rest hangs from there. Any other holder is bonded to the clay around it, and so can tear the
// piece.
#ifndef PALPA_SRC_MATERIAL_CONTACT_HOLDS_H
#define PALPA_SRC_MATERIAL_CONTACT_HOLDS_H

#include "material/contact/pairs.h"

typedef struct piece_hold {
    uint64_t key; // the holder's
    palpa_piece_id piece_id;
    bool is_stand;
    bool is_carrying;
    palpa_pose in_holder;    // of the piece's frame, while it is carried
    palpa_pose holder_after; // as the last stride ended

    float load_newtons;   // that its bonds have borne of late
    vec3 felt_gravity;    // in the piece's frame, when its weight last woke it
    float drooped_metres; // that its piece has flowed while it hung
    float play_share;     // of the holder's `hold_play`

    vec3 taken_shift, taken_turn; // of that play, between a holder and its bonds
    vec3 tracer;                  // in the piece's frame: the clay that was at the hold point
    bool has_tracer;
    float pressed_seconds; // for which other things have pushed hard on the piece
    bool is_pressing;      // the piece on something, on purpose

    // For one stride; the pair's actor is null if nothing is carried.
    collider *collider;
    pair carrying;
    uint32_t bonds;        // 1 + the index of their pair, or 0
    vec3 lag, angular_lag; // from where the piece is to where it should be
} piece_hold;

// Zero it, then set `hooks`.
typedef struct holds {
    const palpa_hooks *hooks;
    piece_hold *items;
    uint32_t count, capacity;
} holds;

// Finds the piece that each holder has. One that has jumped since the last step takes it along.
palpa_result holds_begin_step(holds *holds, tools *tools, const piece_list *pieces,
                              palpa_error *error);
// Counts the actor's holders, and adds their pairs.
palpa_result holds_add_pairs(holds *holds, pairs *pairs, actor *actor, const tools *tools,
                             vec3 gravity, palpa_error *error);
void holds_begin_stride(holds *holds, const tools *tools, float seconds);
// Adds one substep's forces to the movers.
void holds_carry(holds *holds, float seconds);
void holds_end_stride(holds *holds, const pairs *pairs, vec3 gravity, float seconds);
// Carries each piece from wherever it now is.
void holds_take_afresh(holds *holds);
// Keeps the holds on a piece that has been joined into another.
void holds_pass_on(holds *holds, const piece *from, const piece *to);
// For a piece that is about to jump with its holders. A stand keeps its grip, and any other holder
// takes the piece anew.
void holds_jump(holds *holds, const piece *piece, palpa_pose jump);

#endif
