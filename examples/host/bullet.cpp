// Hands added to a Bullet world that a program already has. docs/guide.md goes through it.
#include "hands.hpp"

#include <palpa/bullet_guest.hpp>

#include <btBulletDynamicsCommon.h>

#include <memory>

static bool add_hands_and_play(btDynamicsWorld &physics, btRigidBody &block)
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

    bool has_carried = play(world, [&] { palpa_bullet_step(&physics, step_seconds); });

    palpa_world_destroy(world);
    palpa_bullet_destroy(adapter);
    return has_carried;
}

// From here on is what the program had before: a world with a table and a block.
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
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btDiscreteDynamicsWorld physics(&dispatcher, &broadphase, nullptr, &configuration);
    physics.addRigidBody(&table.body);
    physics.addRigidBody(&block.body);
    return add_hands_and_play(physics, block.body) ? EXIT_SUCCESS : EXIT_FAILURE;
}
