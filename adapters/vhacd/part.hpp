// What lies of a mesh within some planes, and the hull of that. The hull's corners are on the mesh
// itself, so a flat foot stays flat.
#ifndef PALPA_VHACD_PART_HPP
#define PALPA_VHACD_PART_HPP

#include "library.hpp"
#include "source.hpp"

namespace palpa_vhacd_detail
{

struct Plane {
    float height(vec3 point) const
    {
        return vec3_dot(normal, point) - offset;
    }

    vec3 normal;
    float offset;
};

struct Hull {
    // Flat points give no corners and no faces.
    static Hull around(const Points &points, const Source &source);
    // How far a ray from within goes before it leaves.
    float depth(vec3 point, vec3 direction) const;

    Points corners;
    std::vector<palpa_triangle> triangles;
    std::vector<Plane> faces;
    float volume = 0;
};

struct Part {
    static Part whole(const Source &source);
    Part within(const Hull &region, const Source &source) const;
    Part behind(Plane cut, const Source &source) const;

    std::vector<Fragment> fragments;
    Points buried; // corners inside the solid, which no fragment reaches
    Hull hull;
};

// Whether a place on a fragment belongs behind a cut. One in the plane goes with its solid.
bool lies_behind(Plane cut, vec3 point, vec3 normal, const Source &source);

} // namespace palpa_vhacd_detail

#endif
