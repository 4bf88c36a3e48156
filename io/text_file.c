#include "io/text_file.h"

#include "io/failure.h"
#include "io/limits.h"

#include <iconv.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with(const input_file *file, const char *mark)
{
    return file->size >= strlen(mark) && memcmp(file->bytes, mark, strlen(mark)) == 0;
}

static bool is_utf16(const input_file *file)
{
    return starts_with(file, "\xFF\xFE") || starts_with(file, "\xFE\xFF");
}

bool input_is_text(const input_file *file)
{
    return is_utf16(file) || strlen(file->bytes) == file->size;
}

static bool convert_utf16(const char *path, input_file *file, palpa_error *error)
{
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if ((intptr_t)converter == -1)
        return FAILURE(error, "%s: cannot read UTF-16 here; save it as UTF-8", path);
    size_t room = 2 * file->size;
    char *converted = calloc(room + 1, 1);
    char *from = file->bytes;
    char *to = converted;
    bool done = to && iconv(converter, &from, &file->size, &to, &room) != (size_t)-1;
    iconv_close(converter);
    free(file->bytes);
    *file = (input_file){converted, (size_t)(to - converted)};
    return done || FAILURE(error, "%s: the UTF-16 text is cut short or damaged", path);
}

bool input_tidy_text(const char *path, input_file *file, palpa_error *error)
{
    if (is_utf16(file) && !convert_utf16(path, file, error))
        return false;
    char *bytes = file->bytes;
    if (strlen(bytes) < file->size)
        return FAILURE(error, "%s:%zu: expected text, found binary data", path,
                       input_file_line_at(file, strlen(bytes)));
    size_t kept = 0;
    for (size_t at = starts_with(file, "\xEF\xBB\xBF") ? 3 : 0; at < file->size; at++) {
        if (bytes[at] != '\r')
            bytes[kept++] = bytes[at];
        else if (bytes[at + 1] != '\n')
            bytes[kept++] = '\n';
    }
    bytes[kept] = 0;
    file->size = kept;
    return strspn(bytes, " \t\n") < kept || FAILURE(error, "%s:1: the file is empty", path);
}

bool text_file_read_up_to(const char *path, int most_megabytes, char **text, palpa_error *error)
{
    input_file file;
    bool done =
        input_file_read(path, most_megabytes, &file, error) && input_tidy_text(path, &file, error);
    *text = done ? file.bytes : NULL;
    if (!done)
        free(file.bytes);
    return done;
}

bool text_file_read(const char *path, char **text, palpa_error *error)
{
    return text_file_read_up_to(path, most_json_megabytes, text, error);
}
