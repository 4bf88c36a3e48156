#include "io/csv.h"

#include <stdlib.h>
#include <string.h>

char csv_guess_separator(const char *text)
{
    char best = ',';
    size_t best_count = 0;
    for (const char *candidate = ",;\t|"; *candidate; candidate++) {
        size_t count = 0;
        for (const char *at = text; *at && *at != '\n'; at++)
            count += *at == *candidate;
        if (count > best_count) {
            best = *candidate;
            best_count = count;
        }
    }
    return best;
}

// How many bytes of white space start `text`; a no-break space takes two.
static size_t padding_at(const char *text, char separator)
{
    if (text[0] == '\xC2' && text[1] == '\xA0')
        return 2;
    return (*text == ' ' || *text == '\t') && *text != separator;
}

// Returns the character that ended the field, and leaves the cursor after it.
static char take_field(char **cursor, char separator, csv_row *row)
{
    char *from = *cursor;
    while (padding_at(from, separator))
        from += padding_at(from, separator);
    bool quoted = *from == '"';
    from += quoted;
    char *to = from;
    char *end = from;
    if (row->count < csv_most_fields)
        row->fields[row->count++] = from;
    while (*from && (quoted || (*from != separator && *from != '\n'))) {
        if (quoted && *from == '"' && *++from != '"') {
            quoted = false;
            continue;
        }
        row->line_count += *from == '\n';
        size_t padding = padding_at(from, separator);
        for (size_t left = padding ? padding : 1; left > 0; left--)
            *to++ = *from++;
        end = padding ? end : to;
    }
    row->unclosed_quote = quoted;
    char ending = *from;
    *cursor = ending ? from + 1 : from;
    *end = 0;
    return ending;
}

char *csv_split_row(char *text, char separator, csv_row *row)
{
    row->count = 0;
    row->line_count = 1;
    while (take_field(&text, separator, row) == separator)
        continue;
    for (size_t field = 0; field < row->count; field++)
        if (row->fields[field][0])
            return text;
    row->count = 0;
    return text;
}

bool csv_number(const char *field, double *number)
{
    static const char typeset_minus[] = "\xE2\x88\x92";
    bool negated = strncmp(field, typeset_minus, sizeof typeset_minus - 1) == 0;
    field += negated ? sizeof typeset_minus - 1 : 0;
    char digits[64];
    size_t length = strlen(field);
    if (length == 0 || length >= sizeof digits)
        return false;
    memcpy(digits, field, length + 1);
    char *comma = strchr(digits, ',');
    if (comma)
        *comma = '.';
    char *end;
    *number = strtod(digits, &end) * (negated ? -1 : 1);
    return *end == 0;
}
