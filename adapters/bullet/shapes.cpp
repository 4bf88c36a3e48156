#include "shapes.hpp"

#include "common/parts.hpp"
#include "convex.hpp"

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btConvexHullShape.h>
#include <BulletCollision/CollisionShapes/btSphereShape.h>
#include <BulletCollision/CollisionShapes/btTriangleMesh.h>
#include <LinearMath/btConvexHullComputer.h>

namespace palpa_bullet_detail
{
namespace
{

constexpr btScalar default_kilograms_a_cubic_metre = 1000;
// Bullet's margin lies outside a hull, so the hull is shrunk by as much. More would blunt shards.
constexpr btScalar hull_margin_metres = 0.0005F;
constexpr int curved_hull_points = 256;

btMatrix3x3 outer(const btVector3 &a, const btVector3 &b)
{
    return btMatrix3x3(b * a.x(), b * a.y(), b * a.z());
}

// Integrals over a solid. Bullet takes a hull, a capsule or a compound for its bounding box.
struct Moments {
    void add(const Moments &piece, const btTransform &pose)
    {
        const btMatrix3x3 &turn = pose.getBasis();
        const btVector3 &shift = pose.getOrigin();
        btVector3 turned = turn * piece.first;
        volume += piece.volume;
        first += turned + shift * piece.volume;
        second += (turn * piece.second).timesTranspose(turn) + outer(turned, shift) +
                  outer(shift, turned + shift * piece.volume);
    }

    btScalar volume = 0;
    btVector3 first = no_vector();              // of the position
    btMatrix3x3 second = diagonal(no_vector()); // of its outer square
};

Moments box_moments(const btVector3 &size)
{
    btScalar volume = size.x() * size.y() * size.z();
    return {volume, no_vector(), diagonal(size * size * (volume / 12))};
}

Moments round_moments(btScalar radius, btScalar height, bool has_domes)
{
    btScalar square = radius * radius;
    btScalar tube = SIMD_PI * square * height;
    btScalar domes = has_domes ? 4 * SIMD_PI * square * radius / 3 : 0;
    btScalar across = square * (tube / 4 + domes / 5);
    btScalar along = tube * height * height / 12 +
                     domes * (square / 5 + height * height / 4 + 3 * height * radius / 8);
    return {tube + domes, no_vector(), diagonal({across, along, across})};
}

Moments hull_moments(const palpa_shape_desc &desc)
{
    Moments moments;
    for (uint32_t i = 0; i < desc.triangle_count; i++) {
        const uint32_t *corners = desc.triangles[i].corners;
        btVector3 a = to_bullet(desc.points[corners[0]]);
        btVector3 b = to_bullet(desc.points[corners[1]]);
        btVector3 c = to_bullet(desc.points[corners[2]]);
        btVector3 sum = a + b + c;
        btScalar volume = a.triple(b, c) / 6;
        moments.volume += volume;
        moments.first += sum * (volume / 4);
        moments.second +=
            (outer(a, a) + outer(b, b) + outer(c, c) + outer(sum, sum)) * (volume / 20);
    }
    return moments;
}

class Maker
{
public:
    Maker(const palpa_port_body &body, MadeShape &made) : body(body), made(made)
    {
    }

    palpa_result add(const palpa_shape *shape, const btTransform &pose, palpa_error *error)
    {
        palpa_shape_desc desc;
        palpa_shape_describe(shape, &desc, sizeof desc);
        palpa_result result = PALPA_OK;
        if (desc.kind == PALPA_SHAPE_COMPOUND) {
            for (uint32_t i = 0; i < desc.part_count && result == PALPA_OK; i++)
                result = add(desc.parts[i].shape, pose * to_bullet(desc.parts[i].pose), error);
        } else if (desc.kind == PALPA_SHAPE_MESH && body.type == PALPA_DYNAMIC) {
            palpa_shape *hull = nullptr;
            desc.kind = PALPA_SHAPE_HULL;
            result = palpa_shape_create(&desc, &hull, error);
            if (result == PALPA_OK)
                result = add(hull, pose, error);
            palpa_shape_release(hull);
        } else {
            leaves.emplace_back(make_leaf(desc), pose);
            moments.add(moments_of(desc), pose);
        }
        return result;
    }

    void finish()
    {
        if (body.type != PALPA_STATIC && moments.volume > 0)
            weigh();
        join();
    }

    void join()
    {
        if (!body.is_hand && leaves.size() == 1 && leaves[0].second == made.centre) {
            made.root = leaves[0].first;
            return;
        }
        auto *compound = keep<btCompoundShape>(!body.is_hand);
        for (const auto &[leaf, pose] : leaves)
            compound->addChildShape(made.centre.inverseTimes(pose), leaf);
        made.root = compound;
    }

private:
    template <typename Piece, typename... Arguments> Piece *keep(Arguments... arguments)
    {
        auto *piece = new Piece(arguments...);
        made.pieces.emplace_back(piece);
        return piece;
    }

    static Moments moments_of(const palpa_shape_desc &desc)
    {
        switch (desc.kind) {
        case PALPA_SHAPE_BOX:
            return box_moments(to_bullet(desc.box_size));
        case PALPA_SHAPE_HULL:
            return hull_moments(desc);
        case PALPA_SHAPE_MESH:
            return {};
        default:
            return round_moments(desc.radius, desc.kind == PALPA_SHAPE_SPHERE ? 0 : desc.height,
                                 desc.kind != PALPA_SHAPE_CYLINDER);
        }
    }

    btCollisionShape *make_leaf(const palpa_shape_desc &desc)
    {
        switch (desc.kind) {
        case PALPA_SHAPE_SPHERE:
            return keep<btSphereShape>(desc.radius);
        case PALPA_SHAPE_CAPSULE:
            return keep<btCapsuleShape>(desc.radius, desc.height);
        case PALPA_SHAPE_BOX:
            return sharpened(keep<btBoxShape>(to_bullet(desc.box_size) / 2));
        case PALPA_SHAPE_CYLINDER:
            return sharpened(
                keep<btCylinderShape>(btVector3(desc.radius, desc.height / 2, desc.radius)));
        case PALPA_SHAPE_HULL:
            return make_hull(desc);
        default:
            return make_mesh(desc);
        }
    }

    static btCollisionShape *sharpened(btCollisionShape *shape)
    {
        shape->setMargin(std::min(shape->getMargin(), corner_radius_metres));
        return shape;
    }

    btCollisionShape *make_hull(const palpa_shape_desc &desc)
    {
        constexpr btScalar most_of_inner_radius = 0.25F;
        btConvexHullComputer shrunk;
        btScalar margin =
            shrunk.compute(&desc.points->x, sizeof *desc.points, static_cast<int>(desc.point_count),
                           hull_margin_metres, most_of_inner_radius);
        auto *hull = keep<btConvexHullShape>();
        for (int i = 0; margin > 0 && i < shrunk.vertices.size(); i++)
            hull->addPoint(shrunk.vertices[i], false);
        for (uint32_t i = 0; margin <= 0 && i < desc.point_count; i++)
            hull->addPoint(to_bullet(desc.points[i]), false);
        hull->setMargin(std::max<btScalar>(margin, 0));
        hull->recalcLocalAabb();
        return hull;
    }

    btCollisionShape *make_mesh(const palpa_shape_desc &desc)
    {
        // Bullet's compressed tree has 21 bits for a triangle's number.
        constexpr uint32_t most_compressed = 1 << 21;
        auto *mesh = keep<btTriangleMesh>();
        for (uint32_t i = 0; i < desc.triangle_count; i++) {
            const uint32_t *corners = desc.triangles[i].corners;
            mesh->addTriangle(to_bullet(desc.points[corners[0]]),
                              to_bullet(desc.points[corners[1]]),
                              to_bullet(desc.points[corners[2]]));
        }
        return keep<btBvhTriangleMeshShape>(mesh, desc.triangle_count < most_compressed);
    }

    void weigh()
    {
        constexpr btScalar tolerance = 1e-5F;
        constexpr int most_turns = 30;
        btVector3 centre = moments.first / moments.volume;
        made.centre.setOrigin(centre);
        made.mass = body.mass > 0 ? body.mass : default_kilograms_a_cubic_metre * moments.volume;
        if (body.is_hand) {
            made.inertia = each_axis(body.hand_inertia);
            return;
        }
        if (body.inertia.x > 0) {
            made.centre = to_bullet(palpa_pose{body.centre_of_mass, body.inertia_axes});
            made.inertia = to_bullet(body.inertia);
            return;
        }
        btMatrix3x3 spread = moments.second * (1 / moments.volume) - outer(centre, centre);
        spread.diagonalize(made.centre.getBasis(), tolerance, most_turns);
        btVector3 squares(spread[0][0], spread[1][1], spread[2][2]);
        squares.setMax(each_axis(squares[squares.maxAxis()] * tolerance));
        made.inertia = (each_axis(squares.dot(each_axis(1))) - squares) * made.mass;
    }

    const palpa_port_body &body;
    MadeShape &made;
    std::vector<std::pair<btCollisionShape *, btTransform>> leaves;
    Moments moments;
};

// Its farthest points in many directions, and in those of its own corners if it has any.
std::vector<palpa_vec3> hull_points(const Convex &convex)
{
    std::vector<palpa_vec3> points;
    constexpr btScalar golden_angle_radians = 2.39996F;
    for (int i = 0; i < curved_hull_points; i++) {
        btScalar y = 1 - 2 * btScalar(i) / (curved_hull_points - 1);
        btScalar across = btSqrt(btMax(1 - y * y, btScalar(0)));
        btScalar angle = golden_angle_radians * btScalar(i);
        btVector3 direction(across * btCos(angle), y, across * btSin(angle));
        points.push_back(to_palpa(convex.support(direction) + direction * convex.radius));
    }
    if (!convex.shape.isPolyhedral())
        return points;
    const auto &solid = static_cast<const btPolyhedralConvexShape &>(convex.shape);
    for (int i = 0; i < solid.getNumVertices(); i++) {
        btVector3 corner;
        solid.getVertex(i, corner);
        points.push_back(to_palpa(corner));
    }
    return points;
}

void describe_convex(const Convex &convex, Parts &parts)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.box_size = to_palpa((convex.half + each_axis(convex.radius)) * 2);
    desc.radius = desc.box_size.x / 2;
    desc.height = desc.box_size.y;
    std::vector<palpa_vec3> points;
    if (convex.kind == Convex::capsule) {
        desc.height = 2 * static_cast<float>(convex.half.y());
        desc.kind = desc.height > 0 ? PALPA_SHAPE_CAPSULE : PALPA_SHAPE_SPHERE;
    } else if (convex.kind == Convex::other) {
        points = hull_points(convex);
        desc.kind = PALPA_SHAPE_HULL;
    } else {
        desc.kind = convex.kind == Convex::box ? PALPA_SHAPE_BOX : PALPA_SHAPE_CYLINDER;
    }
    parts.add(desc, points, to_palpa(convex.pose));
}

} // namespace

palpa_result make_bullet_shape(const palpa_port_body &body, MadeShape &made, palpa_error *error)
{
    Maker maker(body, made);
    palpa_result result = maker.add(body.shape, btTransform::getIdentity(), error);
    if (result == PALPA_OK)
        maker.finish();
    return result;
}

palpa_result remake_bullet_shape(const palpa_port_body &body, MadeShape &made, palpa_error *error)
{
    Maker maker(body, made);
    palpa_result result = maker.add(body.shape, btTransform::getIdentity(), error);
    if (result == PALPA_OK)
        maker.join();
    return result;
}

uint64_t digest_bullet_shape(const Leaf &whole, const Bounds &box)
{
    Digest digest;
    if (!whole.shape.isCompound() && whole.shape.getShapeType() != TERRAIN_SHAPE_PROXYTYPE)
        return digest.sum;
    for_each_leaf(whole, box, [&](const Leaf &leaf, const Bounds &bounds) {
        if (leaf.shape.getShapeType() == TRIANGLE_SHAPE_PROXYTYPE) {
            const btVector3 *corners = static_cast<const btTriangleShape &>(leaf.shape).m_vertices1;
            digest.add(nullptr, {to_palpa(leaf.pose * corners[0]), to_palpa(leaf.pose * corners[1]),
                                 to_palpa(leaf.pose * corners[2])});
        } else {
            const btMatrix3x3 &axes = leaf.pose.getBasis();
            digest.add(&leaf.shape, {to_palpa(bounds.lower), to_palpa(bounds.upper),
                                     to_palpa(axes[0]), to_palpa(axes[1])});
        }
    });
    return digest.sum;
}

palpa_result describe_bullet_shape(const Leaf &whole, const Bounds &box, const palpa_hooks *hooks,
                                   palpa_shape **shape, palpa_error *error)
{
    Parts parts(hooks, error);
    std::vector<palpa_vec3> corners;
    for_each_leaf(whole, box, [&](const Leaf &leaf, const Bounds &) {
        Convex convex(leaf);
        if (convex.kind != Convex::triangle)
            describe_convex(convex, parts);
        else
            for (const btVector3 &corner :
                 static_cast<const btTriangleShape &>(leaf.shape).m_vertices1)
                corners.push_back(to_palpa(leaf.pose * corner));
    });
    parts.add_triangles(corners);
    return parts.join(shape);
}

} // namespace palpa_bullet_detail
