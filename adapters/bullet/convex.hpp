// A convex leaf as a sharp core with a radius around it.
#ifndef PALPA_BULLET_CONVEX_HPP
#define PALPA_BULLET_CONVEX_HPP

#include "leaves.hpp"

#include <BulletCollision/CollisionShapes/btBoxShape.h>
#include <BulletCollision/CollisionShapes/btCapsuleShape.h>
#include <BulletCollision/CollisionShapes/btCylinderShape.h>

namespace palpa_bullet_detail
{

// Bullet's default would round a die into a ball.
constexpr btScalar corner_radius_metres = 0.001F;

struct Convex {
    enum Kind {
        capsule,
        box,
        cylinder,
        triangle,
        other
    };

    explicit Convex(const Leaf &leaf)
        : shape(static_cast<const btConvexShape &>(leaf.shape)), pose(leaf.pose),
          radius(shape.getMargin())
    {
        int type = shape.getShapeType();
        if (type == SPHERE_SHAPE_PROXYTYPE) {
            kind = capsule;
        } else if (type == CAPSULE_SHAPE_PROXYTYPE) {
            const auto &source = static_cast<const btCapsuleShape &>(shape);
            kind = capsule;
            half.setY(source.getHalfHeight());
            radius = source.getRadius();
            turn_to_y(source.getUpAxis());
        } else if (type == BOX_SHAPE_PROXYTYPE) {
            kind = box;
            round_off(static_cast<const btBoxShape &>(shape).getHalfExtentsWithMargin());
        } else if (type == CYLINDER_SHAPE_PROXYTYPE) {
            const auto &source = static_cast<const btCylinderShape &>(shape);
            kind = cylinder;
            round_off({source.getRadius(), source.getHalfExtentsWithMargin()[source.getUpAxis()],
                       source.getRadius()});
            turn_to_y(source.getUpAxis());
        } else if (type == TRIANGLE_SHAPE_PROXYTYPE) {
            kind = triangle;
        }
    }

    // The core's farthest point in a direction, both in its own frame.
    btVector3 support(const btVector3 &direction) const
    {
        if (kind == triangle || kind == other)
            return shape.localGetSupportingVertexWithoutMargin(direction);
        btVector3 corner(std::copysign(half.x(), direction.x()),
                         std::copysign(half.y(), direction.y()),
                         std::copysign(half.z(), direction.z()));
        return kind == cylinder ? sideways(direction) * half.x() + btVector3(0, corner.y(), 0)
                                : corner;
    }

    btVector3 world_support(const btVector3 &direction) const
    {
        return pose * support(direction * pose.getBasis());
    }

    static btVector3 sideways(const btVector3 &direction)
    {
        return btVector3(direction.x(), 0, direction.z()).safeNormalize();
    }

    const btConvexShape &shape;
    Kind kind = other;
    btTransform pose;             // with a capsule or cylinder along Y
    btVector3 half = no_vector(); // the core's half sizes, for the first three kinds
    btScalar radius;

private:
    void round_off(const btVector3 &outer)
    {
        radius = std::min(corner_radius_metres, outer[outer.minAxis()] / 2);
        half = outer - each_axis(radius);
    }

    void turn_to_y(int axis)
    {
        if (axis != 1)
            pose.getBasis() *= axis == 0 ? btMatrix3x3(0, 1, 0, 0, 0, 1, 1, 0, 0)
                                         : btMatrix3x3(0, 0, 1, 1, 0, 0, 0, 1, 0);
    }
};

// Where two convex leaves touch, or may soon.
struct Patch {
    static constexpr int most_points = 4;

    struct Point {
        btVector3 on_second;
        btScalar gap; // metres; negative where they overlap
    };

    btVector3 normal; // from the second to the first
    Point points[most_points];
    int count = 0;
};

// Empty if they are more than `reach` apart.
Patch find_patch(const Convex &first, const Convex &second, btScalar reach);

} // namespace palpa_bullet_detail

#endif
