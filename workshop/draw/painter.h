// Turns snapshots into drawings, and keeps the surfaces that those point to.
#ifndef PALPA_WORKSHOP_DRAW_PAINTER_H
#define PALPA_WORKSHOP_DRAW_PAINTER_H

#include "workshop/draw/drawing.h"
#include "workshop/model/snapshot.h"

typedef struct painter painter;

// Null if memory runs out.
painter *painter_create(void);
void painter_destroy(painter *painter);
// Does the slow work that the first hand to appear would otherwise wait for. Fails only for lack
// of memory.
bool painter_prepare(painter *painter);
// Adds the bodies and hands, as shown at the display time to the drawing's camera. What an earlier
// call added is no longer valid. Fails only for lack of memory.
bool painter_paint(painter *painter, const snapshot *snapshot, drawing *drawing);

#endif
