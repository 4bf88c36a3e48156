// Finds whether a point is inside a mesh, from the triangles above and below it. The nearest
// triangle cannot tell, since it may be buried in another shell.
#ifndef PALPA_VHACD_COLUMNS_HPP
#define PALPA_VHACD_COLUMNS_HPP

#include <palpa/shape.h>

#include <vector>

namespace palpa_vhacd_detail
{

class Columns
{
public:
    explicit Columns(const palpa_shape *shape);
    bool encloses(palpa_vec3 point) const;

private:
    size_t column(float place, int axis) const;

    palpa_shape_desc mesh = {};
    palpa_bounds bounds;
    std::vector<std::vector<uint32_t>> triangles; // over each cell of a level grid
};

} // namespace palpa_vhacd_detail

#endif
