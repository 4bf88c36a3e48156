// Memory through an object's hooks.
#ifndef PALPA_SRC_BASE_MEMORY_H
#define PALPA_SRC_BASE_MEMORY_H

#include "base/error.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Copies a caller's hooks, which may be null, and fills in the defaults.
palpa_result hooks_read(palpa_hooks *ours, const palpa_hooks *theirs, palpa_error *error);

// Zeroed memory for `count` items, or null with the cause in `error`.
void *memory_allocate(const palpa_hooks *hooks, size_t count, size_t item_bytes,
                      palpa_error *error);
void *memory_copy(const palpa_hooks *hooks, const void *items, size_t count, size_t item_bytes,
                  palpa_error *error);
void memory_free(const palpa_hooks *hooks, void *memory);

// Makes the array that `items_address` points to hold at least `needed` items. New items are
// zeroed; on failure nothing changes.
palpa_result memory_reserve(const palpa_hooks *hooks, void *items_address, uint32_t *capacity,
                            size_t needed, size_t item_bytes, palpa_error *error);

#endif
