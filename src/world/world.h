// The world's parts, for this room's files alone.
#ifndef PALPA_SRC_WORLD_WORLD_H
#define PALPA_SRC_WORLD_WORLD_H

#include "body/impacts.h"
#include "hand/hands.h"
#include "mechanism/mechanisms.h"
#include "modelling/modelling.h"
#include "rigging/rigging.h"
#include "scaffold/site.h"
#include "world/clocks.h"
#include "world/pace.h"

#include <palpa/world.h>

typedef struct stopwatch {
    double (*now)(void *user); // may be null
    void *user;
    double last_lap;
    palpa_step_times times;
} stopwatch;

// Adds the time since the last lap to `seconds`, which is one of its times, or null to start anew.
void stopwatch_lap(stopwatch *stopwatch, double *seconds);

struct palpa_world {
    palpa_hooks hooks;
    palpa_error error;
    event_queue events;
    bodies bodies;
    impacts impacts;
    hands hands;
    mechanisms mechanisms;
    site site;
    rigging rigging;
    modelling modelling;
    body_list cast_bodies;

    double fixed_step_seconds;
    double time, step_seconds; // of the current or last step, on the timeline; at first 0 seconds
    uint64_t step_count;
    step_clock step_clock;
    sample_clock sample_clocks[PALPA_SIDE_COUNT];
    pace pace;
    bool is_in_step;
    stopwatch stopwatch;
    float shown_share; // of the last step
};

// The first check of every call that changes a world: there is one, and it is between steps.
palpa_result world_check_between_steps(palpa_world *world);
// A body that the application may act on; the hands' own are not among them.
palpa_result world_find_body(palpa_world *world, palpa_body_id id, body **found);

#endif
