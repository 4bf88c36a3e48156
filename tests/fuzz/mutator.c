#include "fuzz/readers.h"
#include "support/testing.h"

#include <ctype.h>
#include <string.h>

size_t fuzz_change_a_number(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    static const char *const awkward[] = {
        "0",   "1",    "-1",  "2",   "0.5",  "1e-9", "1e-6",  "1e-4",  "0.001",     "10",
        "256", "4096", "1e6", "1e9", "-1e9", "1e38", "1e300", "1e-40", "4294967296"};
    const char *number = awkward[seed % COUNT_OF(awkward)];
    size_t start = size ? seed / COUNT_OF(awkward) % size : 0;
    while (start < size && !isdigit(bytes[start]))
        start++;
    size_t end = start;
    while (end < size && bytes[end] && strchr("0123456789.-e", bytes[end]))
        end++;
    while (start > 0 && bytes[start - 1] && strchr("0123456789.-", bytes[start - 1]))
        start--;
    size_t length = strlen(number);
    if (size - (end - start) + length > capacity)
        return size;
    memmove(bytes + start + length, bytes + end, size - end);
    for (size_t index = 0; index < length; index++)
        bytes[start + index] = (uint8_t)number[index];
    return size - (end - start) + length;
}
