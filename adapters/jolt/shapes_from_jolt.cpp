#include "shapes.hpp"

#include "common/parts.hpp"
#include "common/shape_watch.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>
#include <Jolt/Physics/Collision/Shape/DecoratedShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <vector>

namespace palpa_jolt_detail
{
namespace
{

template <typename Visit>
void for_each_triangle(const JPH::TransformedShape &source, const JPH::AABox &box, Visit visit)
{
    constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    JPH::Float3 corners[3 * batch];
    JPH::Shape::GetTrianglesContext context;
    source.GetTrianglesStart(context, box, JPH::RVec3::sZero());
    auto corner = [&](int i) { return palpa_vec3{corners[i].x, corners[i].y, corners[i].z}; };
    for (int count; (count = source.GetTrianglesNext(context, batch, corners)) > 0;)
        for (int i = 0; i < 3 * count; i += 3)
            visit({corner(i), corner(i + 1), corner(i + 2)});
}

// Three for each triangle, in the body's frame.
std::vector<palpa_vec3> read_corners(const JPH::TransformedShape &source, const JPH::AABox &box)
{
    std::vector<palpa_vec3> points;
    for_each_triangle(source, box, [&](std::initializer_list<palpa_vec3> corners) {
        points.insert(points.end(), corners);
    });
    return points;
}

struct DigestCollector final : JPH::TransformedShapeCollector {
    explicit DigestCollector(const JPH::AABox &box) : box(box)
    {
    }

    void AddHit(const JPH::TransformedShape &leaf) override
    {
        digest.add(leaf.mShape,
                   {to_palpa(leaf.mShapePositionCOM), to_palpa(leaf.mShapeRotation.GetXYZ())});
        if (leaf.mShape->GetSubType() == JPH::EShapeSubType::HeightField)
            for_each_triangle(leaf, box, [&](std::initializer_list<palpa_vec3> corners) {
                digest.add(nullptr, corners);
            });
    }

    JPH::AABox box;
    Digest digest;
};

// Points on a curved convex shape, in its own frame. Its triangles would be millimetres out.
std::vector<palpa_vec3> read_extremes(const JPH::TransformedShape &source)
{
    JPH::ConvexShape::SupportBuffer buffer;
    const JPH::ConvexShape::Support *support =
        static_cast<const JPH::ConvexShape *>(source.mShape.GetPtr())
            ->GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer,
                                 source.GetShapeScale());
    std::vector<palpa_vec3> points;
    for (JPH::Vec3 direction : JPH::Vec3::sUnitSphere)
        points.push_back(to_palpa(support->GetSupport(direction)));
    return points;
}

bool read_primitive(const JPH::TransformedShape &source, palpa_shape_desc &desc)
{
    JPH::Vec3 size = source.mShape->GetLocalBounds().GetSize() * source.GetShapeScale().Abs();
    desc.box_size = to_palpa(size);
    desc.radius = size.GetX() / 2;
    desc.height = size.GetY();
    switch (source.mShape->GetSubType()) {
    case JPH::EShapeSubType::Sphere:
        desc.kind = PALPA_SHAPE_SPHERE;
        return true;
    case JPH::EShapeSubType::Box:
        desc.kind = PALPA_SHAPE_BOX;
        return true;
    case JPH::EShapeSubType::Capsule:
        desc.kind = PALPA_SHAPE_CAPSULE;
        desc.height = std::max(size.GetY() - size.GetX(), 0.0F);
        return true;
    case JPH::EShapeSubType::Cylinder:
        desc.kind = PALPA_SHAPE_CYLINDER;
        return true;
    default:
        return false;
    }
}

void describe_leaf(const JPH::TransformedShape &source, const JPH::AABox &box, Parts &parts,
                   bool *is_whole)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    palpa_pose pose = {to_palpa(source.mShapePositionCOM), to_palpa(source.mShapeRotation)};
    JPH::EShapeSubType type = source.mShape->GetSubType();
    if (read_primitive(source, desc)) {
        parts.add(desc, {}, pose);
    } else if (source.mShape->GetType() != JPH::EShapeType::Convex ||
               type == JPH::EShapeSubType::Triangle) {
        parts.add_triangles(read_corners(source, box));
        *is_whole &= box.Contains(source.GetWorldSpaceBounds());
    } else {
        desc.kind = PALPA_SHAPE_HULL;
        if (type == JPH::EShapeSubType::ConvexHull)
            parts.add(desc, read_corners(source, JPH::AABox::sBiggest()),
                      {{0, 0, 0}, {0, 0, 0, 1}});
        else
            parts.add(desc, read_extremes(source), pose);
    }
}

} // namespace

bool is_mutable(const JPH::Shape *shape)
{
    while (shape->GetType() == JPH::EShapeType::Decorated)
        shape = static_cast<const JPH::DecoratedShape *>(shape)->GetInnerShape();
    return shape->GetSubType() == JPH::EShapeSubType::MutableCompound ||
           shape->GetSubType() == JPH::EShapeSubType::HeightField;
}

uint64_t digest_jolt_shape(const JPH::Shape &shape, const JPH::AABox &box)
{
    DigestCollector leaves(box);
    shape.CollectTransformedShapes(box, shape.GetCenterOfMass(), JPH::Quat::sIdentity(),
                                   JPH::Vec3::sOne(), JPH::SubShapeIDCreator(), leaves,
                                   JPH::ShapeFilter());
    return leaves.digest.sum;
}

palpa_result describe_jolt_shape(const JPH::Body &body, const JPH::AABox &box,
                                 const palpa_hooks *hooks, palpa_shape **shape, bool *is_whole,
                                 palpa_error *error)
{
    // A static compound may be a whole level, so only its parts in the box are described.
    const JPH::Shape *source = body.GetShape();
    JPH::AABox local_box = box.Transformed(body.GetWorldTransform().InversedRotationTranslation());
    *is_whole = !body.IsStatic() || source->GetType() == JPH::EShapeType::Convex ||
                box.Contains(body.GetWorldSpaceBounds());
    JPH::AABox all = source->GetLocalBounds();
    all.Translate(source->GetCenterOfMass());
    JPH::AllHitCollisionCollector<JPH::TransformedShapeCollector> leaves;
    source->CollectTransformedShapes(*is_whole ? all : local_box, source->GetCenterOfMass(),
                                     JPH::Quat::sIdentity(), JPH::Vec3::sOne(),
                                     JPH::SubShapeIDCreator(), leaves, JPH::ShapeFilter());

    Parts parts(hooks, error);
    for (const JPH::TransformedShape &leaf : leaves.mHits)
        describe_leaf(leaf, local_box, parts, is_whole);
    return parts.join(shape);
}

} // namespace palpa_jolt_detail
