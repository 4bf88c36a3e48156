// Keeps UTF-8 text valid where it has been cut to fit, or came from who knows where.
#ifndef PALPA_IO_LETTERS_H
#define PALPA_IO_LETTERS_H

#include <stddef.h>

// The bytes of the letter that starts `text`; 0 if it is not UTF-8.
size_t letter_size(const char *text);
// Turns stray bytes, and control codes other than a line's end, into question marks.
void text_make_printable(char *text);

#endif
