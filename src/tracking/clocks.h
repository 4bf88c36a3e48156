// Puts the host's times on the world's own timeline, which never goes back. The two are the same
// until the host's clock restarts, or a hand's samples turn out to be on another clock.
#ifndef PALPA_SRC_TRACKING_CLOCKS_H
#define PALPA_SRC_TRACKING_CLOCKS_H

#include "base/warnings.h"

// The clock of steps and display times. Starts zeroed.
typedef struct step_clock {
    double offset; // added to the host's times
    double latest; // on the timeline
    bool has_started;
    int leap_count;           // of times in a row that were far from the one before
    double left_at, leapt_to; // the host's times on either side of the first of those
} step_clock;

// The clock of one hand's samples. Starts zeroed.
typedef struct sample_clock {
    bool is_foreign, has_warned;
    double offset;        // added to its times while it is foreign
    double latest;        // the last sample's time, on the timeline
    uint64_t latest_step; // how many steps had been taken when that came
    bool has_started;
    int misfit_count; // of samples in a row
} sample_clock;

// A world's own time.
typedef struct timeline {
    step_clock steps;
    double now; // at the end of the current or last step
    uint64_t step_count;
    warnings *warnings;
} timeline;

// Where a time of the host's falls. A leap is not believed until the next time bears it out;
// meanwhile the timeline moves on by `step_seconds`.
double timeline_read_step_time(timeline *timeline, double time, double step_seconds);

// Where a sample's time falls. `*went_back` is set if the samples before it must be forgotten.
double sample_clock_read(sample_clock *clock, double time, const timeline *timeline,
                         bool *went_back);

#endif
