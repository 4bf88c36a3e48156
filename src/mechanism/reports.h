// A mechanism's events: presses, detents and stops.
#ifndef PALPA_SRC_MECHANISM_REPORTS_H
#define PALPA_SRC_MECHANISM_REPORTS_H

#include "mechanism/mechanism.h"

// Where events go, which may be nowhere, and the point in the world that they give.
typedef struct event_place {
    event_queue *events;
    vec3 point;
} event_place;

void report_event(const mechanism *mechanism, palpa_event_kind kind, float value, event_place at);
// Notes the detent and the stop that the value has reached.
void report_position(mechanism *mechanism, event_place at);
void report_pressed(mechanism *mechanism, bool is_pressed, event_place at);

#endif
