// Hooks that count what the library does with them, and can refuse it memory.
#ifndef PALPA_TESTS_SUPPORT_LEDGER_H
#define PALPA_TESTS_SUPPORT_LEDGER_H

#include <palpa/base.h>

typedef struct ledger {
    long allocations; // asked for, whether or not they were given
    long fails_at;    // this one, counted from 1, is refused
    long live, warnings;
    size_t bytes; // live
} ledger;

// The ledger must outlive whatever is given these.
palpa_hooks ledger_hooks(ledger *ledger);

#endif
