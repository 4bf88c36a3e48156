// Rolling up. One link in each loop's length is drawn to the handle and laid level there, all the
// same way round. The rope between them is left to hang, and its stiffness makes the loops round.
#ifndef PALPA_SRC_ROPE_COIL_H
#define PALPA_SRC_ROPE_COIL_H

#include "rope/rope.h"

// The rope's stiffness while it is rolled, as in its desc.
static const float coil_stiffness_metres = 0.1F;

// These need a handle, and the step's movers. `down` is of unit length.
void coil_lay(palpa_rope *rope, vec3 down);
void coil_add_pulls(palpa_rope *rope, vec3 down);

#endif
