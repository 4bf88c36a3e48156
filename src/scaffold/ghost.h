// Where a block would go if it were let go: one berth at most, of all that it is near.
#ifndef PALPA_SRC_SCAFFOLD_GHOST_H
#define PALPA_SRC_SCAFFOLD_GHOST_H

#include "scaffold/block.h"

// Sets the status and the berth of a block that is not snapped.
palpa_result ghost_update(site *site, block *block, const body *own);

#endif
