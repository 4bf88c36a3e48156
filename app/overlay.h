// A drawing's words: its caption and its hints.
#ifndef PALPA_APP_OVERLAY_H
#define PALPA_APP_OVERLAY_H

#include "workshop/drawing.h"

typedef struct overlay overlay;

// Null if it fails.
overlay *overlay_create(palpa_error *error);
void overlay_destroy(overlay *overlay);
// Draws over the current framebuffer, which has this size. Letters outside ASCII show as "?".
void overlay_draw(overlay *overlay, const drawing *drawing, int width, int height);

#endif
