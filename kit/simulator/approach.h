// How a simulated hand comes at a thing that it cannot simply pinch from above: a mechanism, a
// body with grips, a rung, or a thing on a shelf.
#ifndef PALPA_KIT_SIMULATOR_APPROACH_H
#define PALPA_KIT_SIMULATOR_APPROACH_H

#include "common/puppet.h"
#include "kit/simulator/aim.h"

// In the body's frame.
typedef struct approach {
    palpa_body_id body;
    palpa_pose frame;       // where the body was when this was planned
    palpa_pose pose;        // the puppet's, as it acts
    palpa_vec3 outward;     // the way that it comes from
    palpa_vec3 seen;        // the point that was pointed at
    puppet_gesture gesture; // a pinch, a fist, or a finger that presses
    float width;            // of a loose thing that it draws out from among others; otherwise 0
    float depth;            // metres under a roof, of a thing that it has put there; otherwise 0
} approach;

// False if the thing that is seen needs none. `usual` is how the puppet would be turned otherwise.
bool approach_plan(const aim *aim, const sighting *seen, palpa_quat usual, approach *plan);

#endif
