// Where a pointer means a simulated hand to be.
#ifndef PALPA_KIT_SIMULATOR_AIM_H
#define PALPA_KIT_SIMULATOR_AIM_H

#include "kit/simulator/view.h"

// Under a roof that is lower than this, the hand comes in from the front, and not from above.
static const float tallest_opening_metres = 0.6F;

// What the hand knows when it aims.
typedef struct aim {
    const view *view;
    const palpa_hand_state *hand;
    const seen_body *held; // may be null
    const palpa_pointer *pointer;
    palpa_vec3 acting_point;       // the solid hand's, which may lag behind the puppet's
    const palpa_piece_state *load; // metal or wood in the hand; may be null
} aim;

// A place to hover.
typedef struct perch {
    palpa_vec3 seen; // on the pointer's line of sight
    palpa_vec3 hand;
} perch;

// What is under the pointer, other than what the hand holds.
sighting aim_sighting(const aim *aim);
// Above what is under the pointer, and high enough to clear it.
perch aim_hover(const aim *aim);
// Where the hand is when the user sets its depth. It moves level from where it last hovered and
// dodges nothing, so that it can poke and push.
palpa_vec3 aim_unaided(const palpa_pointer *pointer, const perch *last);
// Whether the hand holds something that can only move along a line.
bool aim_is_on_track(const aim *aim);
// The point nearest to the pointer's line of sight, on that track through `point`.
palpa_vec3 aim_along_track(const aim *aim, palpa_vec3 point);
// The least height at which the hand, and what it holds, clears the bodies around `point`.
float aim_clear_height(const aim *aim, palpa_vec3 point);
// How far what the hand holds is above the surface beneath it; infinite over nothing.
float aim_drop(const aim *aim);

#endif
