// Keeping whole links, and not only their ends, out of the bodies.
//
// Contacts are found before they happen. Whatever a link could reach in a substep gives it a plane
// to stay in front of, taken from where both are as the substep starts, so no speed skips one.
#ifndef PALPA_SRC_ROPE_CONTACTS_H
#define PALPA_SRC_ROPE_CONTACTS_H

#include "rope/rope.h"

// Errors smaller than this are not worth solving again for.
static const float contact_tolerance_metres = 2e-5F;

// Friction is a sideways spring that is just stiff enough to give Coulomb's force at the last
// substep's slip. If that force can stop the slip, the slip shrinks and the spring stiffens.
static inline double contact_friction_stiffness(float friction, float newtons, float slip,
                                                float seconds)
{
    const float sticking_metres_a_second = 1e-4F;
    return friction * float_max(newtons, 0) * seconds * seconds /
           float_max(slip, sticking_metres_a_second * seconds);
}

void contacts_begin_step(palpa_rope *rope);
// Brings the contacts up to date with the moves. True if the last solution no longer stands.
bool contacts_update(palpa_rope *rope, bool may_release);
void contacts_add_springs(palpa_rope *rope);
void contacts_read_pushes(palpa_rope *rope);
// Gives the bodies their half of each push.
void contacts_end_substep(palpa_rope *rope);
void contacts_undo_substep(palpa_rope *rope);

#endif
