// How hands move a mechanism: by holding it, or by pushing it with any bone.
//
// To the engine its body is immovable, so it has to get out of a hand's way by itself. Before the
// engine steps, it moves as far as the hand is about to push it; afterwards it takes back whatever
// the solid hand did not follow. A hand that something else has stopped therefore moves nothing.
#ifndef PALPA_SRC_MECHANISM_HANDLING_H
#define PALPA_SRC_MECHANISM_HANDLING_H

#include "interaction/interaction.h"
#include "mechanism/mechanism.h"

// Before the engine steps: moves the value on. The base will end the step at `base_after`.
void handling_advance(mechanism *mechanism, const body *moved, palpa_pose base_after,
                      const interaction *interaction);
// After the hands have settled.
void handling_take_back(mechanism *mechanism, const body *moved, const interaction *interaction);

// Whether a tracked hand would keep the body from coming back to `value`.
bool handling_is_leant_on(const mechanism *mechanism, const body *moved,
                          const interaction *interaction, float value);

#endif
