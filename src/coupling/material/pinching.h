// A pinch that works clay gives way to it, as a real one would by feel.
//
// A thin wall yields to a fraction of a newton, so the finger that met it first would push it
// through, and every tremor would wear it thinner. So the hand is centred on the wall, and stays
// there while it squeezes. It grips the clay only once the player tugs or twists.
#ifndef PALPA_SRC_COUPLING_MATERIAL_PINCHING_H
#define PALPA_SRC_COUPLING_MATERIAL_PINCHING_H

#include "hand/view.h"
#include "material/storage/piece.h"

// Zero it to start.
typedef struct pinching {
    bool is_squeezing; // it has closed on the piece, and does not grip it
    vec3 centred;      // how far off its target the hand is, only to be centred
    quat in_piece;     // the wrist, as the pinch closed
} pinching;

// After the engine's step, and before the material's. True once the player tugs or twists.
bool pinching_give_way(pinching *pinching, hand *hand, bodies *bodies, const piece *piece);

#endif
