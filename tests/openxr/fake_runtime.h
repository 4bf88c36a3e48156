// An OpenXR runtime with two controllers and no hand tracking.
#ifndef PALPA_TESTS_OPENXR_FAKE_RUNTIME_H
#define PALPA_TESTS_OPENXR_FAKE_RUNTIME_H

#include <palpa/openxr.h>

typedef struct fake_runtime {
    XrResult sync_answer;
    bool has_attached;
    int buzz_counts[PALPA_SIDE_COUNT];
    float last_amplitude;
} fake_runtime;

extern fake_runtime fake;
#define HANDLE(type) ((type)(void *)&fake)

// Starts it afresh, and describes its session.
palpa_openxr_desc fake_session(void);

#endif
