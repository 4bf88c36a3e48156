// The adapter for a Bullet world that you already have, in which Palpa is a guest.
//
// The adapter changes none of the world's settings. It puts an overlap filter in front of yours and
// passes every call on, so set your filter first. It numbers your bodies in their third user index,
// so leave that alone. Step the world yourself, between palpa_world_begin_step and
// palpa_world_end_step, and use it from no other thread during a call to Palpa.
#ifndef PALPA_BULLET_GUEST_HPP
#define PALPA_BULLET_GUEST_HPP

#include <palpa/bullet.h>

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

// Groups and masks are as in btDynamicsWorld::addRigidBody, and have its defaults.
struct palpa_bullet_guest_desc {
    uint32_t size;
    const palpa_hooks *hooks;      // warned once if the world is not tuned
    btDynamicsWorld *world;        // must outlive the adapter
    int hand_group, hand_mask;     // hands touch and take only what these collide with
    int moving_group, moving_mask; // for bodies made by palpa_world_add_body
    int static_group, static_mask;
};

PALPA_API void palpa_bullet_guest_desc_init(palpa_bullet_guest_desc *desc, size_t size);
// Creates an adapter for your world. Destroy it with palpa_bullet_destroy.
PALPA_API palpa_result palpa_bullet_create_guest(const palpa_bullet_guest_desc *desc,
                                                 palpa_bullet **bullet, palpa_error *error);

// Gives a world the settings that Palpa's figures assume, because Bullet's defaults suit objects a
// metre across. They include a narrow phase, which applies to pairs that meet from now on, and a
// solver. Returns the solver, which you delete after the world's last step. For a
// btMultiBodyDynamicsWorld, it changes nothing and returns null. The world's dispatcher must be a
// btCollisionDispatcher.
PALPA_API btConstraintSolver *palpa_bullet_tune(btDynamicsWorld *world);
// Calls stepSimulation with the substeps that Palpa's figures assume.
PALPA_API void palpa_bullet_step(btDynamicsWorld *world, double seconds);

// Names the player's own body, or its controller's ghost, which must be in the world. Hands, and
// the loose things that they hold, then pass through it. Pass null to clear it.
PALPA_API palpa_result palpa_bullet_set_character(palpa_bullet *bullet,
                                                  btCollisionObject *character, palpa_error *error);

// Returns an object's handle, for palpa_world_find_body. If the object is not in the world, the
// handle is 0, which names no body.
PALPA_API palpa_handle palpa_bullet_handle(palpa_bullet *bullet, btCollisionObject *object);
// Returns a handle's object, or null once the object has left the world. Do not remove or delete an
// object that Palpa added.
PALPA_API btCollisionObject *palpa_bullet_object(palpa_bullet *bullet, palpa_handle handle);

#endif
