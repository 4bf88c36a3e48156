// Delimited text, as spreadsheets and people write it. The kit needs only libpalpa, so it can use
// no CSV library.
#ifndef PALPA_COMMON_CSV_TEXT_H
#define PALPA_COMMON_CSV_TEXT_H

#include <palpa/tracking.h>

enum {
    csv_most_fields = 256
};

typedef struct csv_row {
    size_t count; // 0 if every field is blank; fields past csv_most_fields are dropped
    const char *fields[csv_most_fields];
    size_t line_count; // more than 1 if a quoted field holds line ends
    bool has_open_quote;
} csv_row;

// Whichever of comma, semicolon, tab and bar is commonest in the first line of `text`.
char csv_guess_separator(const char *text);
// Cuts the first row of `text` into fields, in place, without their quotes and padding. Its lines
// end with line feeds. Returns where the next row starts.
char *csv_split_row(char *text, char separator, csv_row *row);
// Reads a whole field as a number. A decimal comma is as good as a point.
bool csv_number(const char *field, double *number);

// A recording's header. See docs/formats.md.
static const char recording_columns[] = "time,hand,joint,px,py,pz,qx,qy,qz,qw,radius,valid";

// Gives `write` a recording's 26 rows for one sample, until that returns false. `player` is null
// if the header has no such column.
bool csv_write_sample(const char *player, palpa_side side, const palpa_hand_sample *sample,
                      bool (*write)(void *user, const void *bytes, size_t count), void *user);

#endif
