// Probes are spread over a part's surface. One is in a hollow if the hull in front of it takes in
// empty space that is far from the mesh. In a convex part no probe is in front of another, so the
// best cut is the one that separates the hollow probes from the most that stands in front of them.
#include "hollow.hpp"

#include <algorithm>
#include <optional>

namespace palpa_vhacd_detail
{
namespace
{

constexpr size_t most_hollow_probes = 24;
constexpr size_t plain_probe_count = 72;
constexpr size_t tries_a_fragment = 4;
constexpr size_t most_tries = 1024;
// A cut along a face leaves squarer parts, so it wins when it is nearly as good.
constexpr float square_cut_preference = 1.1F;

struct Probe {
    Plane plane() const
    {
        return {normal, vec3_dot(normal, point)};
    }

    bool is_behind(Plane cut, const Source &source) const
    {
        return lies_behind(cut, point, is_on_back ? vec3_negate(normal) : normal, source);
    }

    vec3 point, normal;
    bool is_on_back = false; // of a sheet
};

// Roberts' sequence, of which every first part is spread evenly.
double spread(size_t index, int dimension)
{
    constexpr double strides[] = {0.8191725133961645, 0.6710436067037893, 0.5497004779019703};
    return std::fmod(0.5 + strides[dimension] * static_cast<double>(index), 1);
}

// Half go by area and half by count, since small triangles are where the detail is.
std::vector<Probe> spread_probes(const std::vector<Fragment> &fragments)
{
    std::vector<double> weights;
    weights.reserve(fragments.size());
    double area = 0;
    for (const auto &[corners, normal] : fragments)
        weights.push_back(area += vec3_length(vec3_cross(vec3_sub(corners[1], corners[0]),
                                                         vec3_sub(corners[2], corners[0]))));
    for (size_t i = 0; i < weights.size(); i++)
        weights[i] += area * static_cast<double>(i + 1) / static_cast<double>(weights.size());
    std::vector<Probe> probes(
        std::min(plain_probe_count + tries_a_fragment * fragments.size(), most_tries));
    for (size_t i = 0; i < probes.size(); i++) {
        auto on = std::lower_bound(weights.begin(), weights.end(), spread(i, 0) * weights.back());
        const auto &[corners, normal] = fragments[on - weights.begin()];
        vec3 on_edge = vec3_lerp(corners[1], corners[2], static_cast<float>(spread(i, 1)));
        probes[i] = {vec3_lerp(corners[0], on_edge, static_cast<float>(std::sqrt(spread(i, 2)))),
                     normal};
    }
    return probes;
}

// The farthest from the mesh that the hull reaches in front of a probe, beyond `allowed` metres; or
// 0 if that is within the tolerance. So a scratch, however long, does not count as a hollow.
float depth_before(Probe probe, const Hull &hull, const Source &source, float allowed)
{
    float deepest = source.tolerance;
    float along = hull.depth(probe.point, probe.normal);
    while (along - allowed > deepest) {
        vec3 point = vec3_add_scaled(probe.point, probe.normal, along);
        deepest = std::max(deepest, source.distance(point) - allowed);
        along /= 2;
    }
    return deepest > source.tolerance ? deepest : 0;
}

float separation(Plane cut, const std::vector<Probe> &hollows, const std::vector<Probe> &probes,
                 const Source &source)
{
    Points sides[2];
    for (const Probe &probe : probes)
        sides[probe.is_behind(cut, source) ? 1 : 0].push_back(probe.point);
    float sum = 0;
    for (const Probe &hollow : hollows)
        for (vec3 point : sides[hollow.is_behind(cut, source) ? 0 : 1])
            sum += std::max(hollow.plane().height(point), 0.0F);
    return sum;
}

std::optional<Plane> choose_cut(const std::vector<Probe> &hollows, const std::vector<Probe> &probes,
                                const Source &source)
{
    constexpr float least_difference = 0.05F;
    constexpr size_t partners = 3;
    std::optional<Plane> best;
    float most = source.tolerance;
    auto consider = [&](Plane cut, float preference) {
        float score = preference * separation(cut, hollows, probes, source);
        best = score > most ? cut : best;
        most = std::max(most, score);
    };
    for (size_t i = 0; i < hollows.size(); i++) {
        Plane own = hollows[i].plane();
        consider(own, square_cut_preference);
        // The plane that halves the angle between two faces runs along the crease where they meet.
        for (size_t j = i - std::min(i, partners); j < i; j++) {
            vec3 difference = vec3_sub(own.normal, hollows[j].normal);
            float length = vec3_length(difference);
            if (length > least_difference)
                consider({vec3_scale(difference, 1 / length),
                          (own.offset - hollows[j].plane().offset) / length},
                         1);
        }
    }
    return best;
}

// What no probe faces, such as a hole in a flat sheet, shows as an edge of the hull whose middle is
// far from the mesh. The cut is square to that edge.
Hollow find_bridge(const Hull &hull, const Source &source, float allowed)
{
    Hollow found;
    for (palpa_triangle triangle : hull.triangles) {
        for (int i = 0; i < 3; i++) {
            uint32_t from = triangle.corners[i];
            uint32_t to = triangle.corners[(i + 1) % 3];
            if (from > to)
                continue;
            vec3 middle = vec3_lerp(hull.corners[from], hull.corners[to], 0.5F);
            float depth = source.distance(middle) - allowed;
            vec3 along = vec3_direction(vec3_sub(hull.corners[to], middle), vec3_unit_x);
            if (depth > std::max(found.depth, source.tolerance))
                found = {depth, Probe{middle, along}.plane()};
        }
    }
    return found;
}

} // namespace

Hollow find_hollow(const Part &part, const Source &source)
{
    if (part.fragments.empty() || part.hull.faces.empty())
        return {};
    std::vector<Probe> probes = spread_probes(part.fragments);
    std::vector<Probe> hollows;
    float deepest = 0;
    float allowed = source.is_sheet ? source.thickness : 0;
    auto look = [&](Probe probe) {
        float depth = depth_before(probe, part.hull, source, allowed);
        if (depth > 0)
            hollows.push_back(probe);
        deepest = std::max(deepest, depth);
    };
    for (size_t i = 0; i < probes.size() && hollows.size() < most_hollow_probes; i++) {
        look(probes[i]);
        if (source.is_sheet)
            look({probes[i].point, vec3_negate(probes[i].normal), true});
    }
    probes.resize(plain_probe_count);
    probes.insert(probes.end(), hollows.begin(), hollows.end());
    std::optional<Plane> cut = choose_cut(hollows, probes, source);
    Hollow bridge = find_bridge(part.hull, source, allowed);
    return cut ? Hollow{std::max(deepest, bridge.depth), *cut} : bridge;
}

} // namespace palpa_vhacd_detail
