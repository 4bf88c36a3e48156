// A rope drawn as a smooth, tapered, plaited tube.
//
// The tube follows a spline through the rope's points. Its skin is lozenges, each a strand passing
// over another, and they shrink with the radius as a real plait's do.
#ifndef PALPA_WORKSHOP_BRAID_H
#define PALPA_WORKSHOP_BRAID_H

#include "io/snapshot.h"
#include "workshop/drawing.h"

// Starts zeroed.
typedef struct braid {
    surface strands[2]; // those that wind each way
    struct braid_ring *rings;
    size_t ring_count, ring_capacity;
    palpa_vec3 first_side; // kept from frame to frame, so that the pattern does not spin
} braid;

// Adds the rope as shown at the display time. Fails only for lack of memory.
bool braid_draw(braid *braid, const snapshot_rope *rope, drawing *drawing);
void braid_free(braid *braid);

#endif
