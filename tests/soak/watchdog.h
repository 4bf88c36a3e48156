// Watches a stage for what must never happen.
#ifndef PALPA_TESTS_SOAK_WATCHDOG_H
#define PALPA_TESTS_SOAK_WATCHDOG_H

#include "workshop/stage/stage.h"

// Prints each thing that is not finite or is beneath the floor that the stations stand on, and
// returns how many there are.
int watchdog_count_faults(const snapshot *now);
// What the whole program has allocated, less the undo history, which has a limit of its own.
size_t watchdog_heap_bytes(const snapshot *now);

#endif
