#include "source.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <vector>

namespace palpa_vhacd_detail
{
namespace
{

constexpr float tolerated_share_of_size = 0.01F;
constexpr float least_tolerance_metres = 0.0003F;
constexpr float most_tolerance_metres = 0.003F;
constexpr float sheet_metres = 0.001F;
constexpr float flat_share_of_tolerance = 0.05F;
constexpr float rounding_share = 1e-6F;
// A mesh is a sheet if its rim is longer than this share of the square root of its area. So a
// bottle's mouth is an opening, and a few missing triangles are not.
constexpr float open_rim_share = 0.25F;

// For each point, the first that is in its place. Exporters repeat points along seams.
std::vector<uint32_t> weld(const palpa_shape_desc &mesh, vec3 origin, float cell_metres)
{
    std::map<std::array<long, 3>, uint32_t> firsts;
    std::vector<uint32_t> welded;
    for (uint32_t i = 0; i < mesh.point_count; i++) {
        vec3 cell = vec3_scale(vec3_sub(mesh.points[i], origin), 1 / cell_metres);
        std::array<long, 3> place = {lroundf(cell.x), lroundf(cell.y), lroundf(cell.z)};
        welded.push_back(firsts.emplace(place, i).first->second);
    }
    return welded;
}

// The length of the edges that have a triangle on one side only.
float rim_metres(const palpa_shape_desc &mesh, const std::vector<uint32_t> &welded)
{
    std::vector<std::pair<uint32_t, uint32_t>> edges;
    for (uint32_t i = 0; i < mesh.triangle_count; i++)
        for (int corner = 0; corner < 3; corner++)
            edges.emplace_back(std::minmax(welded[mesh.triangles[i].corners[corner]],
                                           welded[mesh.triangles[i].corners[(corner + 1) % 3]]));
    std::sort(edges.begin(), edges.end());
    float length = 0;
    for (size_t i = 0; i < edges.size(); i++) {
        if (i + 1 < edges.size() && edges[i] == edges[i + 1])
            i++;
        else
            length += vec3_distance(mesh.points[edges[i].first], mesh.points[edges[i].second]);
    }
    return length;
}

} // namespace

Source::Source(const palpa_shape *mesh) : shape(mesh), columns(mesh)
{
    palpa_shape_describe(shape, &desc, sizeof desc);
    palpa_bounds bounds = palpa_shape_bounds(shape);
    vec3 centre = bounds_centre(bounds);
    float size = 2 * vec3_max_abs(bounds_half_size(bounds));
    float rounding = rounding_share * (size + vec3_max_abs(centre));
    tolerance = std::max(
        std::clamp(tolerated_share_of_size * size, least_tolerance_metres, most_tolerance_metres),
        rounding / flat_share_of_tolerance);
    flatness = flat_share_of_tolerance * tolerance;
    thickness = std::max(sheet_metres, tolerance / 2);

    double area = 0;
    double volume = 0;
    for (uint32_t i = 0; i < desc.triangle_count; i++) {
        const uint32_t *corners = desc.triangles[i].corners;
        vec3 first = desc.points[corners[0]];
        vec3 across = vec3_cross(vec3_sub(desc.points[corners[1]], first),
                                 vec3_sub(desc.points[corners[2]], first));
        float length = vec3_length(across);
        area += length / 2;
        volume += vec3_dot(across, vec3_sub(first, centre)) / 6;
        if (length > 0)
            fragments.push_back({{first, desc.points[corners[1]], desc.points[corners[2]]},
                                 vec3_scale(across, 1 / length)});
    }
    if (volume < 0)
        for (Fragment &fragment : fragments)
            fragment.normal = vec3_negate(fragment.normal);
    // A sheet that is modelled with both of its faces has no rim, and no volume either.
    is_sheet = std::abs(volume) < rounding * area ||
               rim_metres(desc, weld(desc, centre, flatness)) > open_rim_share * std::sqrt(area);
}

float Source::distance(vec3 point) const
{
    float metres = std::abs(palpa_shape_nearest(shape, point).distance);
    return !is_sheet && columns.encloses(point) ? -metres : metres;
}

} // namespace palpa_vhacd_detail
