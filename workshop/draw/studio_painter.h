// What to draw for the studio besides its bodies and clay: the tools' reach, and the mirror.
#ifndef PALPA_WORKSHOP_DRAW_STUDIO_PAINTER_H
#define PALPA_WORKSHOP_DRAW_STUDIO_PAINTER_H

#include "workshop/draw/drawing.h"
#include "workshop/model/snapshot.h"

// Starts zeroed.
typedef struct studio_painter {
    surface pointer, mirror, reaches[most_hands];
} studio_painter;

// Fails only for lack of memory.
bool studio_painter_paint(studio_painter *painter, const snapshot *now, drawing *drawing);
void studio_painter_free(studio_painter *painter);

#endif
