#include "tracking/cadence.h"

#include <string.h>

static const int fewest_beats = 4;
// Stamps of evenly spaced captures lie within one frame of a line; the rest is the fit's own error.
static const double widest_spread_frames = 1.4;
// Even spacing must make the motion this much smoother to be believed.
static const float smoother_share = 0.7F;

static bool has_repeats(const cadence *rhythm)
{
    for (int index = 1; index < rhythm->count; index++)
        if (rhythm->beats[index].followed_repeat)
            return true;
    return false;
}

static void drop_oldest(cadence *rhythm, int count)
{
    rhythm->count -= count;
    memmove(rhythm->beats, rhythm->beats + count, rhythm->count * sizeof *rhythm->beats);
}

// The least-squares slope of stamp against index.
static double fit_period(const cadence *rhythm)
{
    double count = rhythm->count;
    double sum = 0;
    for (int index = 0; index < rhythm->count; index++)
        sum += (index - (count - 1) / 2) * (rhythm->beats[index].stamp - rhythm->beats[0].stamp);
    return 12 * sum / (count * (count * count - 1));
}

// No capture is after its stamp, so the line runs through the promptest. Returns the longest lag.
static double fit_timing(const cadence *rhythm, capture_timing *timing)
{
    double period = fit_period(rhythm);
    int newest = rhythm->count - 1;
    double earliest = 0;
    double latest = 0;
    for (int index = 0; index < newest; index++) {
        double lateness =
            rhythm->beats[index].stamp + (newest - index) * period - rhythm->beats[newest].stamp;
        earliest = lateness < earliest ? lateness : earliest;
        latest = lateness > latest ? lateness : latest;
    }
    *timing = (capture_timing){period, -earliest};
    return latest - earliest;
}

// A runtime that predicts, and merely skips a frame now and then, has true stamps.
static bool is_smoother_when_even(const cadence *rhythm, double period)
{
    float even = 0;
    float stamped = 0;
    vec3 last_step = vec3_zero;
    vec3 last_stamped_step = vec3_zero;
    for (int index = 1; index < rhythm->count; index++) {
        const cadence_beat *beat = &rhythm->beats[index];
        vec3 step = vec3_sub(beat[0].position, beat[-1].position);
        vec3 stamped_step = vec3_scale(step, (float)(period / (beat[0].stamp - beat[-1].stamp)));
        if (index > 1) {
            even += vec3_length_squared(vec3_sub(step, last_step));
            stamped += vec3_length_squared(vec3_sub(stamped_step, last_stamped_step));
        }
        last_step = step;
        last_stamped_step = stamped_step;
    }
    return even < smoother_share * stamped;
}

capture_timing cadence_add(cadence *rhythm, cadence_beat beat, double frame_seconds)
{
    if (rhythm->count == cadence_capacity)
        drop_oldest(rhythm, 1);
    rhythm->beats[rhythm->count++] = beat;
    // After a gap or a change of rate, only the newer beats fit one line.
    for (; rhythm->count >= fewest_beats && has_repeats(rhythm);
         drop_oldest(rhythm, rhythm->count / 2)) {
        capture_timing timing;
        if (fit_timing(rhythm, &timing) > widest_spread_frames * frame_seconds)
            continue;
        if (is_smoother_when_even(rhythm, timing.period))
            return timing;
        break;
    }
    return (capture_timing){0};
}
