#include "io/mesh_text.h"

#include "io/failure.h"
#include "io/text_file.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

// Drops indents, blank lines and remarks, turns ".06" into "0.06", and leaves all in lower case.
static bool respell(input_file *file, palpa_error *error)
{
    // A zero is added at most once in three letters, as in " .6".
    char *spelled = malloc(file->size + file->size / 3 + 2);
    if (!spelled)
        return OUT_OF_MEMORY(error);
    size_t size = 0;
    char last = '\n';
    for (const char *at = file->bytes; *at; at++) {
        if (*at == '#' && strchr(" \t\n", last))
            at += strcspn(at, "\n") - 1;
        else if (last != '\n' || !strchr(" \t\n", *at)) {
            if (*at == '.' && isdigit((unsigned char)at[1]) && size && strchr(" \t\n+-", last))
                spelled[size++] = '0';
            last = spelled[size++] = (char)tolower((unsigned char)*at);
        }
    }
    if (last != '\n')
        spelled[size++] = '\n';
    spelled[size] = 0;
    free(file->bytes);
    *file = (input_file){spelled, size};
    return true;
}

// Each element takes at least a line of text, or a byte.
static bool check_ply(const char *path, const input_file *file, bool is_text, palpa_error *error)
{
    const char *end = strstr(file->bytes, "end_header");
    if (!end)
        return FAILURE(error, "%s: expected a PLY header, up to \"end_header\"", path);
    double promised = 0;
    for (const char *at = file->bytes; (at = strstr(at, "\nelement")) && at < end;) {
        at += strlen("\nelement");
        at += strspn(at, " \t");
        at += strcspn(at, " \t\n");
        promised += (double)strtoull(at, NULL, 10);
    }
    size_t header_size = (size_t)(end - file->bytes);
    size_t room =
        is_text ? input_file_line_at(file, file->size) - input_file_line_at(file, header_size) - 1
                : file->size - header_size;
    return promised <= (double)room ||
           FAILURE(error, "%s: cut short: its header promises %.0f vertices and faces", path,
                   promised);
}

bool mesh_text_prepare(const char *path, const char *format, input_file *file, palpa_error *error)
{
    bool is_text = input_is_text(file);
    if (is_text && !(input_tidy_text(path, file, error) && respell(file, error)))
        return false;
    if (strcmp(format, "ply") == 0)
        return check_ply(path, file, is_text, error);
    return !is_text || strcmp(format, "stl") != 0 || strstr(file->bytes, "endsolid") ||
           FAILURE(error, "%s: cut short, or not STL: expected \"endsolid\"", path);
}
