// Pictures, and PNG files of them.
#ifndef PALPA_IO_MEDIA_PICTURE_H
#define PALPA_IO_MEDIA_PICTURE_H

#include "io/file/output_file.h"

typedef struct pixel {
    uint8_t channels[3]; // sRGB
} pixel;

typedef struct picture {
    int width, height;
    const pixel *pixels; // by rows, from the top
} picture;

// Fails only for lack of memory; the file keeps its own failures.
bool picture_write_png(picture picture, output_file *file, palpa_error *error);

#endif
