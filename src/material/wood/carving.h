// What an edge does to the wood that has given way to it.
//
// Near the surface it takes off all that is above it, which becomes a shaving. Deeper, it leaves a
// slot, unless it opens a crack. Whatever slots and cracks set free is a chip.
#ifndef PALPA_SRC_MATERIAL_WOOD_CARVING_H
#define PALPA_SRC_MATERIAL_WOOD_CARVING_H

#include "material/contact/pairs.h"
#include "material/wood/wood.h"

// Wood any thinner above an edge could not stand as a chip.
static const float thickest_shaving_spacings = 2.5F;

// The pairs' crossings must be those of the stride's end.
void carving_end_stride(const pairs *pairs, const actor *actor, float seconds);

#endif
