// Any Bullet shape as convex leaves: a compound's parts, and a mesh's triangles.
#ifndef PALPA_BULLET_LEAVES_HPP
#define PALPA_BULLET_LEAVES_HPP

#include "convert.hpp"

#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#include <BulletCollision/CollisionShapes/btCompoundShape.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/CollisionShapes/btStaticPlaneShape.h>
#include <BulletCollision/CollisionShapes/btTriangleShape.h>

namespace palpa_bullet_detail
{

struct Bounds {
    Bounds(const btVector3 &lower, const btVector3 &upper) : lower(lower), upper(upper)
    {
    }

    explicit Bounds(const palpa_bounds &box) : Bounds(to_bullet(box.lower), to_bullet(box.upper))
    {
    }

    Bounds(const btCollisionShape &shape, const btTransform &pose)
    {
        shape.getAabb(pose, lower, upper);
    }

    Bounds widened(btScalar metres) const
    {
        return {lower - each_axis(metres), upper + each_axis(metres)};
    }

    Bounds seen_from(const btTransform &frame) const
    {
        Bounds seen = *this;
        btTransformAabb(lower, upper, 0, frame.inverse(), seen.lower, seen.upper);
        return seen;
    }

    bool meets(const Bounds &other) const
    {
        return TestAabbAgainstAabb2(lower, upper, other.lower, other.upper);
    }

    bool contains(const Bounds &other) const
    {
        return TestPointAgainstAabb2(lower, upper, other.lower) &&
               TestPointAgainstAabb2(lower, upper, other.upper);
    }

    btVector3 lower, upper;
};

// A shape, where it is, and which piece of its body's shape it is.
struct Leaf {
    Leaf below(const btCollisionShape &piece, const btTransform &at, int its_part,
               int its_index) const
    {
        constexpr uint64_t mixer = 0x9E3779B97F4A7C15;
        return {piece, at, (key * mixer + its_part) * mixer + its_index + 1, its_part, its_index};
    }

    const btCollisionShape &shape;
    btTransform pose;
    uint64_t key = 0;
    int part = -1, index = -1; // as Bullet tells its callbacks
};

// Bullet's triangles have two sides, and those of the ground may be wound either way.
inline btVector3 outward_of(const btCollisionShape &shape)
{
    btVector3 outward = no_vector();
    if (shape.getShapeType() == STATIC_PLANE_PROXYTYPE)
        outward = static_cast<const btStaticPlaneShape &>(shape).getPlaneNormal();
    if (shape.getShapeType() == TERRAIN_SHAPE_PROXYTYPE)
        outward[static_cast<const btHeightfieldTerrainShape &>(shape).getUpAxis()] = 1;
    return outward;
}

// Calls `visit(leaf, its bounds)` for each convex leaf whose bounds meet `box`.
template <typename Visit> class LeafWalk final : btTriangleCallback, btDbvt::ICollide
{
public:
    static void walk(const Leaf &from, const Bounds &box, Visit &visit)
    {
        Bounds bounds(from.shape, from.pose);
        if (!bounds.meets(box))
            return;
        if (from.shape.isConvex())
            visit(from, bounds);
        else
            LeafWalk(from, box, visit).descend();
    }

private:
    LeafWalk(const Leaf &parent, const Bounds &box, Visit &visit)
        : parent(parent), box(box), visit(visit)
    {
    }

    const btCompoundShape &compound() const
    {
        return static_cast<const btCompoundShape &>(parent.shape);
    }

    void descend()
    {
        Bounds local = box.seen_from(parent.pose);
        if (parent.shape.isConcave())
            static_cast<const btConcaveShape &>(parent.shape)
                .processAllTriangles(this, local.lower, local.upper);
        else if (!parent.shape.isCompound())
            return;
        else if (const btDbvt *tree = compound().getDynamicAabbTree())
            tree->collideTV(tree->m_root, btDbvtVolume::FromMM(local.lower, local.upper), *this);
        else
            for (int i = 0; i < compound().getNumChildShapes(); i++)
                walk_child(i);
    }

    void walk_child(int i)
    {
        walk(parent.below(*compound().getChildShape(i),
                          parent.pose * compound().getChildTransform(i), -1, i),
             box, visit);
    }

    using btDbvt::ICollide::Process;
    void Process(const btDbvtNode *node) override
    {
        walk_child(node->dataAsInt);
    }

    void processTriangle(btVector3 *corners, int part, int index) override
    {
        btVector3 normal = (corners[1] - corners[0]).cross(corners[2] - corners[0]);
        bool flips = normal.dot(outward_of(parent.shape)) < 0;
        btTriangleShape triangle(corners[0], corners[flips ? 2 : 1], corners[flips ? 1 : 2]);
        triangle.setMargin(0);
        if (normal.length2() > 0)
            walk(parent.below(triangle, parent.pose, part, index), box, visit);
    }

    const Leaf &parent;
    const Bounds &box;
    Visit &visit;
};

template <typename Visit> void for_each_leaf(const Leaf &whole, const Bounds &box, Visit visit)
{
    LeafWalk<Visit>::walk(whole, box, visit);
}

} // namespace palpa_bullet_detail

#endif
