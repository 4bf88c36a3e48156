// How far a part's hull stands off the mesh, and the cut that would mend that.
#ifndef PALPA_VHACD_HOLLOW_HPP
#define PALPA_VHACD_HOLLOW_HPP

#include "part.hpp"

namespace palpa_vhacd_detail
{

struct Hollow {
    float depth = 0; // metres; 0 if the part is within the tolerance
    Plane cut = {};
};

Hollow find_hollow(const Part &part, const Source &source);

} // namespace palpa_vhacd_detail

#endif
