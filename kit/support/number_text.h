// Numbers as short text that reads back to the same bits.
#ifndef PALPA_KIT_SUPPORT_NUMBER_TEXT_H
#define PALPA_KIT_SUPPORT_NUMBER_TEXT_H

typedef struct number_text {
    char digits[32];
} number_text;

number_text text_of_float(float value);
number_text text_of_double(double value);

#endif
