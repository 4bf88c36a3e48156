// When a button counts as pressed.
#ifndef PALPA_SRC_MECHANISM_BUTTONS_H
#define PALPA_SRC_MECHANISM_BUTTONS_H

#include "mechanism/mechanisms.h"
#include "mechanism/reports.h"

// By its value alone.
bool button_is_down(const mechanism *button);
// After a step: presses or unpresses it, with the hands taken into account.
void button_update(const mechanisms *mechanisms, mechanism *button, const body *moved,
                   event_place at);

#endif
