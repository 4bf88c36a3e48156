// Random hands. They go for whatever a station has, and take, throw, swing, strike and press it,
// use the palm menu, and drop out of tracking.
#ifndef PALPA_TESTS_SOAK_RANDOM_HANDS_H
#define PALPA_TESTS_SOAK_RANDOM_HANDS_H

#include "support/testing.h"
#include "workshop/menu/menu.h"
#include "workshop/script/hand_script.h"

typedef struct errand {
    hand_script script; // in tracking space, with its times counted from `start`
    double start;
    bool is_untracked;
    bool is_at_menu;
} errand;

// Starts zeroed but for the first two.
typedef struct fidget {
    random_source random;
    local_player local_player;
    menu menu;
    const scene_station *station;
    errand errands[PALPA_SIDE_COUNT];
    int steps_a_sample, steps_taken;
} fidget;

// Teleports there, with whatever the hands hold.
void fidget_go_to(fidget *fidget, const scene_station *station);
// Before each of the stage's steps.
void fidget_step(fidget *fidget, const snapshot *now);
void fidget_free(fidget *fidget);

#endif
