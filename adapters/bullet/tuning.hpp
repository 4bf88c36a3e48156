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

// Hosts are often built with no run-time type information, so the adapter's own objects carry a
// mark.
inline void set_mark(btCollisionObject &object, const char &mark)
{
    object.internalSetExtensionPointer(const_cast<char *>(&mark));
}

inline bool has_mark(const btCollisionObject &object, const char &mark)
{
    return object.internalGetExtensionPointer() == &mark;
}

// A body that Palpa added.
struct OwnBody final : btRigidBody {
    explicit OwnBody(const btRigidBodyConstructionInfo &info) : btRigidBody(info)
    {
        set_mark(*this, mark);
    }

    static const OwnBody *of(const btCollisionObject *object)
    {
        return object != nullptr && has_mark(*object, mark) ? static_cast<const OwnBody *>(object)
                                                            : nullptr;
    }

    static constexpr char mark = 'b';
    bool is_hand = false;
    btScalar rolling_radius = 0; // 0 unless it is round
};

} // namespace palpa_bullet_detail

#endif
