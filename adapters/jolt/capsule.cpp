#include "capsule.hpp"

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>

namespace palpa_jolt_detail
{
namespace
{

// Within about six degrees of level, both ends are offered as contacts.
constexpr float level_sine = 0.1F;

class Capsule final : public JPH::ConvexShape
{
public:
    JPH_OVERRIDE_NEW_DELETE

    explicit Capsule(const JPH::CapsuleShape *inner)
        : ConvexShape(JPH::EShapeSubType::UserConvex8), inner(inner)
    {
    }

    void GetSupportingFace(const JPH::SubShapeID & /*part*/, JPH::Vec3Arg direction,
                           JPH::Vec3Arg scale, JPH::Mat44Arg transform,
                           SupportingFace &face) const override
    {
        JPH::Vec3 outward = -direction.NormalizedOr(JPH::Vec3::sAxisY());
        if (std::abs(outward.GetY()) > level_sine)
            return;
        float size = std::abs(scale.GetX());
        JPH::Vec3 side = outward * (size * inner->GetRadius());
        JPH::Vec3 end(0, size * inner->GetHalfHeightOfCylinder(), 0);
        face.push_back(transform * (side + end));
        face.push_back(transform * (side - end));
    }

    const Support *GetSupportFunction(ESupportMode mode, SupportBuffer &buffer,
                                      JPH::Vec3Arg scale) const override
    {
        return inner->GetSupportFunction(mode, buffer, scale);
    }

    JPH::AABox GetLocalBounds() const override
    {
        return inner->GetLocalBounds();
    }

    float GetInnerRadius() const override
    {
        return inner->GetInnerRadius();
    }

    JPH::MassProperties GetMassProperties() const override
    {
        return inner->GetMassProperties();
    }

    float GetVolume() const override
    {
        return inner->GetVolume();
    }

    JPH::Vec3 GetSurfaceNormal(const JPH::SubShapeID &part, JPH::Vec3Arg point) const override
    {
        return inner->GetSurfaceNormal(part, point);
    }

    void CollideSoftBodyVertices(JPH::Mat44Arg transform, JPH::Vec3Arg scale,
                                 const JPH::CollideSoftBodyVertexIterator &vertices,
                                 JPH::uint count, int shape_index) const override
    {
        inner->CollideSoftBodyVertices(transform, scale, vertices, count, shape_index);
    }

    Stats GetStats() const override
    {
        return {sizeof *this + sizeof *inner, 0};
    }

#ifdef JPH_DEBUG_RENDERER
    void Draw(JPH::DebugRenderer *renderer, JPH::RMat44Arg transform, JPH::Vec3Arg scale,
              JPH::ColorArg colour, bool uses_materials, bool is_wireframe) const override
    {
        inner->Draw(renderer, transform, scale, colour, uses_materials, is_wireframe);
    }
#endif

private:
    JPH::RefConst<JPH::CapsuleShape> inner;
};

} // namespace

JPH::ShapeSettings::ShapeResult make_capsule(float half_height, float radius)
{
    JPH::ShapeSettings::ShapeResult result =
        JPH::CapsuleShapeSettings(half_height, radius).Create();
    if (result.IsValid() && result.Get()->GetSubType() == JPH::EShapeSubType::Capsule)
        result.Set(new Capsule(static_cast<const JPH::CapsuleShape *>(result.Get().GetPtr())));
    return result;
}

} // namespace palpa_jolt_detail
