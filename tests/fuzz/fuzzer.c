// libFuzzer's entry points. PALPA_FUZZ_READER names the reader.
#include "fuzz/readers.h"

#include <stdlib.h>
#include <string.h>

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t capacity);

static const char *reader(void)
{
    const char *name = getenv("PALPA_FUZZ_READER");
    return name ? name : "";
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    if (!fuzz_read(reader(), bytes, size))
        abort();
    return 0;
}

// Changing bytes blindly seldom leaves a scene that is still JSON, so the stage gets few of those.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t capacity, unsigned seed)
{
    const unsigned ways = 8;
    unsigned by_number = strcmp(reader(), "stage") == 0 ? 7 : 2;
    return seed % ways < by_number ? fuzz_change_a_number(bytes, size, capacity, seed / ways)
                                   : LLVMFuzzerMutate(bytes, size, capacity);
}
