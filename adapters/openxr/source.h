// Chooses between a hand's joints and its controller, when a runtime may fake either from the
// other.
#ifndef PALPA_ADAPTERS_OPENXR_SOURCE_H
#define PALPA_ADAPTERS_OPENXR_SOURCE_H

#include "controllers.h"

// What the runtime says that the joints are made from.
typedef enum joint_origin {
    joints_unknown,
    joints_of_bare_hand,
    joints_of_controller,
} joint_origin;

// One frame's readings for one hand.
typedef struct source_offer {
    XrTime time;
    bool can_track_hands;
    const palpa_hand_sample *joints;
    joint_origin origin;
    const controller_reading *controller;
} source_offer;

// Starts zeroed.
typedef struct source_choice {
    XrTime hand_seen_at;    // 0 if a bare hand has never been the source
    bool trusts_controller; // it has been worked since then
    bool was_worked;
} source_choice;

palpa_openxr_source source_choose(source_choice *choice, const source_offer *offer);

#endif
