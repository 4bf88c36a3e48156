// The whole patch of contact between two convex shapes, at once.
//
// Bullet finds one point a step and collects them, so a plate that lands flat rocks. Here its GJK
// gives the normal, and the two faces that meet along it are clipped against each other.
#include "convex.hpp"

#include <BulletCollision/NarrowPhaseCollision/btGjkEpa3.h>

namespace palpa_bullet_detail
{

// GJK takes points under 0.01 apart for the same, so it is given centimetres.
constexpr btScalar units_a_metre = 100;

// A core, as Bullet's GJK wants it.
struct Magnified {
    Magnified(const Convex &convex, const btVector3 &origin)
        : convex(convex),
          pose(convex.pose.getBasis(), (convex.pose.getOrigin() - origin) * units_a_metre)
    {
    }

    btVector3 getLocalSupportWithMargin(const btVector3 &direction) const
    {
        return (convex.support(direction) + direction * swelling) * units_a_metre;
    }

    const btTransform &getWorldTransform() const
    {
        return pose;
    }

    const Convex &convex;
    btTransform pose;
    btScalar swelling = 0;
};

} // namespace palpa_bullet_detail

// Bullet's own constructor leaves a flag unset, which its GJK then copies.
template <>
MinkowskiDiff<palpa_bullet_detail::Magnified>::MinkowskiDiff(
    const palpa_bullet_detail::Magnified &a, const palpa_bullet_detail::Magnified &b)
    : m_convexAPtr(&a), m_convexBPtr(&b), m_enableMargin(false)
{
}

namespace palpa_bullet_detail
{
namespace
{

// Cores that overlap are swollen by this, so that flat or barely touching ones have a depth.
constexpr btScalar swelling_metres = 0.0005F;
constexpr btScalar same_point_metres = 0.0001F;
constexpr btScalar parallel_cosine = 0.9998F;
constexpr btScalar facing_cosine = 0.5F;
// A hull's face is found by asking for its farthest points in directions this far off the normal.
constexpr btScalar probe_tilt_radians = 0.05F;
// A shape that is less than this below a triangle's plane is taken to be sliding over its mesh.
constexpr btScalar seam_depth_metres = 0.0005F;
constexpr int rim_points = 8;

struct Nearest {
    btVector3 normal; // from the second to the first
    btVector3 on_second;
    btScalar distance; // between the cores
};

bool find_nearest(const Convex &first, const Convex &second, Nearest &nearest)
{
    const btVector3 &origin = first.pose.getOrigin();
    Magnified a(first, origin);
    Magnified b(second, origin);
    btVector3 guess = -b.pose.getOrigin() * a.pose.getBasis();
    btGjkEpaSolver3::sResults found;
    if (!btGjkEpaSolver3_Distance(a, b, guess, found) ||
        found.distance < same_point_metres * units_a_metre) {
        a.swelling = b.swelling = swelling_metres;
        if (!btGjkEpaSolver3_Penetration(a, b, guess, found))
            return false;
    }
    nearest.normal = first.pose.getBasis() * found.normal;
    nearest.on_second = origin + found.witnesses[1] / units_a_metre - nearest.normal * b.swelling;
    nearest.distance = found.distance / units_a_metre + a.swelling + b.swelling;
    return true;
}

// Rounding would swamp a millimetre's gap beside a floor, so only the near part of one is kept.
Convex trimmed(Convex big, const Convex &other, btScalar reach)
{
    constexpr btScalar big_metres = 0.5F;
    if (big.kind != Convex::box || big.half[big.half.maxAxis()] < big_metres)
        return big;
    Bounds kept(other.shape, big.pose.inverseTimes(other.pose));
    kept = kept.widened(reach + 2 * kept.lower.distance(kept.upper));
    for (btVector3 *corner : {&kept.lower, &kept.upper}) {
        corner->setMax(-big.half);
        corner->setMin(big.half);
    }
    big.pose.setOrigin(big.pose * kept.lower.lerp(kept.upper, 0.5F));
    big.half = (kept.upper - kept.lower) / 2;
    return big;
}

// A polygon, a segment or a point.
struct Face {
    static constexpr int capacity = 2 * rim_points + 2;

    void add(const btVector3 &point)
    {
        constexpr btScalar near = same_point_metres * same_point_metres;
        if (count == 0 || (count < capacity && point.distance2(points[count - 1]) > near &&
                           point.distance2(points[0]) > near))
            points[count++] = point;
    }

    btVector3 points[capacity];
    int count = 0;
    btVector3 normal = no_vector(); // only a polygon's
};

// `side` turned about `axis` by this many eighths of a turn.
btVector3 around(const btVector3 &axis, const btVector3 &side, int eighths)
{
    static constexpr btScalar cosines[rim_points] = {1,  SIMDSQRT12,  0, -SIMDSQRT12,
                                                     -1, -SIMDSQRT12, 0, SIMDSQRT12};
    return side * cosines[eighths] + axis.cross(side) * cosines[(eighths + 6) % rim_points];
}

void add_cylinder_face(const Convex &convex, const btVector3 &direction, Face &face)
{
    btVector3 up(0, std::copysign(convex.half.y(), direction.y()), 0);
    // A flat cap's points must stay put, to keep their impulses.
    bool is_flat = btFabs(direction.y()) > parallel_cosine;
    btVector3 side = Convex::sideways(is_flat ? btVector3(1, 0, 0) : direction) * convex.half.x();
    face.add(side + up);
    if (btFabs(direction.y()) < SIMDSQRT12)
        face.add(side - up);
    else
        for (int i = 1; i < rim_points; i++)
            face.add(around({0, 1, 0}, side, i) + up);
}

void add_local_face(const Convex &convex, const btVector3 &direction, Face &face)
{
    if (convex.kind == Convex::capsule) {
        face.add(convex.half);
        face.add(-convex.half);
    } else if (convex.kind == Convex::box) {
        int axis = direction.closestAxis();
        btVector3 corner = convex.support(direction);
        for (int i = 0; i < 4; i++) {
            face.add(corner);
            corner[(axis + 1 + i % 2) % 3] *= -1;
        }
    } else if (convex.kind == Convex::cylinder) {
        add_cylinder_face(convex, direction, face);
    } else if (convex.kind == Convex::triangle) {
        for (const btVector3 &corner :
             static_cast<const btTriangleShape &>(convex.shape).m_vertices1)
            face.add(corner);
    } else {
        btVector3 side;
        btVector3 unused;
        btPlaneSpace1(direction, side, unused);
        for (int i = 0; i < rim_points; i++)
            face.add(convex.support(direction + around(direction, side, i) * probe_tilt_radians));
    }
}

// The part of the core that faces in a direction. A polygon that is edge on has no normal.
Face face_of(const Convex &convex, const btVector3 &direction)
{
    Face face;
    add_local_face(convex, direction * convex.pose.getBasis(), face);
    btVector3 area = no_vector();
    for (int i = 2; i < face.count; i++)
        area += (face.points[i - 1] - face.points[0]).cross(face.points[i] - face.points[0]);
    for (int i = 0; i < face.count; i++)
        face.points[i] = convex.pose * face.points[i];
    area = convex.pose.getBasis() * area;
    btScalar facing = area.dot(direction);
    if (btFabs(facing) > facing_cosine * area.length() + same_point_metres * same_point_metres)
        face.normal = area / std::copysign(area.length(), facing);
    return face;
}

void keep_behind(Face &face, const btVector3 &point, const btVector3 &outward)
{
    Face kept;
    for (int i = 0; i < face.count; i++) {
        const btVector3 &from = face.points[i];
        const btVector3 &to = face.points[(i + 1) % face.count];
        btScalar from_height = (from - point).dot(outward);
        btScalar to_height = (to - point).dot(outward);
        if (from_height <= 0)
            kept.add(from);
        if ((from_height <= 0) != (to_height <= 0))
            kept.add(from.lerp(to, from_height / (from_height - to_height)));
    }
    face.count = kept.count;
    std::copy_n(kept.points, kept.count, face.points);
}

// Keeps what of `face` lies over `base`, seen along `up`. False if they can meet only at a point.
bool clip(Face &face, Face &base, const btVector3 &up)
{
    if (!base.normal.fuzzyZero()) {
        btVector3 inside = (base.points[0] + base.points[1] + base.points[2]) / 3;
        for (int i = 0; i < base.count; i++) {
            btVector3 across = up.cross(base.points[(i + 1) % base.count] - base.points[i]);
            keep_behind(face, base.points[i],
                        across.dot(inside - base.points[i]) > 0 ? -across : across);
        }
        return true;
    }
    if (base.count != 2 || face.count != 2)
        return false;
    btVector3 along = (base.points[1] - base.points[0]).normalized();
    if (btFabs(along.dot((face.points[1] - face.points[0]).normalized())) < parallel_cosine ||
        btFabs(along.dot(up)) > facing_cosine)
        return false;
    keep_behind(face, base.points[0], -along);
    keep_behind(face, base.points[1], along);
    base.normal = (up - along * along.dot(up)).normalized();
    return true;
}

// The deepest point, the farthest from it, and the farthest on each side of those two.
void keep_four(const Patch::Point *points, int count, Patch &patch)
{
    auto best = [&](auto score) {
        return *std::max_element(points, points + count,
                                 [&](auto &a, auto &b) { return score(a) < score(b); });
    };
    // Among points that are equally deep, a slight slope picks the same one each time.
    const btVector3 slope(0.0011F, 0.0007F, 0.0004F);
    Patch::Point first = best([&](auto &point) { return slope.dot(point.on_second) - point.gap; });
    auto offset = [&](auto &point) { return point.on_second - first.on_second; };
    Patch::Point second = best([&](auto &point) { return offset(point).length2(); });
    btVector3 across = patch.normal.cross(offset(second));
    for (const Patch::Point &point :
         {first, second, best([&](auto &each) { return offset(each).dot(across); }),
          best([&](auto &each) { return -offset(each).dot(across); })})
        if (std::none_of(patch.points, patch.points + patch.count,
                         [&](auto &kept) { return kept.on_second == point.on_second; }))
            patch.points[patch.count++] = point;
}

// The edges inside a flat mesh would trip what slides over it. False if there is no contact.
bool smooth_over_seams(const Convex &first, const Convex &second, Nearest &nearest)
{
    bool is_second = second.kind == Convex::triangle;
    if (!is_second && first.kind != Convex::triangle)
        return true;
    const Convex &triangle = is_second ? second : first;
    btVector3 normal;
    static_cast<const btTriangleShape &>(triangle.shape).calcNormal(normal);
    normal = triangle.pose.getBasis() * normal;
    normal *= std::copysign(btScalar(1), normal.dot(nearest.normal));
    btScalar height = (first.world_support(-normal) - second.world_support(normal)).dot(normal);
    if (height < first.radius + second.radius - seam_depth_metres)
        return true;
    bool is_near = nearest.distance - height < 2 * seam_depth_metres;
    nearest.normal = normal;
    return is_near;
}

Patch patch_around(const Convex &first, const Convex &second, const Nearest &nearest,
                   btScalar reach)
{
    Patch patch;
    patch.normal = nearest.normal;
    Face faces[] = {face_of(first, -patch.normal), face_of(second, patch.normal)};
    bool first_is_base = -faces[0].normal.dot(patch.normal) > faces[1].normal.dot(patch.normal);
    Face &base = faces[first_is_base ? 0 : 1];
    Face &face = faces[first_is_base ? 1 : 0];
    btVector3 up = first_is_base ? -patch.normal : patch.normal;
    if (base.normal.dot(up) > parallel_cosine) {
        up = base.normal;
        patch.normal = first_is_base ? -up : up;
    }

    Patch::Point points[Face::capacity + 1];
    int count = 0;
    btScalar least = BT_LARGE_FLOAT;
    auto add = [&](const btVector3 &on_core, btScalar distance) {
        btScalar gap = distance - first.radius - second.radius;
        least = std::min(least, distance);
        if (gap <= reach)
            points[count++] = {on_core + patch.normal * second.radius, gap};
    };
    if (clip(face, base, up))
        for (int i = 0; i < face.count; i++) {
            btScalar height =
                (face.points[i] - base.points[0]).dot(base.normal) / up.dot(base.normal);
            add(first_is_base ? face.points[i] : face.points[i] - up * height, height);
        }
    if (nearest.distance < least - same_point_metres)
        add(nearest.on_second, nearest.distance);
    if (count > Patch::most_points) {
        keep_four(points, count, patch);
    } else {
        std::copy_n(points, count, patch.points);
        patch.count = count;
    }
    return patch;
}

} // namespace

Patch find_patch(const Convex &first, const Convex &second, btScalar reach)
{
    Convex a = trimmed(first, second, reach);
    Convex b = trimmed(second, first, reach);
    Nearest nearest;
    if (!find_nearest(a, b, nearest) || nearest.distance > a.radius + b.radius + reach ||
        !smooth_over_seams(a, b, nearest))
        return {};
    return patch_around(a, b, nearest, reach);
}

} // namespace palpa_bullet_detail
