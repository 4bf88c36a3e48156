// WAV files of 16-bit stereo.
#ifndef PALPA_IO_MEDIA_WAVE_H
#define PALPA_IO_MEDIA_WAVE_H

#include "io/file/output_file.h"

// The format's limit.
static const uint64_t wave_most_frames = (UINT32_MAX - 36) / 4;

void wave_write_header(output_file *file, uint32_t rate, uint32_t frame_count);
// Each frame is a left and a right sample, from -1 to 1.
void wave_write_frames(output_file *file, const float *samples, size_t frame_count);

#endif
