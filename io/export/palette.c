// Splits whichever group of pixels is worst served by its mean, along its widest channel.
#include "io/export/palette.h"

typedef struct group {
    uint32_t *places;
    size_t count;
    double mean[3];
    int widest_channel;
    double squared_error; // in that channel
} group;

static group measure(const pixel *pixels, uint32_t *places, size_t count)
{
    uint64_t sums[3] = {0};
    uint64_t squares[3] = {0};
    for (size_t index = 0; index < count; index++)
        for (int channel = 0; channel < 3; channel++) {
            uint64_t value = pixels[places[index]].channels[channel];
            sums[channel] += value;
            squares[channel] += value * value;
        }
    group made = {.places = places, .count = count};
    for (int channel = 0; channel < 3; channel++) {
        made.mean[channel] = (double)sums[channel] / (double)count;
        double error = (double)squares[channel] - made.mean[channel] * (double)sums[channel];
        if (error > made.squared_error) {
            made.squared_error = error;
            made.widest_channel = channel;
        }
    }
    return made;
}

static void split(const pixel *pixels, group *whole, group *upper)
{
    uint32_t *places = whole->places;
    int channel = whole->widest_channel;
    size_t lower_count = 0;
    for (size_t index = 0; index < whole->count; index++) {
        uint32_t place = places[index];
        if (pixels[place].channels[channel] > whole->mean[channel])
            continue;
        places[index] = places[lower_count];
        places[lower_count++] = place;
    }
    *upper = measure(pixels, places + lower_count, whole->count - lower_count);
    *whole = measure(pixels, places, lower_count);
}

void palette_choose(const pixel *pixels, uint32_t *places, size_t place_count, palette *chosen,
                    uint8_t *numbers)
{
    // Below this, every pixel of the group is the same colour.
    const double least_error = 0.25;
    group groups[palette_most_colors];
    chosen->count = 0;
    if (place_count)
        groups[chosen->count++] = measure(pixels, places, place_count);
    while (chosen->count > 0 && chosen->count < palette_most_colors) {
        group *worst = groups;
        for (group *each = groups; each < groups + chosen->count; each++)
            worst = each->squared_error > worst->squared_error ? each : worst;
        if (worst->squared_error < least_error)
            break;
        split(pixels, worst, &groups[chosen->count++]);
    }
    for (int number = 0; number < chosen->count; number++) {
        const group *each = &groups[number];
        for (int channel = 0; channel < 3; channel++)
            chosen->colors[number].channels[channel] = (uint8_t)(each->mean[channel] + 0.5);
        for (size_t index = 0; index < each->count; index++)
            numbers[each->places[index]] = (uint8_t)number;
    }
}
