// Warnings, told to the hook at once and kept until they are polled. One of each code is kept, so
// the list cannot overflow and needs no memory.
#ifndef PALPA_SRC_BASE_WARNINGS_H
#define PALPA_SRC_BASE_WARNINGS_H

#include "base/error.h"

enum {
    warning_code_count = PALPA_WARNING_NO_HRTF + 1
};

// Zero it, then set `hooks`.
typedef struct warnings {
    const palpa_hooks *hooks;
    palpa_warning waiting[warning_code_count]; // oldest first
    uint32_t count;
} warnings;

FORMAT_CHECKED(3)
void warnings_add(warnings *warnings, palpa_warning_code code, const char *format, ...);
// Writes the oldest to a caller's struct of `size` bytes. False if there is none.
bool warnings_next(warnings *warnings, palpa_warning *warning, size_t size, palpa_error *error);

#endif
