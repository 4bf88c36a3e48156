// Reads a whole text file, however it was saved.
#ifndef PALPA_IO_FILE_TEXT_FILE_H
#define PALPA_IO_FILE_TEXT_FILE_H

#include "io/file/input_file.h"

// The file may be gzipped, and UTF-8 or UTF-16. The text comes back as UTF-8 with no byte-order
// mark and with "\n" ending its lines, for the caller to free. A blank file is a failure.
bool text_file_read_up_to(const char *path, int most_megabytes, char **text, palpa_error *error);
// The same, up to the limit for JSON.
bool text_file_read(const char *path, char **text, palpa_error *error);

// The two halves of that, for a format that may be text or binary.
bool input_is_text(const input_file *file);
bool input_tidy_text(const char *path, input_file *file, palpa_error *error);

#endif
