#include "tracking/clocks.h"

#include <math.h>

// A predicted display time may fall back a little, and a stall may be long.
static const double longest_setback_seconds = 0.05;
static const double longest_advance_seconds = 1;
// This many leaps in a row are not stalls.
static const int leaps_of_other_units = 3;

// A runtime predicts a few frames ahead, and a slow link delays samples by some tenths of a second.
static const double longest_lead_seconds = 0.15;
static const double longest_lag_seconds = 0.5;
static const int misfits_of_another_clock = 3;

static bool follows_on(double before, double time)
{
    return time - before >= -longest_setback_seconds && time - before <= longest_advance_seconds;
}

static void warn_of_leap(const timeline *timeline, const char *outcome)
{
    warnings_add(timeline->warnings, PALPA_WARNING_STEP_CLOCK,
                 "the clock leapt from %.6g to %.6g s: %s", timeline->steps.left_at,
                 timeline->steps.leapt_to, outcome);
}

double timeline_read_step_time(timeline *timeline, double time, double step_seconds)
{
    step_clock *clock = &timeline->steps;
    double placed = time + clock->offset;
    if (!clock->has_started || follows_on(clock->latest, placed)) {
        if (clock->leap_count == 1 && !follows_on(clock->leapt_to, time))
            warn_of_leap(timeline, "it came back, so that time is ignored; times are seconds");
        clock->has_started = true;
        clock->leap_count = 0;
        return clock->latest = placed;
    }
    if (++clock->leap_count == 1) {
        clock->left_at = clock->latest - clock->offset;
        clock->leapt_to = time;
        return clock->latest += step_seconds;
    }
    if (placed < clock->latest) {
        warn_of_leap(timeline, "the world carries on from there");
        double frame_seconds = follows_on(clock->leapt_to, time) ? time - clock->leapt_to : 0;
        placed = clock->latest + fmax(frame_seconds, step_seconds);
        clock->offset = placed - time;
        clock->leap_count = 0;
    } else if (clock->leap_count == leaps_of_other_units) {
        warn_of_leap(timeline, "it goes on leaping; times are seconds, not milliseconds");
    }
    return clock->latest = placed;
}

static bool is_within(double seconds, double share)
{
    return seconds <= share * longest_lead_seconds && seconds >= -share * longest_lag_seconds;
}

// A sample comes before the steps that cover it, so its lead shows only once they have been taken.
static void judge(sample_clock *clock, double placed, double now, uint64_t step_count)
{
    if (!clock->has_started || step_count == clock->latest_step)
        return;
    bool is_misfit =
        clock->latest - now > longest_lead_seconds || now - placed > longest_lag_seconds;
    clock->misfit_count = is_misfit ? clock->misfit_count + 1 : 0;
}

double sample_clock_read(sample_clock *clock, double time, const timeline *timeline,
                         bool *went_back)
{
    double now = timeline->now;
    double shared = time + timeline->steps.offset;
    double placed = clock->is_foreign ? time + clock->offset : shared;
    judge(clock, placed, now, timeline->step_count);
    bool is_changed = true;
    if (clock->is_foreign && is_within(shared - now, 0.5)) {
        clock->is_foreign = false;
        placed = shared;
    } else if (clock->misfit_count >= misfits_of_another_clock ||
               (clock->is_foreign && !follows_on(now - longest_lag_seconds, placed))) {
        clock->is_foreign = true;
        clock->offset = now - time;
        placed = now;
    } else {
        is_changed = false;
    }
    *went_back = is_changed && placed < clock->latest;
    clock->misfit_count = is_changed ? 0 : clock->misfit_count;
    clock->has_started = true;
    clock->latest_step = timeline->step_count;
    return clock->latest = placed;
}
