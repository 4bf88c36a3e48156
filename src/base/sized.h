// Copying structs that start with their size, between a caller's version and this library's.
#ifndef PALPA_SRC_BASE_SIZED_H
#define PALPA_SRC_BASE_SIZED_H

#include <palpa/base.h>

// Writes as much of `ours` as the caller's struct has room for, and zeroes any fields beyond.
void sized_write(void *theirs, size_t their_size, const void *ours, size_t our_size);
// The same for a caller's output argument, which it checks first.
palpa_result sized_output(void *theirs, size_t their_size, const void *ours, size_t our_size,
                          palpa_error *error);
// Reads the caller's struct over `ours`, which holds the defaults for fields that theirs lacks.
palpa_result sized_read(void *ours, size_t our_size, const void *theirs, const char *type_name,
                        palpa_error *error);

#endif
