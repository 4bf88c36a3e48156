// Keeps a hand from moving a scaffold's handles by accident, which would drop its blocks.
//
// Nobody feels where the back of their hand is. So a hand passes through the fittings while it
// carries a block, and through any that its thumb and first two fingers are not near.
#ifndef PALPA_SRC_SCAFFOLD_ACCIDENTS_H
#define PALPA_SRC_SCAFFOLD_ACCIDENTS_H

#include "scaffold/fittings.h"

// Before the mechanisms begin a step.
void accidents_prevent(site *site, const fittings *fittings);

#endif
