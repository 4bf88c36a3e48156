#include "shapes.hpp"

#include <Jolt/Physics/Collision/CollisionCollectorImpl.h>
#include <Jolt/Physics/Collision/Shape/ConvexShape.h>
#include <Jolt/Physics/Collision/TransformedShape.h>

#include <vector>

namespace palpa_jolt_detail
{
namespace
{

// A leaf shape's description, with the arrays that it points to.
struct Leaf {
    palpa_shape_desc desc;
    palpa_pose pose;
    std::vector<palpa_vec3> points;
    std::vector<palpa_triangle> triangles;
};

// In the body's frame.
void read_triangles(const JPH::TransformedShape &source, const JPH::AABox &box, Leaf &leaf)
{
    constexpr int batch = JPH::Shape::cGetTrianglesMinTrianglesRequested;
    JPH::Float3 corners[3 * batch];
    JPH::Shape::GetTrianglesContext context;
    source.GetTrianglesStart(context, box, JPH::RVec3::sZero());
    for (int count; (count = source.GetTrianglesNext(context, batch, corners)) > 0;)
        for (int i = 0; i < 3 * count; i++)
            leaf.points.push_back({corners[i].x, corners[i].y, corners[i].z});
    for (uint32_t i = 0; i < leaf.points.size(); i += 3)
        leaf.triangles.push_back({{i, i + 1, i + 2}});
    leaf.pose = {{0, 0, 0}, {0, 0, 0, 1}};
    leaf.desc.triangles = leaf.triangles.data();
    leaf.desc.triangle_count = static_cast<uint32_t>(leaf.triangles.size());
}

// Points on a curved convex shape, in its own frame. Its triangles would be millimetres out.
void read_extremes(const JPH::TransformedShape &source, Leaf &leaf)
{
    JPH::ConvexShape::SupportBuffer buffer;
    const JPH::ConvexShape::Support *support =
        static_cast<const JPH::ConvexShape *>(source.mShape.GetPtr())
            ->GetSupportFunction(JPH::ConvexShape::ESupportMode::IncludeConvexRadius, buffer,
                                 source.GetShapeScale());
    for (JPH::Vec3 direction : JPH::Vec3::sUnitSphere)
        leaf.points.push_back(to_palpa(support->GetSupport(direction)));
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

// Leaves `part.shape` null for a leaf with nothing to touch in the box.
palpa_result describe_leaf(const JPH::TransformedShape &source, const JPH::AABox &box,
                           const palpa_hooks *hooks, palpa_shape_part &part, bool *is_whole,
                           palpa_error *error)
{
    Leaf leaf;
    palpa_shape_desc_init(&leaf.desc, sizeof leaf.desc);
    leaf.desc.hooks = hooks;
    leaf.pose = {to_palpa(source.mShapePositionCOM), to_palpa(source.mShapeRotation)};
    if (!read_primitive(source, leaf.desc)) {
        bool is_solid = source.mShape->GetType() == JPH::EShapeType::Convex &&
                        source.mShape->GetSubType() != JPH::EShapeSubType::Triangle;
        leaf.desc.kind = is_solid ? PALPA_SHAPE_HULL : PALPA_SHAPE_MESH;
        if (is_solid && source.mShape->GetSubType() != JPH::EShapeSubType::ConvexHull)
            read_extremes(source, leaf);
        else
            read_triangles(source, is_solid ? JPH::AABox::sBiggest() : box, leaf);
        leaf.desc.points = leaf.points.data();
        leaf.desc.point_count = static_cast<uint32_t>(leaf.points.size());
        *is_whole &= is_solid || box.Contains(source.GetWorldSpaceBounds());
    }
    part.pose = leaf.pose;
    // An empty patch or a flat hull is no failure: the engine still stops the hand there.
    palpa_result result = palpa_shape_create(&leaf.desc, &part.shape, error);
    return result == PALPA_ERROR_ARGUMENT ? PALPA_OK : result;
}

} // namespace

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

    std::vector<palpa_shape_part> parts;
    palpa_result result = PALPA_OK;
    for (size_t i = 0; i < leaves.mHits.size() && result == PALPA_OK; i++) {
        palpa_shape_part part = {};
        result = describe_leaf(leaves.mHits[i], local_box, hooks, part, is_whole, error);
        if (part.shape != nullptr)
            parts.push_back(part);
    }
    *shape = nullptr;
    if (result == PALPA_OK && !parts.empty()) {
        palpa_shape_desc desc;
        palpa_shape_desc_init(&desc, sizeof desc);
        desc.kind = PALPA_SHAPE_COMPOUND;
        desc.hooks = hooks;
        desc.parts = parts.data();
        desc.part_count = static_cast<uint32_t>(parts.size());
        result = palpa_shape_create(&desc, shape, error);
    }
    for (const palpa_shape_part &part : parts)
        palpa_shape_release(part.shape);
    return result;
}

} // namespace palpa_jolt_detail
