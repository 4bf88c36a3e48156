#include "io/text_file.h"

#include "io/array.h"
#include "io/failure.h"

#include <errno.h>
#include <iconv.h>
#include <string.h>
#include <zlib.h>

enum {
    chunk_bytes = 1 << 16
};

typedef struct byte_buffer {
    char *bytes;
    size_t count, capacity;
} byte_buffer;

static size_t line_at(const byte_buffer *buffer, size_t offset)
{
    size_t line = 1;
    for (size_t at = 0; at < offset; at++)
        line += buffer->bytes[at] == '\n';
    return line;
}

static bool read_stream(gzFile stream, const char *path, byte_buffer *buffer, palpa_error *error)
{
    for (int got = 1; got > 0;) {
        if (!ARRAY_RESERVE(buffer->bytes, buffer->capacity, buffer->count + chunk_bytes + 1))
            return FAILURE(error, "%s: too large to fit in memory", path);
        got = gzread(stream, buffer->bytes + buffer->count, chunk_bytes);
        buffer->count += got > 0 ? (size_t)got : 0;
    }
    int status;
    gzerror(stream, &status);
    if (status == Z_ERRNO)
        return FAILURE(error, "%s: cannot read: %s", path, strerror(errno));
    if (status != Z_OK)
        return FAILURE(error, "%s:%zu: the gzip data is %s", path, line_at(buffer, buffer->count),
                       status == Z_BUF_ERROR ? "cut short" : "damaged");
    return true;
}

static bool starts_with(const byte_buffer *buffer, const char *mark)
{
    return buffer->count >= strlen(mark) && memcmp(buffer->bytes, mark, strlen(mark)) == 0;
}

static bool convert_utf16(const char *path, byte_buffer *buffer, palpa_error *error)
{
    if (!starts_with(buffer, "\xFF\xFE") && !starts_with(buffer, "\xFE\xFF"))
        return true;
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return FAILURE(error, "%s: cannot read UTF-16 here; save it as UTF-8", path);
    byte_buffer converted = {.capacity = 2 * buffer->count + 1};
    converted.bytes = malloc(converted.capacity);
    char *from = buffer->bytes;
    char *to = converted.bytes;
    size_t room = converted.capacity - 1;
    bool done = to && iconv(converter, &from, &buffer->count, &to, &room) != (size_t)-1;
    iconv_close(converter);
    converted.count = converted.capacity - 1 - room;
    free(buffer->bytes);
    *buffer = converted;
    return done || FAILURE(error, "%s: the UTF-16 text is cut short or damaged", path);
}

static bool tidy_text(const char *path, byte_buffer *buffer, palpa_error *error)
{
    char *bytes = buffer->bytes;
    const char *zero = memchr(bytes, 0, buffer->count);
    if (zero)
        return FAILURE(error, "%s:%zu: expected text, found binary data", path,
                       line_at(buffer, (size_t)(zero - bytes)));
    bytes[buffer->count] = 0;
    size_t kept = 0;
    for (size_t at = starts_with(buffer, "\xEF\xBB\xBF") ? 3 : 0; at < buffer->count; at++) {
        if (bytes[at] != '\r')
            bytes[kept++] = bytes[at];
        else if (bytes[at + 1] != '\n')
            bytes[kept++] = '\n';
    }
    bytes[kept] = 0;
    return strspn(bytes, " \t\n") < kept || FAILURE(error, "%s:1: the file is empty", path);
}

bool text_file_read(const char *path, char **text, palpa_error *error)
{
    *text = NULL;
    gzFile stream = gzopen(path, "rb");
    if (!stream)
        return FAILURE(error, "%s: cannot open: %s", path, strerror(errno));
    byte_buffer buffer = {0};
    bool done = read_stream(stream, path, &buffer, error) && convert_utf16(path, &buffer, error) &&
                tidy_text(path, &buffer, error);
    gzclose(stream);
    if (done)
        *text = buffer.bytes;
    else
        free(buffer.bytes);
    return done;
}
