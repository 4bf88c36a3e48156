// Notices that a host has edited a shape in place, which neither engine reports.
#ifndef PALPA_ADAPTERS_SHAPE_WATCH_HPP
#define PALPA_ADAPTERS_SHAPE_WATCH_HPP

#include <palpa/port.h>

#include <cstring>
#include <initializer_list>

namespace palpa_adapter
{

// Of the pieces of a shape, in any order.
class Digest
{
public:
    void add(const void *piece, std::initializer_list<palpa_vec3> points)
    {
        constexpr uint64_t mixer = 0x9E3779B97F4A7C15;
        uint64_t hash = reinterpret_cast<uintptr_t>(piece) + 1;
        for (palpa_vec3 point : points)
            for (float coordinate : {point.x, point.y, point.z}) {
                uint32_t bits = 0;
                std::memcpy(&bits, &coordinate, sizeof bits);
                hash = (hash ^ hash >> 29 ^ bits) * mixer;
            }
        sum += hash;
    }

    uint64_t sum = 0;
};

// The part of a shape that Palpa was last given. A level or a terrain is too large to watch whole.
struct ShapeWatch {
    // `digest_in(box)` digests the pieces that are in the box now. Returns how often they have
    // changed.
    template <typename DigestIn> uint64_t count_edits(DigestIn digest_in)
    {
        uint64_t now = is_on ? digest_in(box) : digest;
        edits += static_cast<uint64_t>(now != digest);
        digest = now;
        return edits;
    }

    template <typename DigestIn> void watch(const palpa_bounds &described, DigestIn digest_in)
    {
        is_on = true;
        box = described;
        digest = digest_in(box);
    }

    bool is_on = false;
    palpa_bounds box = {}; // in the body's frame
    uint64_t digest = 0, edits = 0;
};

} // namespace palpa_adapter

#endif
