// What to draw for heat: flames on coals, sparks from a blow, steam from a quench, and their light.
#ifndef PALPA_WORKSHOP_DRAW_FIRE_PAINTER_H
#define PALPA_WORKSHOP_DRAW_FIRE_PAINTER_H

#include "workshop/draw/drawing.h"
#include "workshop/model/snapshot.h"

// Starts zeroed.
typedef struct fire_painter {
    surface flames, sparks, steam;
} fire_painter;

// Fails only for lack of memory.
bool fire_painter_paint(fire_painter *painter, const snapshot *now, drawing *drawing);
void fire_painter_free(fire_painter *painter);

#endif
