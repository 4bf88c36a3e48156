// Chooses a few colours to stand for many. giflib's own chooser keeps 5 bits of each channel,
// which turns soft shadows into stripes.
#ifndef PALPA_IO_EXPORT_PALETTE_H
#define PALPA_IO_EXPORT_PALETTE_H

#include "io/media/picture.h"

enum {
    palette_most_colors = 255
};

typedef struct palette {
    pixel colors[palette_most_colors];
    int count;
} palette;

// Chooses colours for the pixels whose places are listed, and writes each one's colour number
// to the same place in `numbers`. Reorders `places`.
void palette_choose(const pixel *pixels, uint32_t *places, size_t place_count, palette *chosen,
                    uint8_t *numbers);

#endif
