// A rope that has wound itself round a sticky mechanism keeps hold of it.
//
// Nothing steers the rope there, or helps it round: this only watches for the turn, and then knots
// the rope where it already lies.
#ifndef PALPA_SRC_RIGGING_CATCH_H
#define PALPA_SRC_RIGGING_CATCH_H

#include "mechanism/mechanisms.h"
#include "rigging/line.h"

// After the rope's step, with the bodies near it.
palpa_result catch_update(line *line, mechanisms *mechanisms, const body_list *near);
// Does nothing to a rope that has caught nothing.
void catch_let_go(line *line, mechanisms *mechanisms);

#endif
