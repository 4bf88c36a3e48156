// What holds places on the rope to places on bodies: its ties, and its coil.
#ifndef PALPA_SRC_ROPE_PULLS_H
#define PALPA_SRC_ROPE_PULLS_H

#include "rope/rope.h"

// Finds each tie's body among the movers.
palpa_result pulls_find_movers(palpa_rope *rope, palpa_error *error);
// Lists the substep's pulls, starting with the ties'.
void pulls_begin_substep(palpa_rope *rope);
// Draws a place toward `offset` from a point of a body. The offset does not turn with the body, so
// the body feels the pull at the point itself; otherwise it would be turned without end.
void pulls_add(palpa_rope *rope, rope_place place, uint32_t mover, vec3 point, vec3 offset,
               float share_of_way, float most_newtons);
void pulls_add_springs(palpa_rope *rope);
void pulls_read_pushes(palpa_rope *rope);
// Gives the bodies their half of each pull.
void pulls_end_substep(palpa_rope *rope);

#endif
