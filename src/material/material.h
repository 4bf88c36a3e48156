// A material's parts, for this module's files and for the world that steps one.
#ifndef PALPA_SRC_MATERIAL_MATERIAL_H
#define PALPA_SRC_MATERIAL_MATERIAL_H

#include "material/contact/encounters.h"
#include "material/solver/substeps.h"
#include "material/surface/parting.h"

struct palpa_material {
    palpa_hooks hooks;
    warnings warnings;
    thread_pool *thread_pool;
    const kernels *kernels;
    piece_list pieces;
    piece_list aside; // out of play, and only saved
    mesher mesher;
    parts parts;

    tools tools;
    actor *actors; // one for each piece, during a stride
    uint32_t actor_capacity;
    pairs pairs;
    contacts contacts;
    holds holds;
    encounters encounters;
    vec3 gravity;
    float shown_share; // of the last step
};

// One stretch of a step, in which contacts keep their places. Gives the seconds that it took.
palpa_result stride_take(palpa_material *material, float seconds_left, float shortest_seconds,
                         float *seconds, palpa_error *error);
// Checks that the calls share.
palpa_result material_read_lump(palpa_lump_desc *ours, const palpa_lump_desc *theirs,
                                palpa_error *error);
palpa_result material_check_spacing(float spacing, palpa_error *error);
palpa_result material_find_piece(const palpa_material *material, palpa_piece_id id, piece **found,
                                 palpa_error *error);
// Its first piece.
palpa_result material_find_lump(const palpa_material *material, palpa_lump_id lump, piece **found,
                                palpa_error *error);
// How many more particles it may have.
uint32_t material_room(const palpa_material *material);

// Not 0 if every piece is dormant and cold. While it then stays the same, steps would do nothing.
uint64_t material_rest_hash(const palpa_material *material, vec3 gravity,
                            const palpa_material_body *bodies, uint32_t body_count);
// Splits what has parted, and brings every surface up to date.
palpa_result material_publish(palpa_material *material, palpa_error *error);

#endif
