// Setting the drives that move the hands, and what they hold, for one step.
//
// A held body has a drive of its own, at the grip, and shares the hand's strength. The link
// between the two then carries nothing in free motion, so a 20 kg plank and a 10 g die are as
// easy for the engine's solver as the bare hand.
#ifndef PALPA_SRC_INTERACTION_CARRY_H
#define PALPA_SRC_INTERACTION_CARRY_H

#include "body/drive.h"
#include "hand/view.h"

// One of the hands that move as one in a step. The caller sets `hand`.
typedef struct bearer {
    hand *hand;
    body *own;
    vec3 gripped; // the point of the held body that it has hold of, or is bringing to itself
    palpa_port_drive setting;
} bearer;

// For one hand, or for all that hold the same body, in the order that they took it.
palpa_result carry(bearer *bearers, uint32_t count, const hand_context *context);

#endif
