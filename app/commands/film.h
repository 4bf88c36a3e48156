// Pictures and a video of a stage, drawn with no window.
#ifndef PALPA_APP_COMMANDS_FILM_H
#define PALPA_APP_COMMANDS_FILM_H

#include "io/file/output_file.h"
#include "workshop/menu/menu.h"

typedef struct film film;

typedef struct film_desc {
    const char *video_path;   // null for none
    int width, height;        // of everything; 0 for the usual sizes
    double rate;              // the stage's steps a second
    double frame_rate;        // of the video; 0 for the usual
    bool warms_up;            // as a live scene does, though nobody is waiting for a frame
    const char *shaders_path; // for renderer_report_shaders; null for none
} film_desc;

// What a frame shows besides the stage.
typedef struct film_view {
    scene_camera camera;
    const char *caption; // may be null
    const menu *menu;
    const local_player *local_player;
} film_view;

// Starts the graphics. Null if it fails.
film *film_open(const film_desc *desc, palpa_error *error);
// Call it after each step: every few, it adds a frame to the video.
bool film_follow(film *film, stage *stage, film_view view, palpa_error *error);
// Writes the stage as it is to an open file, as PNG.
bool film_picture(film *film, stage *stage, film_view view, output_file *file, palpa_error *error);
// Ends the video on the stage as it is, and puts it in place.
bool film_finish(film *film, stage *stage, film_view view, palpa_error *error);
// Abandons a video that was not finished. `film` may be null.
void film_close(film *film);

#endif
