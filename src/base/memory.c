#include "base/memory.h"

#include "base/sized.h"

#include <stdlib.h>
#include <string.h>

enum {
    smallest_capacity = 16
};

static void *allocate_with_malloc(void *user, size_t bytes)
{
    (void)user;
    return malloc(bytes);
}

static void free_with_free(void *user, void *memory)
{
    (void)user;
    free(memory);
}

void palpa_hooks_init(palpa_hooks *hooks, size_t size)
{
    const palpa_hooks defaults = {0};
    sized_write(hooks, size, &defaults, sizeof defaults);
}

palpa_result hooks_read(palpa_hooks *ours, const palpa_hooks *theirs, palpa_error *error)
{
    palpa_hooks_init(ours, sizeof *ours);
    if (theirs)
        TRY(sized_read(ours, sizeof *ours, theirs, "palpa_hooks", error));
    if (!ours->allocate != !ours->free)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "hooks need both allocate and free, or neither");
    if (!ours->allocate) {
        ours->allocate = allocate_with_malloc;
        ours->free = free_with_free;
    }
    return PALPA_OK;
}

void *memory_allocate(const palpa_hooks *hooks, size_t count, size_t item_bytes, palpa_error *error)
{
    size_t bytes = count ? count * item_bytes : 1;
    void *memory = count <= SIZE_MAX / item_bytes ? hooks->allocate(hooks->user, bytes) : NULL;
    if (!memory) {
        error_format(error, "out of memory for %zu items of %zu bytes", count, item_bytes);
        return NULL;
    }
    return memset(memory, 0, bytes);
}

void *memory_copy(const palpa_hooks *hooks, const void *items, size_t count, size_t item_bytes,
                  palpa_error *error)
{
    void *copy = memory_allocate(hooks, count, item_bytes, error);
    return copy ? memcpy(copy, items, count * item_bytes) : NULL;
}

void memory_free(const palpa_hooks *hooks, void *memory)
{
    if (memory)
        hooks->free(hooks->user, memory);
}

palpa_result memory_reserve(const palpa_hooks *hooks, void *items_address, uint32_t *capacity,
                            size_t needed, size_t item_bytes, palpa_error *error)
{
    if (needed <= *capacity)
        return PALPA_OK;
    if (needed > UINT32_MAX / 2)
        return FAIL(error, PALPA_ERROR_MEMORY, "cannot hold %zu items", needed);
    uint32_t grown = *capacity ? *capacity : smallest_capacity;
    while (grown < needed)
        grown *= 2;
    void *items = memory_allocate(hooks, grown, item_bytes, error);
    if (!items)
        return PALPA_ERROR_MEMORY;
    void *old_items;
    memcpy(&old_items, items_address, sizeof old_items);
    if (old_items)
        memcpy(items, old_items, *capacity * item_bytes);
    memory_free(hooks, old_items);
    memcpy(items_address, &items, sizeof items);
    *capacity = grown;
    return PALPA_OK;
}
