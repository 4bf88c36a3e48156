// Numbers as short text that reads back to the same bits.
#ifndef PALPA_IO_NUMBER_TEXT_H
#define PALPA_IO_NUMBER_TEXT_H

typedef struct number_text {
    char digits[32];
} number_text;

number_text text_of_float(float value);
number_text text_of_double(double value);

#endif
