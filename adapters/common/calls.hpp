// Errors and sized structs, as the API's conventions have them.
#ifndef PALPA_ADAPTERS_CALLS_HPP
#define PALPA_ADAPTERS_CALLS_HPP

#include <palpa/port.h>

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace palpa_adapter
{

inline palpa_result fail(palpa_error *error, palpa_result result, const char *cause,
                         const char *detail = "")
{
    if (error != nullptr)
        (void)std::snprintf(error->message, sizeof error->message, "%s%s", cause, detail);
    return result;
}

template <typename Sized> void write_sized(Sized *theirs, size_t size, Sized ours)
{
    ours.size = static_cast<uint32_t>(size);
    if (theirs != nullptr)
        std::memcpy(theirs, &ours, std::min(size, sizeof ours));
}

// The caller's struct over the defaults, for whatever fields it has.
template <typename Sized> Sized read_sized(const Sized *theirs, void (*init)(Sized *, size_t))
{
    Sized ours;
    init(&ours, sizeof ours);
    if (theirs != nullptr)
        std::memcpy(&ours, theirs, std::min<size_t>(theirs->size, sizeof ours));
    return ours;
}

} // namespace palpa_adapter

#endif
