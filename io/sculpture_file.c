#include "io/sculpture_file.h"

#include "io/array.h"
#include "io/failure.h"
#include "io/output_file.h"

#include <errno.h>
#include <string.h>
#include <zlib.h>

static const size_t chunk_bytes = 1U << 20U;
// Well above what PALPA_MOST_PARTICLES need; it stops an endless input.
static const size_t most_bytes = 2000000000;

bool sculpture_of(const palpa_material *material, sculpture *made, palpa_error *error)
{
    *made = (sculpture){0};
    return palpa_material_save(material, NULL, 0, &made->size, error) == PALPA_OK &&
           ((made->bytes = malloc(made->size)) || OUT_OF_MEMORY(error)) &&
           palpa_material_save(material, made->bytes, made->size, &made->size, error) == PALPA_OK;
}

static bool read_all(gzFile stream, sculpture *read, palpa_error *error)
{
    char *bytes = NULL;
    size_t capacity = 0;
    for (size_t count = chunk_bytes; count == chunk_bytes; read->size += count) {
        if (read->size > most_bytes)
            return FAILURE(error, "it is too large to be a sculpture");
        bool has_room = ARRAY_RESERVE(bytes, capacity, read->size + chunk_bytes);
        read->bytes = bytes;
        if (!has_room)
            return OUT_OF_MEMORY(error);
        count = gzfread(bytes + read->size, 1, chunk_bytes, stream);
    }
    int status;
    gzerror(stream, &status);
    return status == Z_OK ||
           FAILURE(error, "%s", status == Z_ERRNO ? strerror(errno) : "its compression is damaged");
}

bool sculpture_read(const char *path, sculpture *read, palpa_error *error)
{
    *read = (sculpture){0};
    gzFile stream = gzopen(path, "rb");
    if (!stream)
        return FAILURE(error, "%s: cannot read: %s", path, strerror(errno));
    bool done = read_all(stream, read, error);
    gzclose(stream);
    return done || FAILURE(error, "%s: cannot read: %s", path, error->message);
}

bool sculpture_write(const sculpture *sculpture, const char *path, palpa_error *error)
{
    output_file *file;
    if (!output_file_open(path, &file, error))
        return false;
    output_file_write(file, sculpture->bytes, sculpture->size);
    return output_file_finish_on_disk(file, error);
}
