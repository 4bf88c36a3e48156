// What to draw for bodies that are drawn as something other than their shape.
#ifndef PALPA_WORKSHOP_TRIM_PAINTER_H
#define PALPA_WORKSHOP_TRIM_PAINTER_H

#include "io/snapshot.h"
#include "workshop/drawing.h"

typedef struct trim_surface {
    palpa_shape *shape; // retained, so that no other shape can take its address
    surface surface;
    uint64_t revision;
} trim_surface;

// Starts zeroed.
typedef struct trim_painter {
    trim_surface *trims;
    size_t count, capacity;
} trim_painter;

// The snapshot's bodies are in the drawing, in order, from `first_body`; their trims take their
// places. A new surface takes the revision after `last_revision`. Fails only for lack of memory.
bool trim_painter_paint(trim_painter *painter, const snapshot *now, size_t first_body,
                        uint64_t *last_revision, drawing *drawing);
void trim_painter_free(trim_painter *painter);

#endif
