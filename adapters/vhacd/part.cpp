#include "part.hpp"

#include <algorithm>
#include <memory>

namespace palpa_vhacd_detail
{
namespace
{

constexpr uint32_t most_part_corners = 128;
constexpr size_t most_exact_points = 2048;

vec3 farthest_along(const Points &points, vec3 direction)
{
    return *std::max_element(points.begin(), points.end(), [&](vec3 a, vec3 b) {
        return vec3_dot(a, direction) < vec3_dot(b, direction);
    });
}

// Keeps what is behind the cut of a convex polygon. `spare` saves an allocation.
void clip(Points &polygon, Points &spare, Plane cut, vec3 normal, const Source &source)
{
    auto height = [&](vec3 point) {
        return std::abs(cut.height(point)) > source.flatness ? cut.height(point) : 0;
    };
    bool reaches_behind = false;
    bool reaches_ahead = false;
    for (vec3 corner : polygon) {
        reaches_behind |= height(corner) < 0;
        reaches_ahead |= height(corner) > 0;
    }
    if (!reaches_behind && (reaches_ahead || !lies_behind(cut, polygon[0], normal, source)))
        polygon.clear();
    if (!reaches_behind || !reaches_ahead)
        return;
    spare.clear();
    for (size_t i = 0; i < polygon.size(); i++) {
        vec3 next = polygon[(i + 1) % polygon.size()];
        float here = height(polygon[i]);
        if (here <= 0)
            spare.push_back(polygon[i]);
        if (here * height(next) < 0)
            spare.push_back(vec3_lerp(polygon[i], next, here / (here - height(next))));
    }
    polygon.swap(spare);
}

std::vector<Fragment> clip(const std::vector<Fragment> &fragments, const std::vector<Plane> &cuts,
                           const Source &source)
{
    std::vector<Fragment> kept;
    Points polygon;
    Points spare;
    for (const Fragment &fragment : fragments) {
        polygon.assign(fragment.corners.begin(), fragment.corners.end());
        for (size_t i = 0; i < cuts.size() && !polygon.empty(); i++)
            clip(polygon, spare, cuts[i], fragment.normal, source);
        for (size_t i = 2; i < polygon.size(); i++)
            kept.push_back({{polygon[0], polygon[i - 1], polygon[i]}, fragment.normal});
    }
    return kept;
}

// V-HACD's hulls can be held to a number of corners, but it gives up on a few sets of points.
Hull small_hull(const Points &points, const Source &source)
{
    Hull exact = points.size() <= most_exact_points ? Hull::around(points, source) : Hull();
    if (points.size() <= most_exact_points && exact.corners.size() <= most_part_corners)
        return exact;
    Hull small = Hull::around(find_main_corners(points, most_part_corners), source);
    return small.faces.empty() ? Hull::around(points, source) : small;
}

void wrap(Part &part, const Source &source)
{
    Points points = part.buried;
    for (const Fragment &fragment : part.fragments)
        points.insert(points.end(), fragment.corners.begin(), fragment.corners.end());
    if (!source.is_sheet)
        part.hull = small_hull(points, source);
    if (!part.hull.faces.empty())
        return;
    palpa_bounds bounds = palpa_shape_bounds(source.shape);
    // The foot of a sheet is thickened upward, whichever way it faces, so that it stands at its
    // height.
    bool is_tall = bounds.upper.y - bounds.lower.y > source.thickness;
    for (const Fragment &fragment : part.fragments) {
        vec3 back = vec3_scale(fragment.normal, -source.thickness);
        if (is_tall && fragment.corners[0].y + back.y < bounds.lower.y - source.thickness / 2)
            back = vec3_negate(back);
        for (vec3 corner : fragment.corners)
            points.push_back(vec3_add(corner, back));
    }
    part.hull = small_hull(points, source);
}

void keep_if_buried(Part &part, vec3 point, const Source &source)
{
    if (source.distance(point) < -source.flatness)
        part.buried.push_back(point);
}

} // namespace

bool lies_behind(Plane cut, vec3 point, vec3 normal, const Source &source)
{
    float height = cut.height(point);
    return std::abs(height) > source.flatness ? height < 0 : vec3_dot(normal, cut.normal) >= 0;
}

Hull Hull::around(const Points &points, const Source &source)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_HULL;
    desc.points = points.data();
    desc.point_count = static_cast<uint32_t>(points.size());
    palpa_shape *made = nullptr;
    palpa_result result = palpa_shape_create(&desc, &made, nullptr);
#ifdef __cpp_exceptions
    if (result == PALPA_ERROR_MEMORY)
        throw std::bad_alloc();
#endif
    if (result != PALPA_OK)
        return {};
    std::unique_ptr<palpa_shape, void (*)(palpa_shape *)> shape(made, palpa_shape_release);
    palpa_shape_describe(made, &desc, sizeof desc);
    Hull hull = {{desc.points, desc.points + desc.point_count},
                 {desc.triangles, desc.triangles + desc.triangle_count},
                 {},
                 palpa_shape_volume(made)};
    for (palpa_triangle triangle : hull.triangles) {
        vec3 first = hull.corners[triangle.corners[0]];
        vec3 across = vec3_cross(vec3_sub(hull.corners[triangle.corners[1]], first),
                                 vec3_sub(hull.corners[triangle.corners[2]], first));
        if (vec3_length(across) == 0)
            continue;
        vec3 normal = vec3_scale(across, 1 / vec3_length(across));
        // A sliver's normal is not to be trusted, so each plane is moved out to the farthest
        // corner.
        Plane face = {normal, vec3_dot(normal, farthest_along(hull.corners, normal))};
        if (-face.height(farthest_along(hull.corners, vec3_negate(normal))) < source.flatness)
            return {};
        hull.faces.push_back(face);
    }
    return hull;
}

float Hull::depth(vec3 point, vec3 direction) const
{
    constexpr float grazing_cosine = 0.05F;
    float depth = vec3_dot(vec3_sub(farthest_along(corners, direction), point), direction);
    for (Plane face : faces) {
        float closing = vec3_dot(face.normal, direction);
        if (closing > grazing_cosine)
            depth = std::min(depth, -face.height(point) / closing);
    }
    return depth;
}

Part Part::whole(const Source &source)
{
    Part part = {source.fragments, {}, {}};
    wrap(part, source);
    return part;
}

Part Part::within(const Hull &region, const Source &source) const
{
    Part part = {clip(fragments, region.faces, source), {}, {}};
    for (vec3 corner : region.corners)
        keep_if_buried(part, corner, source);
    wrap(part, source);
    return part;
}

Part Part::behind(Plane cut, const Source &source) const
{
    Part part = {clip(fragments, {cut}, source), {}, {}};
    for (vec3 corner : buried)
        if (cut.height(corner) <= 0)
            part.buried.push_back(corner);
    for (palpa_triangle triangle : hull.triangles) {
        for (int i = 0; i < 3; i++) {
            vec3 from = hull.corners[triangle.corners[i]];
            vec3 to = hull.corners[triangle.corners[(i + 1) % 3]];
            float low = cut.height(from);
            float high = cut.height(to);
            if (low < 0 && high > 0)
                keep_if_buried(part, vec3_lerp(from, to, low / (low - high)), source);
        }
    }
    wrap(part, source);
    return part;
}

} // namespace palpa_vhacd_detail
