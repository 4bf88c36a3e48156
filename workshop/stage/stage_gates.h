// Gates: bodies that slide open while a mechanism is thrown, and shut when it is not.
#ifndef PALPA_WORKSHOP_STAGE_STAGE_GATES_H
#define PALPA_WORKSHOP_STAGE_STAGE_GATES_H

#include "workshop/stage/stage_mechanisms.h"

// Before each step.
void stage_gates_move(const stage_mechanisms *mechanisms, double seconds);
// Whether one of the scene's mechanisms is most of the way from 0 to a limit.
bool mechanism_is_thrown(const stage_mechanisms *mechanisms, size_t index);

#endif
