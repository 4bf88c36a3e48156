// Taking a kinematic body to a pose by its velocity, so that what it meets feels it move.
#ifndef PALPA_SRC_BODY_KINEMATIC_H
#define PALPA_SRC_BODY_KINEMATIC_H

#include "body/bodies.h"

// Gives it the velocity that takes it to `pose` in `seconds`.
void kinematic_move(bodies *bodies, body *body, palpa_pose pose, float seconds);
// After a step: puts it at `pose` if it ended elsewhere, and still shows it moving there.
void kinematic_correct(bodies *bodies, body *body, palpa_pose pose);

// These three serve for any body.
bool kinematic_is_at(const body *body, palpa_pose pose);
bool kinematic_has_velocity(const body *body);
// Where its present velocity will take it.
palpa_pose kinematic_foresee(const body *body, float seconds);

#endif
