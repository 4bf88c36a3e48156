// Keeping links out of other links, of the same rope or of another.
//
// Like a contact with a body, a crossing is found before it happens, and is a stiff spring with
// friction. Both links are in one linear system, so a strand that is pinched under another is
// pressed by all of that one's tension, and a hitch holds.
#ifndef PALPA_SRC_ROPE_CROSSINGS_H
#define PALPA_SRC_ROPE_CROSSINGS_H

#include "rope/rope.h"

// Each of these takes the first rope of a group, which keeps the group's crossings.
palpa_result crossings_begin_step(palpa_rope *first, palpa_error *error);
// Brings the crossings up to date with the moves. True if the last solution no longer stands.
bool crossings_update(palpa_rope *first, bool is_new_substep, bool may_release);
// Adds the crossings' springs to the ropes' rows, and solves them all.
void crossings_solve(palpa_rope *first);
// Whether the solution leaves links well inside each other.
bool crossings_have_failed(const palpa_rope *first);
void crossings_end_substep(palpa_rope *first, bool is_kept);

#endif
