// A saved sculpture on disk: the bytes of palpa_material_save.
#ifndef PALPA_IO_FILE_SCULPTURE_FILE_H
#define PALPA_IO_FILE_SCULPTURE_FILE_H

#include <palpa/sculpt.h>

// The caller frees `bytes`.
typedef struct sculpture {
    void *bytes;
    size_t size;
} sculpture;

bool sculpture_of(const palpa_material *material, sculpture *made, palpa_error *error);
// Its contents are checked when they are loaded. The file may be gzipped.
bool sculpture_read(const char *path, sculpture *read, palpa_error *error);
// Whatever stops this, the file is either the old one or the new one, whole.
bool sculpture_write(const sculpture *sculpture, const char *path, palpa_error *error);

#endif
