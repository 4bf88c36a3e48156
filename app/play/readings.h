// How long each stage of a frame takes, as a table for the overlay.
#ifndef PALPA_APP_PLAY_READINGS_H
#define PALPA_APP_PLAY_READINGS_H

#include "workshop/draw/drawing.h"

#include <palpa/world.h>

typedef enum reading {
    reading_hands,
    reading_mechanisms,
    reading_engine,
    reading_ropes,
    reading_clay,
    reading_sound,
    reading_meshes,
    reading_drawing,
    reading_frame,
    reading_count,
} reading;

// Starts zeroed.
typedef struct readings {
    double frame[reading_count], sum[reading_count], worst[reading_count]; // seconds
    int frame_count;
    char texts[reading_count][32];
    drawing_hint rows[1 + reading_count];
    size_t row_count; // 0 until the first have been gathered
} readings;

void readings_add(readings *readings, reading which, double seconds);
void readings_add_step(readings *readings, const palpa_step_times *times);
// Twice a second, this rewrites the rows.
void readings_end_frame(readings *readings, double frame_seconds);
// As signs that hang from a pose, for a headset. Fails only for lack of memory.
bool readings_draw_signs(const readings *readings, palpa_pose top, float scale, drawing *drawing);

#endif
