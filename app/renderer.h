// Draws a drawing, for the window and for pictures alike. Every call needs the same OpenGL 4.3 or
// OpenGL ES 3.1 context to be current.
#ifndef PALPA_APP_RENDERER_H
#define PALPA_APP_RENDERER_H

#include "io/picture.h"
#include "workshop/drawing.h"

typedef struct renderer renderer;

// Null if it fails.
renderer *renderer_create(palpa_error *error);
void renderer_destroy(renderer *renderer);

// The picture is valid until the next call.
bool renderer_draw_picture(renderer *renderer, const drawing *drawing, int width, int height,
                           picture *drawn, palpa_error *error);
// With a `sharpness` under 1, all but the words is drawn that much smaller and then stretched.
bool renderer_draw_window(renderer *renderer, const drawing *drawing, int width, int height,
                          float sharpness, palpa_error *error);

#endif
