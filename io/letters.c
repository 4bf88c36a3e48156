#include "io/letters.h"

size_t letter_size(const char *text)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    if (bytes[0] < 0xC2 || bytes[0] > 0xF4)
        return 0;
    size_t size = bytes[0] < 0xE0 ? 2 : bytes[0] < 0xF0 ? 3 : 4;
    for (size_t at = 1; at < size; at++)
        if ((bytes[at] & 0xC0U) != 0x80)
            return 0;
    return size;
}

void text_make_printable(char *text)
{
    for (; *text; text += letter_size(text))
        if (!letter_size(text) || ((unsigned char)*text < ' ' && *text != '\n'))
            *text = '?';
}
