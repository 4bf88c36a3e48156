// Recorded hands: CSV with a row for each joint of each sample. See docs/formats.md.
#ifndef PALPA_IO_RECORDING_H
#define PALPA_IO_RECORDING_H

#include "io/output_file.h"

#include <palpa/tracking.h>

// One hand's samples, in order of time.
typedef struct recording_track {
    palpa_hand_sample *samples;
    size_t *lines; // where each sample starts in the file, for messages
    size_t count;
    size_t sample_capacity, line_capacity;
} recording_track;

typedef struct recording {
    recording_track hands[PALPA_SIDE_COUNT];
} recording;

// Reads a plain or gzipped file that holds at least one sample. Poses are as written, even those
// that are not finite: judging them is the tracker's job. Leaves nothing to free if it fails.
bool recording_read(const char *path, recording *read, palpa_error *error);
void recording_free(recording *recording);

void recording_write_header(output_file *file);
// Writes all 26 rows, with the digits that it takes to read back the same bits.
void recording_write_sample(output_file *file, palpa_side side, const palpa_hand_sample *sample);

#endif
