// The links' part in a substep's system: their points' masses, and their lengths.
#ifndef PALPA_SRC_ROPE_LINKS_H
#define PALPA_SRC_ROPE_LINKS_H

#include "rope/rope.h"

// Sets the stiffness of links, contacts and ties for the substep's length.
void links_begin_substep(palpa_rope *rope);
// Measures the links after the moves. True if they are as long as their tensions say.
bool links_measure(palpa_rope *rope);
// Starts the system afresh, for the links as last measured.
void links_fill_rows(palpa_rope *rope);
// After solving: takes the tensions, and corrects the moves.
void links_read_solution(palpa_rope *rope);
// Puts the links back as the substep found them.
void links_undo_substep(palpa_rope *rope);

#endif
