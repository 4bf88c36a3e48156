// Files that only save time, in the user's cache folder. One that is missing, damaged or cannot be
// written is no error.
#ifndef PALPA_IO_FILE_CACHE_H
#define PALPA_IO_FILE_CACHE_H

#include <stddef.h>
#include <stdint.h>

// Folds text into a key, which starts as 0.
uint64_t cache_key(uint64_t key, const char *text);
// What was stored under that name with that key, and a zero after it, for the caller to free.
// Otherwise null.
void *cache_read(const char *name, uint64_t key, size_t *size);
void cache_write(const char *name, uint64_t key, const void *bytes, size_t size);

#endif
