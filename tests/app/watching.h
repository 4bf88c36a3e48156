// Follows a running program's trace, so that a test can wait in simulated time.
#ifndef PALPA_TESTS_APP_WATCHING_H
#define PALPA_TESTS_APP_WATCHING_H

#include "app/process.h"

#include <jansson.h>

// It needs a `patience_seconds` in scope.
#define WAIT_UNTIL(condition)                                                                      \
    for (double deadline = trace_time() + patience_seconds; !(condition);)                         \
        if (!read_step() || trace_time() > deadline)                                               \
    fail_msg("gave up waiting until %s", #condition)

// Starts on a program's output. Each line is also written to `copy`, unless that is null.
void watch(FILE *trace, FILE *copy);
void stop_watching(void);
// False at the end.
bool read_step(void);
// These are of the last step that was read.
double trace_time(void);
json_t *traced(const char *group, const char *name, const char *key);
vec3 vector_of(const json_t *array);

#endif
