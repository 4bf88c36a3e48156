// The small caps on a snapped block's corners.
#ifndef PALPA_WORKSHOP_NOTCHES_H
#define PALPA_WORKSHOP_NOTCHES_H

#include "io/snapshot.h"
#include "workshop/surface.h"

// Appends them for the body at `pose`, at a share of their full size. Fails only for lack of
// memory.
bool notches_add(surface *surface, const snapshot_body *body, palpa_pose pose, float share);

#endif
