// Where a substep would take each point if nothing held it: gravity, drag and bending.
#ifndef PALPA_SRC_ROPE_FLIGHT_H
#define PALPA_SRC_ROPE_FLIGHT_H

#include "rope/rope.h"

// Writes the free moves, and starts the moves as those.
void flight_predict(palpa_rope *rope, vec3 gravity);

#endif
