// Where a simulated hand puts what it holds when the pointer is under a roof, as on a shelf or in a
// fridge. It cannot come down there, so it goes in from the front.
#ifndef PALPA_KIT_SIMULATOR_BERTH_H
#define PALPA_KIT_SIMULATOR_BERTH_H

#include "common/puppet.h"
#include "kit/simulator/aim.h"

// A thing is slid in and out this far above its shelf.
static const float sliding_lift_metres = 0.008F;

// In the world.
typedef struct berth {
    palpa_pose pose;    // the puppet's, when the thing is just above its place
    palpa_vec3 outward; // level, toward the opening
    float depth;        // metres along that, to where the thing is clear of the roof
    bool is_home;       // it is where the thing was taken from
} berth;

// Where the hand's body was taken from.
typedef struct origin {
    palpa_body_id body;
    palpa_pose pose;
    palpa_vec3 seen;    // the point of it that was pointed at, in its frame
    palpa_vec3 outward; // in the puppet's frame: the way that it was drawn out, or zero
} origin;

// False unless the pointer is at such a place, and the hand and its body are low enough for it.
// `carrying` is how the puppet is turned. `origin` may be null.
bool berth_find(const aim *aim, const puppet *puppet, palpa_quat carrying, const origin *origin,
                berth *found);
// Moves it aside or forward to where nothing is in the way. False if there is no room near it.
bool berth_make_room(const aim *aim, const puppet *puppet, berth *berth);

#endif
