// Palpa as a guest in your own Bullet world.
//
// The adapter changes none of the world's settings. It puts an overlap filter in front of yours and
// passes every call on, so set yours first. It numbers your bodies in their third user index, so
// leave that alone. Step the world yourself, between palpa_world_begin_step and
// palpa_world_end_step, and use it from no other thread during a call to Palpa.
#ifndef PALPA_BULLET_GUEST_HPP
#define PALPA_BULLET_GUEST_HPP

#include <palpa/bullet.h>

#include <BulletDynamics/ConstraintSolver/btConstraintSolver.h>
#include <BulletDynamics/Dynamics/btDynamicsWorld.h>

// Groups and masks are as in btDynamicsWorld::addRigidBody, and have its defaults.
struct palpa_bullet_guest_desc {
    uint32_t size;
    const palpa_hooks *hooks;      // warns once if the settings below are missing
    btDynamicsWorld *world;        // must outlive the adapter
    int hand_group, hand_mask;     // hands touch and take only what these collide with
    int moving_group, moving_mask; // for bodies made by palpa_world_add_body
    int static_group, static_mask;
};

PALPA_API void palpa_bullet_guest_desc_init(palpa_bullet_guest_desc *desc, size_t size);
// An adapter for your world. Destroy it with palpa_bullet_destroy.
PALPA_API palpa_result palpa_bullet_create_guest(const palpa_bullet_guest_desc *desc,
                                                 palpa_bullet **bullet, palpa_error *error);

// Gives a world the settings that Palpa's figures assume: Bullet's defaults are for things a metre
// across. Among them are a narrow phase, for pairs that come together from now on, and a solver,
// which is returned for you to delete after the world's last step. Null, with nothing changed,
// for a btMultiBodyDynamicsWorld. The world's dispatcher must be a btCollisionDispatcher.
PALPA_API btConstraintSolver *palpa_bullet_tune(btDynamicsWorld *world);
// Calls stepSimulation with the substeps that Palpa's figures assume.
PALPA_API void palpa_bullet_step(btDynamicsWorld *world, double seconds);

// Names the player's own body, or its controller's ghost, which must be in the world. Hands, and
// the loose things that they hold, then pass through it. Null names none.
PALPA_API palpa_result palpa_bullet_set_character(palpa_bullet *bullet,
                                                  btCollisionObject *character, palpa_error *error);

// For palpa_world_find_body. It is 0, which names no body, if the object is not in the world.
PALPA_API palpa_handle palpa_bullet_handle(palpa_bullet *bullet, btCollisionObject *object);
// Null once the object has left the world. Do not remove or delete one that Palpa added.
PALPA_API btCollisionObject *palpa_bullet_object(palpa_bullet *bullet, palpa_handle handle);

#endif
