// Winding numbers at a run of nearby points, for much less than summing each afresh. Away from the
// mesh's rim the number hardly changes, but by a whole turn at each face that the walk passes.
#ifndef PALPA_SRC_SHAPE_WINDING_WALK_H
#define PALPA_SRC_SHAPE_WINDING_WALK_H

#include "shape/winding.h"

// Zero it, then set `winding`.
typedef struct winding_walk {
    const winding *winding;
    vec3 start;         // where the number was last summed
    float rim_distance; // from there
    vec3 last;
    float turns; // at `last`, with its sign
    int step_count;
} winding_walk;

// Never negative, and on the right side of a half. `face_distance` is to the nearest face, or 0 if
// that is not known.
float winding_walk_to(winding_walk *walk, vec3 point, float face_distance);

#endif
