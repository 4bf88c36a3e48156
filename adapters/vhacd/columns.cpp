#include "columns.hpp"

#include <palpa/vector_math.h>

#include <algorithm>

namespace palpa_vhacd_detail
{
namespace
{

constexpr size_t columns_a_side = 32;
// Of the mesh's width. Points that are asked about often lie exactly over an edge.
constexpr double nudge_x = 1.3e-7, nudge_z = 0.7e-7;

} // namespace

Columns::Columns(const palpa_shape *shape)
    : bounds(palpa_shape_bounds(shape)), triangles(columns_a_side * columns_a_side)
{
    palpa_shape_describe(shape, &mesh, sizeof mesh);
    for (uint32_t i = 0; i < mesh.triangle_count; i++) {
        const uint32_t *corners = mesh.triangles[i].corners;
        palpa_bounds box =
            bounds_include(bounds_of_segment(mesh.points[corners[0]], mesh.points[corners[1]]),
                           mesh.points[corners[2]]);
        for (size_t x = column(box.lower.x, 0); x <= column(box.upper.x, 0); x++)
            for (size_t z = column(box.lower.z, 2); z <= column(box.upper.z, 2); z++)
                triangles[x * columns_a_side + z].push_back(i);
    }
}

size_t Columns::column(float place, int axis) const
{
    float lower = vec3_component(bounds.lower, axis);
    float share = (place - lower) / (vec3_component(bounds.upper, axis) - lower);
    return share > 0 ? static_cast<size_t>(std::min(share * columns_a_side, columns_a_side - 1.0F))
                     : 0;
}

bool Columns::encloses(vec3 point) const
{
    double x = point.x + nudge_x * (bounds.upper.x - bounds.lower.x);
    double z = point.z + nudge_z * (bounds.upper.z - bounds.lower.z);
    auto area = [&](vec3 a, vec3 b) { return (a.z - z) * (b.x - x) - (a.x - x) * (b.z - z); };
    int above = 0;
    int below = 0;
    for (uint32_t i : triangles[column(point.x, 0) * columns_a_side + column(point.z, 2)]) {
        vec3 a = mesh.points[mesh.triangles[i].corners[0]];
        vec3 b = mesh.points[mesh.triangles[i].corners[1]];
        vec3 c = mesh.points[mesh.triangles[i].corners[2]];
        double u = area(b, c);
        double v = area(c, a);
        double w = area(a, b);
        if (u * v > 0 && v * w > 0) {
            bool is_above = (u * a.y + v * b.y + w * c.y) / (u + v + w) > point.y;
            (is_above ? above : below) += u > 0 ? 1 : -1;
        }
    }
    // Both, so that a missing triangle does not make a column of empty space solid.
    return above != 0 && below != 0;
}

} // namespace palpa_vhacd_detail
