// An application that had Bullet before it had Palpa: its own groups, filter and 60 Hz loop.
#ifndef PALPA_TESTS_BULLET_HOST_HPP
#define PALPA_TESTS_BULLET_HOST_HPP

#include <palpa/bullet_guest.hpp>

#include <btBulletDynamicsCommon.h>

#include <memory>

#include "support/host_loop.hpp"

// Debris falls on the scenery and meets nothing else.
enum Group {
    debris = 1 << 6,
    props = 1 << 7,
    scenery = 1 << 8,
    avatar = 1 << 9,
};

inline int mask_of(Group group)
{
    constexpr int queries = btBroadphaseProxy::DefaultFilter;
    return queries | (group == debris    ? scenery
                      : group == scenery ? debris | props | avatar
                                         : scenery | props | avatar);
}

struct CountingFilter final : btOverlapFilterCallback {
    bool needBroadphaseCollision(btBroadphaseProxy *a, btBroadphaseProxy *b) const override
    {
        calls++;
        return (a->m_collisionFilterGroup & b->m_collisionFilterMask) != 0 &&
               (b->m_collisionFilterGroup & a->m_collisionFilterMask) != 0;
    }

    mutable int calls = 0;
};

struct Host final : HostLoop {
    explicit Host(bool is_tuned) : solver(is_tuned ? palpa_bullet_tune(&physics) : nullptr)
    {
        physics.getPairCache()->setOverlapFilterCallback(&filter);
        palpa_bullet_guest_desc guest;
        palpa_bullet_guest_desc_init(&guest, sizeof guest);
        guest.hooks = &hooks;
        guest.world = &physics;
        guest.hand_group = avatar;
        guest.hand_mask = mask_of(avatar);
        assert_ok(palpa_bullet_create_guest(&guest, &bullet, nullptr));
        join(palpa_bullet_port(bullet));
    }

    ~Host() override
    {
        leave();
        while (!bodies.empty())
            destroy(*bodies.back());
    }

    void leave()
    {
        palpa_world_destroy(world);
        palpa_bullet_destroy(bullet);
        world = nullptr;
        bullet = nullptr;
    }

    template <typename Shape, typename... Arguments> Shape *make(Arguments... arguments)
    {
        auto *shape = new Shape(arguments...);
        shapes.emplace_back(shape);
        return shape;
    }

    btRigidBody &add(btCollisionShape *shape, const btVector3 &position, Group group, float mass)
    {
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, shape);
        if (mass > 0)
            shape->calculateLocalInertia(mass, info.m_localInertia);
        info.m_startWorldTransform.setOrigin(position);
        info.m_friction = 0.8F;
        bodies.push_back(std::make_unique<btRigidBody>(info));
        physics.addRigidBody(bodies.back().get(), group, mask_of(group));
        return *bodies.back();
    }

    btRigidBody &add_box(const btVector3 &size, const btVector3 &position, Group group)
    {
        float mass = group == scenery ? 0 : 800 * size.x() * size.y() * size.z();
        return add(make<btBoxShape>(size / 2), position, group, mass);
    }

    palpa_body_id offer(btRigidBody &body, bool turns_freely = false) const
    {
        return offer_handle(palpa_bullet_handle(bullet, &body), turns_freely);
    }

    void destroy(btRigidBody &body)
    {
        physics.removeRigidBody(&body);
        bodies.erase(std::find_if(bodies.begin(), bodies.end(),
                                  [&](const auto &each) { return each.get() == &body; }));
    }

    void step_engine() override
    {
        if (solver != nullptr)
            palpa_bullet_step(&physics, step_seconds);
        else
            physics.stepSimulation(static_cast<btScalar>(step_seconds), 0);
    }

    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    CountingFilter filter;
    btDiscreteDynamicsWorld physics{&dispatcher, &broadphase, nullptr, &configuration};
    std::unique_ptr<btConstraintSolver> solver;
    std::vector<std::unique_ptr<btCollisionShape>> shapes;
    std::vector<std::unique_ptr<btRigidBody>> bodies;
    palpa_bullet *bullet = nullptr;
};

#endif
