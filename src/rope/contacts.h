// Keeping whole links, and not only their ends, out of the bodies.
//
// Contacts are found before they happen. Whatever a link could reach in a substep gives it a plane
// to stay in front of, taken from where both are as the substep starts, so no speed skips one.
#ifndef PALPA_SRC_ROPE_CONTACTS_H
#define PALPA_SRC_ROPE_CONTACTS_H

#include "rope/rope.h"

void contacts_begin_step(palpa_rope *rope);
// Brings the contacts up to date with the moves. True if the last solution no longer stands.
bool contacts_update(palpa_rope *rope, bool may_release);
void contacts_add_springs(palpa_rope *rope);
void contacts_read_pushes(palpa_rope *rope);
// Gives the bodies their half of each push.
void contacts_end_substep(palpa_rope *rope);

#endif
