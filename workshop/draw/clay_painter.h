// What to draw for clay, metal and wood.
#ifndef PALPA_WORKSHOP_DRAW_CLAY_PAINTER_H
#define PALPA_WORKSHOP_DRAW_CLAY_PAINTER_H

#include "workshop/draw/drawing.h"
#include "workshop/model/snapshot.h"

typedef struct clay_surface {
    surface surface;
    uint64_t version, revision;
} clay_surface;

// Starts zeroed.
typedef struct clay_painter {
    clay_surface *pieces;
    size_t count, capacity;
} clay_painter;

// A surface that has changed takes the revision after `last_revision`. Fails only for lack of
// memory.
bool clay_painter_paint(clay_painter *painter, const snapshot *now, uint64_t *last_revision,
                        drawing *drawing);
void clay_painter_free(clay_painter *painter);

#endif
