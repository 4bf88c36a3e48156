// The port's set_shape.
#include "adapter.hpp"

#include <utility>

namespace palpa_bullet_detail
{

palpa_result set_shape(void *user, palpa_handle handle, const palpa_shape *shape,
                       palpa_error *error)
{
    palpa_bullet &bullet = *static_cast<palpa_bullet *>(user);
    Body *body = bullet.bodies.find(handle);
    if (body == nullptr || body->own == nullptr)
        return PALPA_OK;
    palpa_port_body like = {};
    like.shape = shape;
    like.type = body->own->getInvMass() > 0 ? PALPA_DYNAMIC : PALPA_STATIC;
    MadeShape made = {nullptr, body->made.centre, body->made.mass, body->made.inertia, {}};
    if (palpa_result result = remake_bullet_shape(like, made, error); result != PALPA_OK)
        return result;
    wake_neighbours(user, *body);
    // The old shape must outlive the contacts that point to it, which go with the old proxy.
    std::swap(body->made, made);
    body->own->setCollisionShape(body->made.root);
    body->own->rolling_radius =
        can_roll(shape) ? Bounds(*body->made.root, btTransform::getIdentity()).upper.x() : 0;
    bullet.world.refreshBroadphaseProxy(body->object);
    bullet.world.updateSingleAabb(body->object);
    wake_neighbours(user, *body);
    return PALPA_OK;
}

} // namespace palpa_bullet_detail
