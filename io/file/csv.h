// Rows and fields of delimited text, as spreadsheets and people write it.
#ifndef PALPA_IO_FILE_CSV_H
#define PALPA_IO_FILE_CSV_H

#include <stdbool.h>
#include <stddef.h>

enum {
    csv_most_fields = 256
};

typedef struct csv_row {
    size_t count; // 0 if every field is blank; fields past csv_most_fields are dropped
    const char *fields[csv_most_fields];
    size_t line_count; // more than 1 if a quoted field holds line ends
    bool unclosed_quote;
} csv_row;

// Whichever of comma, semicolon, tab and bar is commonest in the first line of `text`.
char csv_guess_separator(const char *text);
// Cuts the first row of `text` into fields, in place, without their quotes and padding. Returns
// where the next row starts.
char *csv_split_row(char *text, char separator, csv_row *row);
// Reads a whole field as a number. A decimal comma is as good as a point.
bool csv_number(const char *field, double *number);

#endif
