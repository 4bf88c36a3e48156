// Mechanisms as things to take. A hand on one also grips every mechanism that carries it, so a
// door's handle opens the door.
#ifndef PALPA_SRC_MECHANISM_GRIPS_H
#define PALPA_SRC_MECHANISM_GRIPS_H

#include "mechanism/mechanisms.h"

grab_source grips_source(mechanisms *mechanisms);

#endif
