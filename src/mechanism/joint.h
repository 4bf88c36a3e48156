// A mechanism's joint in the engine: the forces that it is set to, and reading the value back.
//
// The engine's joint lets the body feel contacts, weights and its base. But no engine's holds a
// light lever within 0.1 mm under a ram, so after each step the body is put back on its coordinate.
#ifndef PALPA_SRC_MECHANISM_JOINT_H
#define PALPA_SRC_MECHANISM_JOINT_H

#include "body/bodies.h"
#include "mechanism/mechanism.h"

// In the next step.
float joint_friction(const mechanism *mechanism);

// In each of these, a null `base` is the world.

// Sets the joint for a step, and adds it to the engine if it is not there.
palpa_result joint_set(mechanism *mechanism, bodies *bodies, body *moved, const body *base,
                       float seconds);
void joint_remove(mechanism *mechanism, bodies *bodies);
// Takes the value and the speed from the body. `expected` must be within half a turn.
void joint_read(mechanism *mechanism, const body *moved, const body *base, float expected);
// Whether the body is further from where its value puts it than anyone could see.
bool joint_has_strayed(const mechanism *mechanism, const body *moved);
// Puts a body that has strayed in a step back, so that it is still shown moving.
void joint_correct(const mechanism *mechanism, bodies *bodies, body *moved, const body *base);
// Changes what a step came to, once the engine has been read.
void joint_move(mechanism *mechanism, bodies *bodies, body *moved, float value, float speed);
// Puts the body where its value says, moving as its speed and its base say.
void joint_place(const mechanism *mechanism, bodies *bodies, body *moved, const body *base);

#endif
