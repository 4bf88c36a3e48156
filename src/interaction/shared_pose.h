// The one pose that the hands on a body agree on.
//
// It is centred between them. It lies along the line through them, and rolls about that line to
// follow any that are off it; their wrists decide what their places leave open. Each hand then aims
// for its own grip on that pose, so they never pull on each other.
#ifndef PALPA_SRC_INTERACTION_SHARED_POSE_H
#define PALPA_SRC_INTERACTION_SHARED_POSE_H

#include "interaction/carry.h"

// The middle of the grips, in the body's frame.
vec3 shared_anchor(const bearer *bearers, uint32_t count);
// At the start of the step, or at its end.
palpa_pose shared_pose(const bearer *bearers, uint32_t count, bool is_after);

#endif
