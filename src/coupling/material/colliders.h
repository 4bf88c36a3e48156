// Keeps a body in the engine for each piece, with its pose and a simplified copy of its surface.
//
// The body is for what only asks where things are: rays, ropes, blocks and the host's characters.
// Hands and rigid bodies meet the piece itself, in the material's substeps. An engine would take
// the body for immovable and unyielding, so nothing could dent, cut or shove the piece.
#ifndef PALPA_SRC_COUPLING_MATERIAL_COLLIDERS_H
#define PALPA_SRC_COUPLING_MATERIAL_COLLIDERS_H

#include "body/piece_body.h"
#include "material/surface/simplify.h"

typedef struct colliders {
    bodies *bodies;
    palpa_material *material;
    map id_by_piece; // in the bodies' pool of pieces
    simplifier simplifier;
    palpa_piece_id renewing; // the piece that the simplifier is part of the way through, or 0
    palpa_shape *renewed;    // its answer, which the engine gets in the step after
    double seconds;          // that have been stepped
} colliders;

void colliders_init(colliders *colliders, bodies *bodies, palpa_material *material);
void colliders_free(colliders *colliders);
// Null for a piece that has no body.
piece_body *colliders_find(const colliders *colliders, palpa_piece_id piece);

// Moves the pieces whose bodies have jumped with a player.
void colliders_follow_jumps(colliders *colliders);
// Between steps: catches up with pieces that were added, edited, placed or removed.
palpa_result colliders_update(colliders *colliders);
// Before the material's step: gives the pieces the impulses that their bodies have had.
void colliders_pass_on_impulses(colliders *colliders, float seconds);
// After it.
palpa_result colliders_end_step(colliders *colliders, float seconds);
// After the ropes' step: moves the pieces that they have pulled through the air.
void colliders_follow_ropes(colliders *colliders);

#endif
