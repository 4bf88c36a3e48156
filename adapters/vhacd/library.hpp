// All that is asked of V-HACD.
#ifndef PALPA_VHACD_LIBRARY_HPP
#define PALPA_VHACD_LIBRARY_HPP

#include <palpa/shape.h>

#include <vector>

namespace palpa_vhacd_detail
{

using Points = std::vector<palpa_vec3>;

// Divides a mesh into convex regions, and gives the corners of each. They are made of voxels, so
// they cover every triangle and stand out a little.
std::vector<Points> find_regions(const palpa_shape_desc &mesh);
// The corners that matter most to the points' hull. There are none if it finds no hull.
Points find_main_corners(const Points &points, uint32_t most);

} // namespace palpa_vhacd_detail

#endif
