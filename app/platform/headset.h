// An OpenXR runtime: its session's life, and its frames.
#ifndef PALPA_APP_PLATFORM_HEADSET_H
#define PALPA_APP_PLATFORM_HEADSET_H

#include "app/render/renderer.h"

#include <palpa/openxr.h>

#include <stdio.h>

typedef struct headset headset;

typedef enum headset_phase {
    headset_waiting, // for the person to put it on, or for the session to wind down
    headset_running, // it wants frames
    headset_ended,   // at its wish or ours
} headset_phase;

// Poses are in tracking space, whose origin is on the floor.
typedef struct headset_frame {
    double seconds;    // since the last frame's display time
    bool is_focused;   // otherwise the system has the person's hands
    bool is_recentred; // since the last frame that was visible
    bool is_visible;   // otherwise the head and the eyes mean nothing
    palpa_pose head;
    eye_view eyes[PALPA_SIDE_COUNT];
} headset_frame;

// Any failure after the start means that the runtime is lost: close it.

// Null, with the reason in a few words, if there is no runtime or it has no headset. What it
// learns of them, even then, is written to `report` unless that is null.
headset *headset_find(FILE *report, palpa_error *error);
// Starts a session on the OpenGL context that is current.
bool headset_start(headset *headset, palpa_error *error);
void headset_close(headset *headset);
const char *headset_name(const headset *headset);

// Takes the runtime's events.
bool headset_poll(headset *headset, headset_phase *phase, palpa_error *error);
// Polling then leads to headset_ended.
void headset_ask_to_end(headset *headset);

// While it is running: waits for the time to begin, and if the frame is visible gets its textures.
bool headset_begin_frame(headset *headset, headset_frame *frame, palpa_error *error);
// Updates the hands, for the frame's display time, which is `seconds` on the world's clock.
bool headset_read_hands(headset *headset, double seconds, palpa_error *error);
palpa_openxr *headset_hands(const headset *headset);
bool headset_end_frame(headset *headset, const headset_frame *frame, palpa_error *error);

#endif
