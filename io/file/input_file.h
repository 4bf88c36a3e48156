// Reads a whole file, plain or gzipped, unless it is too large.
#ifndef PALPA_IO_FILE_INPUT_FILE_H
#define PALPA_IO_FILE_INPUT_FILE_H

#include <palpa/base.h>

// The caller frees `bytes`, which has a zero after the last of them.
typedef struct input_file {
    char *bytes;
    size_t size;
} input_file;

// Leaves nothing to free if it fails.
bool input_file_read(const char *path, int most_megabytes, input_file *file, palpa_error *error);
// For a file that another library will open: that it is there, and neither empty nor too large.
bool input_file_check(const char *path, int most_megabytes, palpa_error *error);
// The line that the byte at `offset` is on, from 1.
size_t input_file_line_at(const input_file *file, size_t offset);
// In any letter case. `ending` includes its dot.
bool file_name_ends_in(const char *path, const char *ending);
// Whether this program has read that file, by any name.
bool input_file_was_read(const char *path);

#endif
