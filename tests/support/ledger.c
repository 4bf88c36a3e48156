#include "support/ledger.h"

#include <stdlib.h>

// Each block starts with its size.
static void *allocate_counted(void *user, size_t bytes)
{
    ledger *ledger = user;
    max_align_t *block =
        ++ledger->allocations == ledger->fails_at ? NULL : malloc(sizeof *block + bytes);
    if (!block)
        return NULL;
    ledger->live++;
    ledger->bytes += *(size_t *)block = bytes;
    return block + 1;
}

static void free_counted(void *user, void *memory)
{
    ledger *ledger = user;
    max_align_t *block = (max_align_t *)memory - 1;
    ledger->live--;
    ledger->bytes -= *(size_t *)block;
    free(block);
}

static void warn_counted(void *user, const char *message)
{
    ((ledger *)user)->warnings += *message != 0;
}

palpa_hooks ledger_hooks(ledger *ledger)
{
    return (palpa_hooks){.size = sizeof(palpa_hooks),
                         .user = ledger,
                         .allocate = allocate_counted,
                         .free = free_counted,
                         .warn = warn_counted};
}
