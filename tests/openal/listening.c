#include "openal/listening.h"

static const double rate = 48000;

clip clip_part(clip whole, double start_seconds, double end_seconds)
{
    assert_true(end_seconds * rate <= (double)whole.count);
    return (clip){whole.frames + (size_t)(start_seconds * rate),
                  (size_t)((end_seconds - start_seconds) * rate)};
}

double clip_peak(clip clip)
{
    float peak = 0;
    for (size_t frame = 0; frame < clip.count; frame++)
        peak = fmaxf(peak, fmaxf(fabsf(clip.frames[frame][0]), fabsf(clip.frames[frame][1])));
    return peak;
}

static double energy(clip clip, palpa_side ear)
{
    double sum = 1e-20;
    for (size_t frame = 0; frame < clip.count; frame++)
        sum += clip.frames[frame][ear] * clip.frames[frame][ear];
    return sum;
}

double clip_decibels(clip clip)
{
    return 10 * log10(energy(clip, PALPA_LEFT) + energy(clip, PALPA_RIGHT));
}

double clip_louder_decibels(clip clip, palpa_side ear)
{
    return 10 * log10(energy(clip, ear) / energy(clip, !ear));
}

// By the lag at which the two ears are most alike.
double clip_earlier_milliseconds(clip clip, palpa_side ear)
{
    const int longest_lag = 48;
    double best = 0;
    int best_lag = 0;
    for (int lag = -longest_lag; lag <= longest_lag; lag++) {
        double likeness = 0;
        for (int frame = lag < 0 ? -lag : 0; frame + longest_lag < (int)clip.count; frame++)
            likeness += clip.frames[frame][ear] * clip.frames[frame + lag][!ear];
        if (likeness > best) {
            best = likeness;
            best_lag = lag;
        }
    }
    return 1000 * best_lag / rate;
}

double clip_ring_seconds(clip clip)
{
    double faint = 1e-6 * (energy(clip, PALPA_LEFT) + energy(clip, PALPA_RIGHT));
    size_t start = 0;
    while (start < clip.count && fabsf(clip.frames[start][0]) < 1e-4F)
        start++;
    size_t end = clip.count;
    for (double tail = 0; end > start && tail < faint; end--)
        for (int ear = 0; ear < PALPA_SIDE_COUNT; ear++)
            tail += clip.frames[end - 1][ear] * clip.frames[end - 1][ear];
    return (double)(end - start) / rate;
}
