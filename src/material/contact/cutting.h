// Keeping particles out of tools that are too fine for the cells, and parting clay with blades.
//
// Particles near a blade remember which side of it they were on, and the surface always runs
// between the two sides. So a cut holds however thin the blade, and whatever its angle to the grid.
#ifndef PALPA_SRC_MATERIAL_CONTACT_CUTTING_H
#define PALPA_SRC_MATERIAL_CONTACT_CUTTING_H

#include "material/contact/pairs.h"

// Decides which of an actor's pairs, if any, is its blade.
void cutting_choose(pairs *pairs, const actor *actor, float seconds);
// The pair's crossing must be that of the stride's end.
void cutting_press_brick(const pair *pair, brick *brick);
void cutting_forget(piece *piece);

#endif
