// A temporary folder for a group of tests to work in.
#ifndef PALPA_TESTS_IO_SCRATCH_H
#define PALPA_TESTS_IO_SCRATCH_H

#include "support/testing.h"

// A group's set-up and tear-down: makes the folder the current one, and removes it.
int scratch_enter(void **state);
int scratch_leave(void **state);

// JSON as it is written, with no quotes to escape.
#define JSON(...) #__VA_ARGS__

// A name that ends in ".gz" is compressed.
void scratch_write(const char *name, const char *text);
void scratch_write_bytes(const char *name, const void *bytes, size_t count);
// The file's bytes and a zero, for the caller to free. `size` may be null.
char *scratch_read(const char *name, size_t *size);
bool scratch_has(const char *name);
bool scratch_files_match(const char *a, const char *b);
// How many names in the folder match a shell pattern.
size_t scratch_count(const char *pattern);

#endif
