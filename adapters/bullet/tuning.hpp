// What palpa_bullet_tune gives a world.
#ifndef PALPA_BULLET_TUNING_HPP
#define PALPA_BULLET_TUNING_HPP

#include <BulletCollision/CollisionDispatch/btCollisionDispatcher.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>
#include <BulletDynamics/Dynamics/btRigidBody.h>

namespace palpa_bullet_detail
{

// Contacts are made this long before they close, so that a pushed body stops at the next one.
constexpr btScalar look_ahead_metres = 0.01F;
constexpr btScalar slowest_bounce_metres_a_second = 0.3F;
// The solver stops once no pass changes a velocity by this much.
constexpr btScalar converged_metres_a_second = 1e-5F;

void use_patches(btCollisionDispatcher &dispatcher);
bool is_tuned(btDynamicsWorld &world);

// A body that Palpa added.
struct OwnBody final : btRigidBody {
    using btRigidBody::btRigidBody;

    static const OwnBody *of(const btCollisionObject *object)
    {
        return dynamic_cast<const OwnBody *>(object);
    }

    bool is_hand = false;
    btScalar rolling_radius = 0; // 0 unless it is round
};

} // namespace palpa_bullet_detail

#endif
