// A scene on a stage with its engine, for tests.
#ifndef PALPA_TESTS_WORKSHOP_STAGE_FIXTURE_H
#define PALPA_TESTS_WORKSHOP_STAGE_FIXTURE_H

#include "io/scratch.h"
#include "workshop/stage/stage.h"

#include <palpa/engine.h>

enum {
    event_kind_room = 64
};

typedef struct theatre {
    scene scene;
    palpa_engine *engine;
    stage *stage;
    const snapshot *now;
    int event_counts[event_kind_room];
    palpa_event last_events[event_kind_room];
} theatre;

// The workshop, if `scene_text` is null.
void theatre_open(theatre *theatre, const char *scene_text);
void theatre_close(theatre *theatre);
void theatre_step(theatre *theatre);
void theatre_run_until(theatre *theatre, double time);
// These fail the test if there is no such body.
const snapshot_body *theatre_body(const theatre *theatre, const char *name);
vec3 theatre_position(const theatre *theatre, const char *name);
// Whether one of the scene's bodies moves by itself: on a path, or on a base that has one.
bool theatre_rides(const theatre *theatre, size_t body);
// That a 4 cm block lies at rest on another, and squarely enough to build on.
void assert_stacked(const theatre *theatre, const char *upper, const char *lower);

#endif
