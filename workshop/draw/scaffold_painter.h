// Draws scaffolds, their menu, and the cues on blocks: ghosts, glow and notches.
#ifndef PALPA_WORKSHOP_DRAW_SCAFFOLD_PAINTER_H
#define PALPA_WORKSHOP_DRAW_SCAFFOLD_PAINTER_H

#include "workshop/draw/drawing.h"
#include "workshop/model/snapshot.h"

// Zero it to start. There is one surface for each colour, in the world's frame.
typedef struct scaffold_painter {
    surface parts[PALPA_SCAFFOLD_PART_COUNT];
    surface plinths, guides, refusals, notches;
} scaffold_painter;

// The drawing's items from `first_body` on must be the snapshot's bodies, in its order. Fails only
// for lack of memory.
bool scaffold_painter_paint(scaffold_painter *painter, const snapshot *snapshot, size_t first_body,
                            drawing *drawing);
void scaffold_painter_free(scaffold_painter *painter);

#endif
