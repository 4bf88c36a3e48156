// Spreads slow work over frames, so that the display never stands still. Knows no graphics API
// and no clock but the one that it is given.
#ifndef PALPA_APP_RENDER_WARM_UP_H
#define PALPA_APP_RENDER_WARM_UP_H

#include <palpa/base.h>

typedef struct warm_up {
    size_t count;
    double budget_seconds; // for each slice
    void *user;
    double (*now)(void *user);
    bool (*warm)(void *user, size_t index, palpa_error *error);

    // Start these zeroed.
    size_t done;
    double start_time;
} warm_up;

// Call it between frames. It warms one item, and more for as long as the next should fit too.
bool warm_up_slice(warm_up *warm_up, palpa_error *error);
bool warm_up_is_over(const warm_up *warm_up);
// From 0 to 1.
float warm_up_progress(const warm_up *warm_up);
// Something to read meanwhile.
const char *warm_up_remark(const warm_up *warm_up);

#endif
