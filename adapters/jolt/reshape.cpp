// The port's set_shape.
#include "adapter.hpp"
#include "shapes.hpp"

#include <Jolt/Physics/Collision/Shape/OffsetCenterOfMassShape.h>

namespace palpa_jolt_detail
{

palpa_result set_shape(void *user, palpa_handle handle, const palpa_shape *shape,
                       palpa_error *error)
{
    palpa_jolt &jolt = *static_cast<palpa_jolt *>(user);
    JPH::Body *body = jolt.find(handle);
    if (body == nullptr)
        return PALPA_OK;
    palpa_port_body like = {};
    like.type = body->IsDynamic() ? PALPA_DYNAMIC : PALPA_STATIC;
    JPH::ShapeSettings::ShapeResult made = make_jolt_shape(shape, like);
    if (made.HasError())
        return fail(error, PALPA_ERROR_ENGINE, "Jolt refused the shape: ", made.GetError().c_str());
    JPH::RefConst<JPH::Shape> placed = made.Get().GetPtr();
    // As for a new body, a loose compound keeps the contacts of all its parts.
    body->SetUseManifoldReduction(!body->IsDynamic() ||
                                  placed->GetType() != JPH::EShapeType::Compound);
    // Jolt takes a body's centre of mass from its shape, and joints are anchored relative to that.
    JPH::Vec3 offset = body->GetShape()->GetCenterOfMass() - placed->GetCenterOfMass();
    if (offset != JPH::Vec3::sZero())
        placed = new JPH::OffsetCenterOfMassShape(placed, offset);

    std::vector<JPH::BodyID> &round = jolt.round_bodies;
    round.erase(std::remove(round.begin(), round.end(), body->GetID()), round.end());
    if (body->IsDynamic() && can_roll(shape))
        round.push_back(body->GetID());
    wake_neighbours(jolt, *body);
    jolt.bodies.SetShape(body->GetID(), placed, false, JPH::EActivation::Activate);
    wake_neighbours(jolt, *body);
    return PALPA_OK;
}

} // namespace palpa_jolt_detail
