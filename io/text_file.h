// Reads a whole text file, however it was saved.
#ifndef PALPA_IO_TEXT_FILE_H
#define PALPA_IO_TEXT_FILE_H

#include <palpa/base.h>

// The file may be gzipped, and UTF-8 or UTF-16. The text comes back as UTF-8 with no byte-order
// mark and with "\n" ending its lines, for the caller to free. A blank file is a failure.
bool text_file_read(const char *path, char **text, palpa_error *error);

#endif
