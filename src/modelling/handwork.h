// One hand in the clay: its bones as tools, the resistance that it feels, and the piece it holds.
//
// To hold clay, the hand holds a bead: a small body that touches nothing, and lasts as long as the
// hold. Grabs, throws, lost tracking and teleports then work as they do for any body.
#ifndef PALPA_SRC_MODELLING_HANDWORK_H
#define PALPA_SRC_MODELLING_HANDWORK_H

#include "hand/hands.h"

#include <palpa/material.h>

enum {
    handwork_body_count = 1 + solid_part_count // the wrist, which has the mass, and the bones
};

// Zero it to start.
typedef struct handwork {
    uint32_t number; // 1 + the index of its wrist among the bodies seen, or 0 if it is far away
    // While clay holds it back: how it really moved at the end of the last step, and how much of
    // that the clay added.
    vec3 velocity, angular_velocity, added_velocity, added_angular_velocity;
    palpa_body_id bead;
    float recent_span; // metres from the thumb to the nearest fingertip, of late
} handwork;

// Appends its bodies, if it is near any clay.
void handwork_see(handwork *work, hands *hands, palpa_side side, const palpa_material *material,
                  palpa_material_body *seen, uint32_t *count);
// Moves the hand, and what it holds, to where the clay let it go.
void handwork_answer(handwork *work, hands *hands, palpa_side side, const palpa_material_body *seen,
                     uint32_t count);
// Takes the clay that an empty hand is closing on.
palpa_result handwork_offer(handwork *work, hands *hands, palpa_side side,
                            palpa_material *material);
// If the hand has let its bead go, gives the piece the bead's motion.
void handwork_let_go(handwork *work, hands *hands, palpa_side side, palpa_material *material);

#endif
