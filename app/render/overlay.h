// A drawing's words: its signs in the world, and its caption, hints and readings on the picture.
// Letters outside ASCII show as "?".
#ifndef PALPA_APP_RENDER_OVERLAY_H
#define PALPA_APP_RENDER_OVERLAY_H

#include "app/render/matrices.h"
#include "app/render/pipeline_cache.h"
#include "workshop/draw/drawing.h"

typedef struct overlay overlay;

// Null if memory runs out.
overlay *overlay_create(pipeline_cache *pipeline_cache);
void overlay_destroy(overlay *overlay);
// These draw into the current framebuffer. For the second, it has this size.
void overlay_draw_signs(overlay *overlay, const drawing *drawing, palpa_vec3 eye,
                        const matrix *view);
void overlay_draw(overlay *overlay, const drawing *drawing, int width, int height);
// Draws a word, in a square framebuffer.
void overlay_rehearse(overlay *overlay, render_state state, int pixels);

#endif
