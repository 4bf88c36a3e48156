// V-HACD divides the mesh into regions, and each part is fitted to the triangles in one of them.
// Voxels cannot follow a crease, such as that between a pan's floor and its wall, so a part that
// still bridges a hollow is then cut in two.
#include "common.h"
#include "common/parts.hpp"
#include "hollow.hpp"

#include <palpa/vhacd.h>

#include <algorithm>
#include <new>

namespace palpa_vhacd_detail
{
namespace
{

constexpr size_t most_parts = 128;
constexpr uint32_t most_convex_corners = 1024;

struct Examined {
    Examined(Part given, const Source &source)
        : part(std::move(given)), hollow(find_hollow(part, source))
    {
    }

    Part part;
    Hollow hollow;
};

std::vector<Examined> fit_regions(const Part &whole, const Source &source)
{
    std::vector<Examined> parts;
    for (const Points &corners : find_regions(source.desc)) {
        Hull region = Hull::around(corners, source);
        if (region.faces.empty())
            continue;
        Part part = whole.within(region, source);
        if (!part.hull.faces.empty())
            parts.emplace_back(std::move(part), source);
    }
    return parts;
}

void cut_hollows(std::vector<Examined> &parts, const Source &source)
{
    while (!parts.empty() && parts.size() < most_parts) {
        Examined &worst =
            *std::max_element(parts.begin(), parts.end(), [](const Examined &a, const Examined &b) {
                return a.hollow.depth < b.hollow.depth;
            });
        if (worst.hollow.depth == 0)
            return;
        Plane cut = worst.hollow.cut;
        Part behind = worst.part.behind(cut, source);
        Part ahead = worst.part.behind({vec3_negate(cut.normal), -cut.offset}, source);
        worst.hollow.depth = 0;
        if (behind.hull.faces.empty() || ahead.hull.faces.empty())
            continue;
        worst = Examined(std::move(behind), source);
        parts.emplace_back(std::move(ahead), source);
    }
}

palpa_result decompose(const palpa_shape *mesh, palpa_shape **convex, palpa_error *error)
{
    Source source(mesh);
    palpa_shape_desc desc = source.desc;
    desc.kind = PALPA_SHAPE_HULL;
    Examined whole(Part::whole(source), source);
    std::vector<Examined> parts;
    if (whole.hollow.depth > 0)
        parts = fit_regions(whole.part, source);
    cut_hollows(parts, source);
    if (parts.empty()) {
        // A convex solid keeps many corners, so that a ball still rolls.
        Points corners(desc.points, desc.points + desc.point_count);
        if (source.is_sheet)
            corners = whole.part.hull.corners;
        else if (corners.size() > most_convex_corners)
            corners = find_main_corners(corners, most_convex_corners);
        desc.points = corners.data();
        desc.point_count = static_cast<uint32_t>(corners.size());
        return palpa_shape_create(&desc, convex, error);
    }
    palpa_adapter::Parts hulls(desc.hooks, error);
    for (const Examined &each : parts)
        hulls.add(desc, each.part.hull.corners, pose_identity);
    return hulls.join(convex);
}

} // namespace
} // namespace palpa_vhacd_detail

palpa_result palpa_vhacd_decompose(const palpa_shape *mesh, palpa_shape **convex,
                                   palpa_error *error)
{
    if (convex == nullptr)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "the place for the convex parts is null");
    *convex = nullptr;
    palpa_shape_desc desc;
    palpa_shape_describe(mesh, &desc, sizeof desc);
    if (mesh == nullptr || desc.kind != PALPA_SHAPE_MESH)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "the shape to decompose must be a mesh");
#ifdef __cpp_exceptions
    try {
        return palpa_vhacd_detail::decompose(mesh, convex, error);
    } catch (const std::bad_alloc &) {
        return FAIL(error, PALPA_ERROR_MEMORY, "out of memory while decomposing a mesh");
    }
#else
    return palpa_vhacd_detail::decompose(mesh, convex, error);
#endif
}
