// Locks and latches, which narrow the range that a mechanism may move in.
#ifndef PALPA_SRC_MECHANISM_LATCH_H
#define PALPA_SRC_MECHANISM_LATCH_H

#include "mechanism/reports.h"

// A null `opener` takes the latch away.
void latch_fit(mechanism *mechanism, const struct mechanism *opener, float opens_at);
// Catches or frees it. `opener` is null if it has been removed.
void latch_update(mechanism *mechanism, const struct mechanism *opener, event_place at);
// Its limits, as narrowed by its lock, its latch and its mounts.
value_range latch_range(const mechanism *mechanism);

#endif
