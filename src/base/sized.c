#include "base/sized.h"

#include "base/error.h"

#include <string.h>

// A size outside these comes from a struct that was never initialised, or from sizeof a pointer.
enum {
    smallest_struct_bytes = 12,
    largest_struct_bytes = 1 << 16
};

static bool is_plausible(size_t size)
{
    return size >= smallest_struct_bytes && size <= largest_struct_bytes;
}

void sized_write(void *theirs, size_t their_size, const void *ours, size_t our_size)
{
    if (!theirs || !is_plausible(their_size))
        return;
    memcpy(theirs, ours, their_size < our_size ? their_size : our_size);
    if (their_size > our_size)
        memset((char *)theirs + our_size, 0, their_size - our_size);
    uint32_t size = (uint32_t)their_size;
    memcpy(theirs, &size, sizeof size);
}

palpa_result sized_output(void *theirs, size_t their_size, const void *ours, size_t our_size,
                          palpa_error *error)
{
    TRY(check_present(theirs, "the output struct", error));
    if (!is_plausible(their_size))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "size must be sizeof the output struct, got %zu",
                    their_size);
    sized_write(theirs, their_size, ours, our_size);
    return PALPA_OK;
}

palpa_result sized_read(void *ours, size_t our_size, const void *theirs, const char *type_name,
                        palpa_error *error)
{
    TRY(check_present(theirs, type_name, error));
    uint32_t size;
    memcpy(&size, theirs, sizeof size);
    if (!is_plausible(size))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "%s has size %u: fill it with %s_init first",
                    type_name, (unsigned)size, type_name);
    memcpy(ours, theirs, size < our_size ? size : our_size);
    size = (uint32_t)our_size;
    memcpy(ours, &size, sizeof size);
    return PALPA_OK;
}
