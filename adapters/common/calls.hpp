// What the calls of both C++ adapters share: errors, sized structs and a few of the port's rules.
#ifndef PALPA_ADAPTERS_CALLS_HPP
#define PALPA_ADAPTERS_CALLS_HPP

#include "common.h"

#include <palpa/port.h>

#include <algorithm>
#include <cmath>
#include <cstring>

namespace palpa_adapter
{

inline palpa_result fail(palpa_error *error, palpa_result result, const char *cause,
                         const char *detail = "")
{
    return FAIL(error, result, "%s%s", cause, detail);
}

template <typename Sized> void write_sized(Sized *theirs, size_t size, Sized ours)
{
    adapter_write_sized(theirs, size, &ours, sizeof ours);
}

// The caller's struct over the defaults, for whatever fields it has.
template <typename Sized> Sized read_sized(const Sized *theirs, void (*init)(Sized *, size_t))
{
    Sized ours;
    init(&ours, sizeof ours);
    adapter_read_sized(&ours, sizeof ours, theirs);
    return ours;
}

// Whether read_sized can read the desc, which may be null, and its hooks.
template <typename Desc> bool is_readable(const Desc *desc)
{
    Desc full = {};
    palpa_hooks hooks;
    return desc == nullptr ||
           (adapter_read_sized(&full, sizeof full, desc) && adapter_read_hooks(&hooks, full.hooks));
}

// Stands for the mass or inertia of an axis that the host has locked.
constexpr float immovable = 1e9F;

struct Filter {
    bool meets(const Filter &other) const
    {
        return (groups & other.collides_with) != 0 && (other.groups & collides_with) != 0;
    }

    uint32_t groups = PALPA_GROUP_ORDINARY;
    uint32_t collides_with = PALPA_ALL_GROUPS;
};

// The bounds catch a shape that was resized, and a new shape at an old one's address.
inline uint64_t shape_version(const void *shape, palpa_vec3 lower, palpa_vec3 upper)
{
    float measure = upper.x + 1.31F * upper.y + 1.73F * upper.z -
                    (2.11F * lower.x + 2.57F * lower.y + 3.01F * lower.z);
    uint32_t bits = 0;
    std::memcpy(&bits, &measure, sizeof bits);
    return reinterpret_cast<uintptr_t>(shape) ^ static_cast<uint64_t>(bits) << 32;
}

inline int substep_count(double seconds, double substeps_a_second)
{
    constexpr double rounding = 1e-3;
    double count = std::ceil(std::min(seconds, 1.0) * substeps_a_second - rounding);
    return count > 1 ? static_cast<int>(count) : 1;
}

} // namespace palpa_adapter

#endif
