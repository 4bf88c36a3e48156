// How long steps take, for --stats.
#ifndef PALPA_APP_COMMANDS_STEP_TIMES_H
#define PALPA_APP_COMMANDS_STEP_TIMES_H

#include "io/file/output_file.h"

// Starts zeroed.
typedef struct step_times {
    float *milliseconds;
    size_t count, capacity;
} step_times;

// Seconds on a clock that never goes back.
double clock_seconds(void);
// The same, for what wants a clock with a user pointer.
double clock_hook(void *unused);
bool step_times_add(step_times *times, double seconds, palpa_error *error);
void step_times_write(step_times *times, output_file *file);
void step_times_free(step_times *times);

#endif
