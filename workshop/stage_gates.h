// Gates: bodies that slide open while a mechanism is thrown, and shut when it is not.
#ifndef PALPA_WORKSHOP_STAGE_GATES_H
#define PALPA_WORKSHOP_STAGE_GATES_H

#include "workshop/stage_mechanisms.h"

// Before each step.
void stage_gates_move(const stage_mechanisms *mechanisms, double seconds);

#endif
