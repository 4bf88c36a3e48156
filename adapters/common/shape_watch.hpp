// Notices that a host has edited a shape in place, which neither engine reports.
#ifndef PALPA_ADAPTERS_SHAPE_WATCH_HPP
#define PALPA_ADAPTERS_SHAPE_WATCH_HPP

#include <palpa/port.h>

#include <palpa/vector_math.h>

#include <algorithm>
#include <array>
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

// The parts of a shape that Palpa has been given. A level or a terrain is too large to watch whole.
class ShapeWatch
{
public:
    // `digest_in(box)` digests the pieces that are in the box now. Returns how often they have
    // changed.
    template <typename DigestIn> uint64_t count_edits(DigestIn digest_in)
    {
        for (size_t i = 0; i < count; i++)
            if (digest_in(parts[i].box) != parts[i].digest)
                start_afresh();
        return edits;
    }

    template <typename DigestIn> void watch(const palpa_bounds &described, DigestIn digest_in)
    {
        auto is_covered = [&](const Part &part) { return bounds_contain(described, part.box); };
        count = std::remove_if(parts.begin(), parts.begin() + count, is_covered) - parts.begin();
        if (count == parts.size())
            start_afresh();
        parts[count++] = {described, digest_in(described)};
    }

private:
    struct Part {
        palpa_bounds box; // in the body's frame
        uint64_t digest;
    };

    // A new version makes Palpa ask again for each part that it still uses.
    void start_afresh()
    {
        edits++;
        count = 0;
    }

    std::array<Part, 4> parts = {};
    size_t count = 0;
    uint64_t edits = 0;
};

} // namespace palpa_adapter

#endif
