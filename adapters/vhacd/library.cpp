#include "library.hpp"

#include <cstdio> // V-HACD needs it, and does not say so

#define ENABLE_VHACD_IMPLEMENTATION 1
#define VHACD_DISABLE_THREADING 1
// The host may have another version of it.
#define VHACD palpa_vhacd_upstream
#include <VHACD.h>

namespace palpa_vhacd_detail
{
namespace
{

// V-HACD's own defaults take seconds. The parts' precision comes from fitting, so these are coarse.
constexpr uint32_t voxel_count = 10000;
constexpr uint32_t halvings = 5;
constexpr uint32_t most_regions = 16;
constexpr uint32_t most_region_corners = 2048; // all of them, so that a region loses no triangle

Points to_palpa(const std::vector<VHACD::Vertex> &vertices)
{
    Points points;
    for (const VHACD::Vertex &vertex : vertices)
        points.push_back({static_cast<float>(vertex.mX), static_cast<float>(vertex.mY),
                          static_cast<float>(vertex.mZ)});
    return points;
}

} // namespace

std::vector<Points> find_regions(const palpa_shape_desc &mesh)
{
    VHACD::IVHACD::Parameters parameters;
    parameters.m_resolution = voxel_count;
    parameters.m_maxRecursionDepth = halvings - 1;
    parameters.m_maxConvexHulls = most_regions;
    parameters.m_maxNumVerticesPerCH = most_region_corners;
    parameters.m_shrinkWrap = false;
    parameters.m_asyncACD = false;
    auto release = [](VHACD::IVHACD *library) { library->Release(); };
    std::unique_ptr<VHACD::IVHACD, decltype(release)> library(VHACD::CreateVHACD(), release);
    library->Compute(&mesh.points->x, mesh.point_count, mesh.triangles->corners,
                     mesh.triangle_count, parameters);
    std::vector<Points> regions;
    VHACD::IVHACD::ConvexHull hull;
    for (uint32_t i = 0; library->GetConvexHull(i, hull); i++)
        regions.push_back(to_palpa(hull.m_points));
    return regions;
}

Points find_main_corners(const Points &points, uint32_t most)
{
    std::vector<VHACD::Vertex> vertices;
    for (palpa_vec3 point : points)
        vertices.emplace_back(point.x, point.y, point.z);
    VHACD::QuickHull hull;
    return hull.ComputeConvexHull(vertices, most) > 0 ? to_palpa(hull.GetVertices()) : Points();
}

} // namespace palpa_vhacd_detail
