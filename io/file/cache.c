#include "io/file/cache.h"

#include "io/file/output_file.h"

#include <zlib.h>

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

static const uint32_t largest_bytes = 64U << 20;

typedef struct header {
    uint64_t key;
    uint32_t size, checksum;
} header;

// FNV-1a, with the zero that ends the text.
uint64_t cache_key(uint64_t key, const char *text)
{
    key ^= 0xCBF29CE484222325U;
    do
        key = (key ^ (uint8_t)*text) * 0x100000001B3U;
    while (*text++);
    return key;
}

static bool find_path(const char *name, char path[PATH_MAX])
{
    const char *folder = getenv("XDG_CACHE_HOME");
    bool is_given = folder && folder[0] == '/';
    if (!is_given)
        folder = getenv("HOME");
    return folder && folder[0] &&
           snprintf(path, PATH_MAX, "%s%s/palpa/%s", folder, is_given ? "" : "/.cache", name) <
               PATH_MAX;
}

void *cache_read(const char *name, uint64_t key, size_t *size)
{
    char path[PATH_MAX];
    FILE *file = find_path(name, path) ? fopen(path, "rb") : NULL;
    if (!file)
        return NULL;
    header found;
    uint8_t *bytes = NULL;
    bool is_whole = fread(&found, sizeof found, 1, file) == 1 && found.key == key &&
                    found.size <= largest_bytes && (bytes = calloc(found.size + 1, 1)) &&
                    fread(bytes, 1, found.size, file) == found.size &&
                    crc32(0, bytes, found.size) == found.checksum;
    (void)fclose(file);
    if (!is_whole) {
        free(bytes);
        return NULL;
    }
    *size = found.size;
    return bytes;
}

void cache_write(const char *name, uint64_t key, const void *bytes, size_t size)
{
    char path[PATH_MAX];
    if (size > largest_bytes || !find_path(name, path))
        return;
    for (char *slash = path; (slash = strchr(slash + 1, '/'));) {
        *slash = 0;
        mkdir(path, 0700);
        *slash = '/';
    }
    output_file *file;
    palpa_error ignored;
    if (!output_file_open(path, &file, &ignored))
        return;
    const header written = {key, (uint32_t)size, (uint32_t)crc32(0, bytes, (uInt)size)};
    output_file_write(file, &written, sizeof written);
    output_file_write(file, bytes, size);
    output_file_finish(file, &ignored);
}
