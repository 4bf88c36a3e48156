// Hands added to a Bullet world that a program already has. docs/guide.md goes through it.
#include "hands.hpp"

#include <palpa/bullet_guest.hpp>

#include <btBulletDynamicsCommon.h>

#include <memory>

static bool add_hands_and_play(btDynamicsWorld &physics, btRigidBody &block,
                               btCollisionObject &character)
{
    std::unique_ptr<btConstraintSolver> solver(palpa_bullet_tune(&physics));

    palpa_bullet_guest_desc guest;
    palpa_bullet_guest_desc_init(&guest, sizeof guest);
    guest.world = &physics;
    palpa_bullet *adapter;
    palpa_error error;
    check(palpa_bullet_create_guest(&guest, &adapter, &error), error.message);
    palpa_world *world = create_hands(palpa_bullet_port(adapter));

    offer(world, palpa_bullet_handle(adapter, &block));
    check(palpa_bullet_set_character(adapter, &character, &error), error.message);

    bool has_carried = play(world, [&] { palpa_bullet_step(&physics, step_seconds); });

    palpa_world_destroy(world);
    palpa_bullet_destroy(adapter);
    return has_carried;
}

// From here on is what the program had before: a world with a table, a block and a player.
struct Box {
    Box(const btVector3 &half_size, float y, float mass)
        : shape(half_size), body(mass, nullptr, &shape)
    {
        btVector3 inertia;
        shape.calculateLocalInertia(mass, inertia);
        body.setMassProps(mass, inertia);
        body.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), {0, y, 0}));
    }

    btBoxShape shape;
    btRigidBody body;
};

int main()
{
    Box table({0.5F, 0.02F, 0.5F}, -0.02F, 0);
    Box block({0.02F, 0.02F, 0.02F}, 0.02F, 0.05F);
    btCapsuleShape capsule(0.2F, 1.2F);
    btCollisionObject character;
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btDiscreteDynamicsWorld physics(&dispatcher, &broadphase, nullptr, &configuration);
    physics.addRigidBody(&table.body);
    physics.addRigidBody(&block.body);
    character.setCollisionShape(&capsule);
    character.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    character.setWorldTransform(btTransform(btQuaternion::getIdentity(), {0, 0.82F, 0.3F}));
    physics.addCollisionObject(&character);
    return add_hands_and_play(physics, block.body, character) ? EXIT_SUCCESS : EXIT_FAILURE;
}
