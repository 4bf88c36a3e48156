// Zip archives in memory, which is what a 3MF file is.
#ifndef PALPA_IO_FILE_ZIP_ARCHIVE_H
#define PALPA_IO_FILE_ZIP_ARCHIVE_H

#include "io/file/input_file.h"
#include "io/file/output_file.h"

typedef struct zip_part {
    const char *name;
    const char *bytes;
    size_t size;
} zip_part;

// The same parts always give the same bytes.
bool zip_archive_write(const zip_part *parts, size_t count, output_file *file, palpa_error *error);

typedef struct zip zip_archive;

// Null if it fails. `bytes` must outlast it.
zip_archive *zip_archive_open(const input_file *bytes, palpa_error *error);
void zip_archive_close(zip_archive *archive);
// A part's name is in any letter case. This gives its size, and unpacks nothing.
bool zip_archive_measure(zip_archive *archive, const char *name, uint64_t *size,
                         palpa_error *error);
// Leaves nothing to free if it fails.
bool zip_archive_read(zip_archive *archive, const char *name, input_file *part, palpa_error *error);

#endif
