// Draws a drawing, for a headset, the window and pictures alike. Every call needs the same OpenGL
// 4.3 or OpenGL ES 3.1 context to be current.
#ifndef PALPA_APP_RENDER_RENDERER_H
#define PALPA_APP_RENDER_RENDERER_H

#include "app/render/matrices.h"
#include "app/render/warm_up.h"
#include "io/media/picture.h"
#include "workshop/draw/drawing.h"

typedef struct renderer renderer;

typedef struct eye_view {
    palpa_pose pose; // in the world
    view_angles angles;
    unsigned texture; // to draw into
    int width, height;
} eye_view;

// Builds no shader until one is needed. Null if it fails.
renderer *renderer_create(palpa_error *error);
void renderer_destroy(renderer *renderer);
// The work of drawing each logged pipeline once, off screen.
warm_up renderer_warm_up(renderer *renderer, double budget_seconds);
// Writes what was compiled and when, as JSON.
void renderer_report_shaders(const renderer *renderer, output_file *file);

// The picture is valid until the next call.
bool renderer_draw_picture(renderer *renderer, const drawing *drawing, int width, int height,
                           picture *drawn, palpa_error *error);
// With a `sharpness` under 1, all but the words is drawn that much smaller and then stretched.
bool renderer_draw_window(renderer *renderer, const drawing *drawing, int width, int height,
                          float sharpness, palpa_error *error);
// The eyes share their shadows, which are centred on the camera's target. Captions, hints and
// readings are left out.
bool renderer_draw_eyes(renderer *renderer, const drawing *drawing, const eye_view *eyes,
                        size_t count, palpa_error *error);
// Shows the middle of the last eye in the window, under the drawing's words.
void renderer_mirror(renderer *renderer, const drawing *drawing, int width, int height);

#endif
