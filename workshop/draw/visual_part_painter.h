// What to draw for bodies that are drawn as something other than their shape.
#ifndef PALPA_WORKSHOP_DRAW_VISUAL_PART_PAINTER_H
#define PALPA_WORKSHOP_DRAW_VISUAL_PART_PAINTER_H

#include "workshop/draw/drawing.h"
#include "workshop/model/snapshot.h"

typedef struct visual_part_surface {
    palpa_shape *shape; // retained, so that no other shape can take its address
    surface surface;
    uint64_t revision;
} visual_part_surface;

// Starts zeroed.
typedef struct visual_part_painter {
    visual_part_surface *visual_parts;
    size_t count, capacity;
} visual_part_painter;

// The snapshot's bodies are in the drawing, in order, from `first_body`; their visual parts take
// their places. A new surface takes the revision after `last_revision`. Fails only for lack of
// memory.
bool visual_part_painter_paint(visual_part_painter *painter, const snapshot *now, size_t first_body,
                               uint64_t *last_revision, drawing *drawing);
void visual_part_painter_free(visual_part_painter *painter);

#endif
