// Taking a kinematic body to a pose by its velocity, so that what it meets feels it move.
#ifndef PALPA_SRC_BODY_KINEMATIC_H
#define PALPA_SRC_BODY_KINEMATIC_H

#include "body/bodies.h"

// Gives it the velocity that takes it to `pose` in `seconds`.
void kinematic_move(bodies *bodies, body *body, palpa_pose pose, float seconds);

// These two serve for any body.
bool kinematic_has_velocity(const body *body);
// Where its present velocity will take it.
palpa_pose kinematic_foresee(const body *body, float seconds);

#endif
