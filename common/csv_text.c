#include "common/csv_text.h"

#include "common/number_text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char csv_guess_separator(const char *text)
{
    char best = ',';
    size_t best_count = 0;
    for (const char *candidate = ",;\t|"; *candidate; candidate++) {
        size_t count = 0;
        for (const char *at = text; *at && *at != '\n' && *at != '\r'; at++)
            count += *at == *candidate;
        if (count > best_count) {
            best = *candidate;
            best_count = count;
        }
    }
    return best;
}

// Spreadsheets pad with no-break spaces too, and inside quotes.
static char *trim(char *field)
{
    static const char no_break_space[] = "\xC2\xA0";
    for (char *at = field; (at = strstr(at, no_break_space));)
        at[0] = at[1] = ' ';
    for (size_t length = strlen(field); length && strchr(" \t\r\n", field[length - 1]);)
        field[--length] = 0;
    return field + strspn(field, " \t");
}

// Takes the quotes off the field at `*cursor`, in place, and returns the character that ended it.
static char cut_field(char **cursor, char separator, csv_row *row)
{
    char *kept = *cursor;
    char *at = kept + strspn(kept, separator == '\t' ? " " : " \t");
    row->has_open_quote = *at == '"';
    for (at += row->has_open_quote;
         *at && (row->has_open_quote || (*at != separator && *at != '\n')); at++) {
        row->line_count += *at == '\n';
        if (row->has_open_quote && *at == '"' && at[1] != '"')
            row->has_open_quote = false;
        else
            *kept++ = *(at += row->has_open_quote && *at == '"');
    }
    char ending = *at;
    *kept = 0;
    *cursor = at + (ending != 0);
    return ending;
}

char *csv_split_row(char *text, char separator, csv_row *row)
{
    row->count = 0;
    row->line_count = 1;
    bool has_text = false;
    for (char ending = separator; ending == separator;) {
        char *field = text;
        ending = cut_field(&text, separator, row);
        field = trim(field);
        has_text |= field[0] != 0;
        if (row->count < csv_most_fields)
            row->fields[row->count++] = field;
    }
    row->count *= has_text;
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
    char *end;
    *number = strtod(digits, &end);
    // The C library reads only its locale's mark, which may be either.
    if (*end == ',' || *end == '.') {
        *end = *end == ',' ? '.' : ',';
        *number = strtod(digits, &end);
    }
    *number *= negated ? -1 : 1;
    return *end == 0;
}

typedef bool writer(void *user, const void *bytes, size_t count);

static bool write_name(const char *name, writer *write, void *user)
{
    if (!strpbrk(name, ",\"\r\n"))
        return write(user, ",", 1) && write(user, name, strlen(name));
    bool done = write(user, ",\"", 2);
    for (; done && *name; name++)
        done = write(user, name, 1) && (*name != '"' || write(user, name, 1));
    return done && write(user, "\"", 1);
}

bool csv_write_sample(const char *player, palpa_side side, const palpa_hand_sample *sample,
                      writer *write, void *user)
{
    bool done = true;
    for (palpa_joint joint = 0; done && joint < PALPA_JOINT_COUNT; joint++) {
        palpa_vec3 at = sample->pose.joints[joint].position;
        palpa_quat turn = sample->pose.joints[joint].rotation;
        char row[12 * sizeof(number_text)];
        int length = snprintf(
            row, sizeof row, "%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%s,%u",
            text_of_double(sample->time).digits, palpa_side_name(side), palpa_joint_name(joint),
            text_of_float(at.x).digits, text_of_float(at.y).digits, text_of_float(at.z).digits,
            text_of_float(turn.x).digits, text_of_float(turn.y).digits,
            text_of_float(turn.z).digits, text_of_float(turn.w).digits,
            text_of_float(sample->pose.radii[joint]).digits, sample->tracked_joints >> joint & 1U);
        done = write(user, row, (size_t)length) && (!player || write_name(player, write, user)) &&
               write(user, "\n", 1);
    }
    return done;
}
