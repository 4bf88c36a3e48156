// The mesh that is being decomposed: which side of it is solid, and how closely parts follow it.
#ifndef PALPA_VHACD_SOURCE_HPP
#define PALPA_VHACD_SOURCE_HPP

#include "columns.hpp"

#include <palpa/vector_math.h>

#include <array>

namespace palpa_vhacd_detail
{

// A triangle of the mesh, or what planes have left of one.
struct Fragment {
    std::array<vec3, 3> corners;
    vec3 normal; // outward
};

struct Source {
    explicit Source(const palpa_shape *mesh);

    // Metres to the surface, and negative inside. A sheet has no inside.
    float distance(vec3 point) const;

    const palpa_shape *shape;
    palpa_shape_desc desc = {};
    Columns columns;
    std::vector<Fragment> fragments;
    bool is_sheet;   // it has wide openings, as a cup that is modelled as a single surface has
    float tolerance; // metres that a part may stand off the surface
    float flatness;  // metres within which a point is on a plane
    float thickness; // metres, of a sheet's parts
};

} // namespace palpa_vhacd_detail

#endif
