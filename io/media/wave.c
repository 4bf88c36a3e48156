#include "io/media/wave.h"

#include <palpa/vector_math.h>

enum {
    channel_count = 2,
    sample_bytes = 2,
    frame_bytes = channel_count * sample_bytes,
};

static void write_number(output_file *file, uint32_t number, size_t byte_count)
{
    const uint8_t bytes[] = {(uint8_t)number, (uint8_t)(number >> 8), (uint8_t)(number >> 16),
                             (uint8_t)(number >> 24)};
    output_file_write(file, bytes, byte_count);
}

void wave_write_header(output_file *file, uint32_t rate, uint32_t frame_count)
{
    const uint32_t format_bytes = 16;
    const uint32_t plain_samples = 1;
    output_file_print(file, "RIFF");
    write_number(file, 20 + format_bytes + frame_count * frame_bytes, 4);
    output_file_print(file, "WAVEfmt ");
    write_number(file, format_bytes, 4);
    write_number(file, plain_samples, 2);
    write_number(file, channel_count, 2);
    write_number(file, rate, 4);
    write_number(file, rate * frame_bytes, 4);
    write_number(file, frame_bytes, 2);
    write_number(file, 8 * sample_bytes, 2);
    output_file_print(file, "data");
    write_number(file, frame_count * frame_bytes, 4);
}

void wave_write_frames(output_file *file, const float *samples, size_t frame_count)
{
    for (size_t index = 0; index < channel_count * frame_count; index++)
        write_number(file, (uint32_t)lrintf(float_clamp(samples[index], -1, 1) * INT16_MAX),
                     sample_bytes);
}
