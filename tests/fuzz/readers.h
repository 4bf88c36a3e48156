// Each of Palpa's readers, and a little use of what it accepts. They abort if that goes wrong.
#ifndef PALPA_TESTS_FUZZ_READERS_H
#define PALPA_TESTS_FUZZ_READERS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Writes a file in the current folder, which should hold the files that a scene may name. False
// if there is no such reader.
bool fuzz_read(const char *reader, const uint8_t *bytes, size_t size);

// Swaps one of a text's numbers for an awkward one, and gives its new size.
size_t fuzz_change_a_number(uint8_t *bytes, size_t size, size_t capacity, unsigned seed);

#endif
