// A rope that has wound itself round a sticky mechanism keeps hold of it.
//
// Nothing steers the rope there, or helps it round: this only watches for the turn, and then knots
// the rope where it already lies.
#ifndef PALPA_SRC_COUPLING_ROPE_CATCH_H
#define PALPA_SRC_COUPLING_ROPE_CATCH_H

#include "coupling/rope/coupled_rope.h"
#include "mechanism/mechanisms.h"

// After the rope's step, with the bodies near it.
palpa_result catch_update(coupled_rope *coupled, mechanisms *mechanisms, const body_list *near);
// Does nothing to a rope that has caught nothing.
void catch_let_go(coupled_rope *coupled, mechanisms *mechanisms);

#endif
