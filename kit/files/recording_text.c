// Gives a recording's reader the rows of a text.
#include "common/csv_text.h"
#include "kit/arguments.h"
#include "kit/files/recording.h"

#include <stdlib.h>

typedef struct text_rows {
    char *cursor;
    char separator;
    size_t next_line;
    csv_row row;
} text_rows;

// A copy with no byte-order mark, whose lines all end with a line feed.
static char *tidy_copy(const char *text, size_t length)
{
    char *copy = malloc(length + 1);
    size_t kept = 0;
    for (size_t at = length >= 3 && memcmp(text, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
         copy && at < length; at++)
        if (text[at] != '\r')
            copy[kept++] = text[at];
        else if (at + 1 == length || text[at + 1] != '\n')
            copy[kept++] = '\n';
    if (copy)
        copy[kept] = 0;
    return copy;
}

static bool next_row(void *user, bool is_header_found, palpa_row *row)
{
    text_rows *rows = user;
    if (!*rows->cursor)
        return false;
    if (!is_header_found)
        rows->separator = csv_guess_separator(rows->cursor);
    rows->cursor = csv_split_row(rows->cursor, rows->separator, &rows->row);
    *row =
        (palpa_row){rows->row.fields, rows->row.count, rows->next_line, rows->row.has_open_quote};
    rows->next_line += rows->row.line_count;
    return true;
}

palpa_result palpa_recording_create(const char *text, size_t length, palpa_recording **recording,
                                    palpa_error *error)
{
    REQUIRE(text || !length, "text is null");
    REQUIRE_GIVEN(recording);
    *recording = length ? NULL : calloc(1, sizeof **recording);
    if (!length)
        return UNLESS_SHORT(*recording);
    REQUIRE(!memchr(text, 0, length), "line 1: expected text in UTF-8; unpack it if it is gzipped, "
                                      "or convert it if it is UTF-16");
    char *copy = tidy_copy(text, length);
    text_rows rows = {.cursor = copy, .next_line = 1};
    palpa_result result =
        copy ? palpa_recording_read(next_row, &rows, recording, error) : UNLESS_SHORT(false);
    free(copy);
    return result;
}
