// Palpa's manners in a Bullet world that is not its own.
#include "host.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/NarrowPhaseCollision/btRaycastCallback.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <BulletDynamics/Featherstone/btMultiBodyConstraintSolver.h>
#include <BulletDynamics/Featherstone/btMultiBodyDynamicsWorld.h>

namespace
{

const btVector3 &place_of(const btRigidBody &body)
{
    return body.getCenterOfMassPosition();
}

btRigidBody &add_floor_and_cube(Host &host, Group group = props)
{
    host.add_box({4, 0.1F, 4}, {0, -0.05F, 0}, scenery);
    return host.add_box({0.04F, 0.04F, 0.04F}, {0, 0.02F, 0}, group);
}

TEST(only_what_the_host_offers_is_lifted_tuned_or_not)
{
    for (bool is_tuned : {true, false})
        for (bool is_offered : {false, true}) {
            Host host(is_tuned);
            btRigidBody &cube = add_floor_and_cube(host);
            if (is_offered)
                host.offer(cube);
            Pincher hand;
            hand.take(host, {0, 0.025F, 0});
            hand.glide(host, {0, 0.225F, 0}, 0, 0.6);
            assert_near(place_of(cube).y(), is_offered ? 0.22 : 0.02, 0.002);
        }
}

TEST(the_host_may_delete_a_held_body_at_any_point_of_a_step)
{
    for (bool is_mid_step : {false, true}) {
        Host host(true);
        btRigidBody &cube = add_floor_and_cube(host);
        palpa_handle handle = palpa_bullet_handle(host.bullet, &cube);
        palpa_body_id id = host.offer(cube);
        Pincher hand;
        hand.take(host, {0, 0.025F, 0});
        assert_ptr_equal(palpa_bullet_object(host.bullet, handle), &cube);
        auto replace = [&] {
            host.destroy(cube);
            host.add_box({0.04F, 0.04F, 0.04F}, {1, 0.02F, 0}, props); // likely at the same address
        };
        is_mid_step ? host.step(replace) : replace();
        hand.glide(host, {0, 0.3F, 0}, 0, 0.6);
        assert_int_equal(host.holds.size(), 2);
        assert_int_equal(host.holds[1].reason, PALPA_RELEASE_REMOVED);
        assert_int_equal(host.holds[1].body.value, id.value);
        assert_at_most(host.hand().separation, 0.001);
        assert_null(palpa_bullet_object(host.bullet, handle));
        assert_at_most(place_of(*host.bodies.back()).distance({1, 0.02F, 0}), 0.001);
    }
}

int count_contacts(Host &host, const btCollisionObject &object)
{
    int count = 0;
    for (int i = 0; i < host.dispatcher.getNumManifolds(); i++) {
        const btPersistentManifold &manifold = *host.dispatcher.getManifoldByIndexInternal(i);
        if (manifold.getBody0() == &object || manifold.getBody1() == &object)
            count += manifold.getNumContacts();
    }
    return count;
}

TEST(hands_keep_to_their_mask_and_ignore_sensors)
{
    Host host(true);
    btRigidBody &crumb = add_floor_and_cube(host, debris);
    btRigidBody &zone = host.add_box({1, 0.05F, 1}, {0, 0.08F, 0}, scenery);
    zone.setCollisionFlags(zone.getCollisionFlags() | btCollisionObject::CF_NO_CONTACT_RESPONSE);
    host.offer(crumb);
    host.offer(zone);
    Pincher hand;
    hand.take(host, {0, 0.03F, 0});
    hand.glide(host, {0.2F, 0.03F, 0}, 0, 0.6);
    assert_int_equal(host.holds.size(), 0);
    assert_true(host.hand().solid);
    assert_at_most(host.hand().separation, 0.001);
    assert_near(place_of(crumb).x(), 0, 1e-4);
    assert_at_least(count_contacts(host, zone), 1); // the host's sensor still senses the hand
}

TEST(a_door_on_the_hosts_hinge_swings_open)
{
    Host host(true);
    btRigidBody &door = host.add_box({0.6F, 0.4F, 0.03F}, {0.3F, 0.2F, 0}, props);
    btHingeConstraint hinge(door, {-0.3F, 0, 0}, {0, 1, 0});
    host.physics.addConstraint(&hinge);
    host.offer(door, true);
    Pincher hand;
    hand.take(host, {0.5F, 0.392F, 0});
    hand.glide(host, {0.35F, 0.392F, 0.35F}, 0, 1);
    hand.glide(host, hand.point, 0, 0.5);
    host.physics.removeConstraint(&hinge);
    assert_int_equal(host.holds.size(), 1);
    assert_near(degrees_from_radians(std::atan2(place_of(door).z(), place_of(door).x())), 45, 3);
    assert_near(std::hypot(place_of(door).x(), place_of(door).z()), 0.3, 0.002);
}

TEST(fingers_and_cubes_rest_on_terrain_and_on_a_plane)
{
    constexpr int samples = 64;
    const std::vector<float> heights(samples * samples, 0);
    for (bool is_plane : {false, true}) {
        Host host(true);
        btCollisionShape *ground = host.make<btStaticPlaneShape>(btVector3(0, 1, 0), 0.0F);
        if (!is_plane)
            ground = host.make<btHeightfieldTerrainShape>(samples, samples, heights.data(), -1.0F,
                                                          1.0F, 1, false);
        host.add(ground, {0, 0.1F, 0}, scenery, 0);
        btRigidBody &cube = host.add_box({0.04F, 0.04F, 0.04F}, {0.5F, 0.2F, 1.5F}, props);
        Pincher hand;
        for (float x : {0.0F, 6.0F}) {
            hand.glide(host, {x, 0.3F, 0}, 0.05F, 3);
            hand.glide(host, {x, 0.09F, 0}, 0.05F, 0.6);
            assert_near(lowest_skin(host), 0.1, 0.0015);
            assert_at_most(host.hand().separation, 0.004);
            hand.glide(host, {x, 0.3F, 0}, 0.05F, 0.3);
        }
        assert_at_most(place_of(cube).distance({0.5F, 0.12F, 1.5F}), 0.001);
    }
}

TEST(the_hosts_shapes_are_seen_where_bullet_has_them)
{
    Host host(true);
    btCollisionShape *shapes[] = {host.make<btBoxShape>(btVector3(0.1F, 0.05F, 0.08F)),
                                  host.make<btSphereShape>(0.1F),
                                  host.make<btCapsuleShapeX>(0.05F, 0.1F),
                                  host.make<btCylinderShapeZ>(btVector3(0.05F, 0.05F, 0.1F)),
                                  host.make<btConeShape>(0.08F, 0.2F)};
    shapes[4]->setMargin(0.001F);
    auto *parts = host.make<btCompoundShape>();
    for (int i = 0; i < 5; i++)
        parts->addChildShape(
            btTransform(btQuaternion({0, 0, 1}, 0.7F), {0.3F * static_cast<float>(i), 0, 0}),
            shapes[i]);
    btRigidBody &body = host.add(parts, {0, 1, 0}, scenery, 0);
    body.setWorldTransform(btTransform(btQuaternion({1, 0, 0}, 0.4F), {0, 1, 0}));
    host.physics.updateSingleAabb(&body);
    for (int i = 0; i < 5; i++) {
        vec3 from = {0.3F * static_cast<float>(i) + 0.01F, 1.25F, 0.01F};
        btCollisionWorld::ClosestRayResultCallback ray({from.x, from.y, from.z},
                                                       {from.x, from.y - 0.5F, from.z});
        ray.m_flags = btTriangleRaycastCallback::kF_UseGjkConvexCastRaytest;
        host.physics.rayTest(ray.m_rayFromWorld, ray.m_rayToWorld, ray);
        assert_true(ray.hasHit());
        palpa_body_id found;
        palpa_surface_point hit;
        assert_ok(
            palpa_world_cast(host.world, from, {from.x, from.y - 0.5F, from.z}, 0, &found, &hit));
        assert_true(found.value != 0);
        assert_near(0.5F * hit.share, 0.5F * ray.m_closestHitFraction, 0.002);
    }
}

TEST(the_hosts_contact_queries_still_work_in_a_tuned_world)
{
    struct Depth final : btCollisionWorld::ContactResultCallback {
        btScalar addSingleResult(btManifoldPoint &point, const btCollisionObjectWrapper *, int, int,
                                 const btCollisionObjectWrapper *, int, int) override
        {
            metres = std::max(metres, -point.getDistance());
            return 0;
        }

        btScalar metres = 0;
    } depth;
    Host host(true);
    host.add_box({4, 0.1F, 4}, {0, -0.05F, 0}, scenery);
    auto *parts = host.make<btCompoundShape>();
    parts->addChildShape(btTransform::getIdentity(), host.make<btSphereShape>(0.05F));
    host.physics.contactTest(&host.add(parts, {0, 0.04F, 0}, props, 1), depth);
    assert_near(depth.metres, 0.01, 0.0005);
}

TEST(a_guest_changes_no_setting_warns_once_and_leaves_nothing_behind)
{
    for (bool is_tuned : {false, true}) {
        Host host(is_tuned);
        btRigidBody &cube = add_floor_and_cube(host);
        host.offer(cube);
        int calls = host.filter.calls;
        Pincher hand;
        hand.take(host, {0, 0.025F, 0});
        assert_int_equal(host.holds.size(), 1);
        assert_int_equal(host.warnings, is_tuned ? 0 : 1);
        palpa_warning warning = {};
        assert_int_equal(palpa_world_next_warning(host.world, &warning, sizeof warning), !is_tuned);
        assert_true(is_tuned || warning.code == PALPA_WARNING_ENGINE_TUNING);
        assert_false(palpa_world_next_warning(host.world, &warning, sizeof warning));
        assert_int_equal(palpa_world_step(host.world, 2, 0.01), PALPA_ERROR_STATE);
        host.leave();
        assert_int_equal(host.physics.getSolverInfo().m_numIterations, is_tuned ? 30 : 10);
        assert_ptr_equal(host.physics.getPairCache()->getOverlapFilterCallback(), &host.filter);
        assert_at_least(host.filter.calls, calls + 1);
        assert_int_equal(host.physics.getNumCollisionObjects(), 2);
        assert_int_equal(host.physics.getNumConstraints(), 0);
        assert_int_equal(cube.getUserIndex3(), -1);
        host.step_engine();
    }
}

TEST(a_missing_world_a_second_guest_and_a_replaced_filter_are_named)
{
    Host host(true);
    palpa_bullet_guest_desc guest;
    palpa_bullet_guest_desc_init(&guest, sizeof guest);
    palpa_bullet *second;
    palpa_error error;
    assert_int_equal(palpa_bullet_create_guest(&guest, &second, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "world must not be null");
    guest.world = &host.physics;
    assert_int_equal(palpa_bullet_create_guest(&guest, &second, &error), PALPA_ERROR_STATE);
    assert_contains(error.message, "already a guest");
    host.physics.getPairCache()->setOverlapFilterCallback(&host.filter);
    host.step();
    host.step();
    assert_int_equal(host.warnings, 1);
}

TEST(a_world_of_articulated_bodies_is_left_untuned)
{
    btDefaultCollisionConfiguration configuration;
    btCollisionDispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    btMultiBodyConstraintSolver solver;
    btMultiBodyDynamicsWorld physics(&dispatcher, &broadphase, &solver, &configuration);
    assert_null(palpa_bullet_tune(&physics));
    assert_ptr_equal(physics.getConstraintSolver(), &solver);
}

// The figures behind the manual's table of what an untuned host loses.
TEST(an_untuned_host_still_stops_the_hand_but_lets_things_sink)
{
    for (bool is_tuned : {true, false}) {
        Host host(is_tuned);
        btRigidBody &cube = add_floor_and_cube(host);
        for (int i = 0; i < 10; i++)
            host.add_box({0.04F, 0.04F, 0.04F}, {1, 0.02F + 0.04F * static_cast<float>(i), 0},
                         props);
        float lowest_cube = INFINITY;
        float lowest_hand = slam(
            host, 10, [&] { lowest_cube = std::min(lowest_cube, place_of(cube).y() - 0.02F); });
        float tower_moved = place_of(*host.bodies.back()).distance({1, 0.38F, 0});
        assert_at_least(lowest_hand, is_tuned ? -0.005 : -0.05);
        assert_at_least(lowest_cube, is_tuned ? -0.005 : -0.05);
        assert_within(tower_moved, is_tuned ? 0 : 0.002, is_tuned ? 0.002 : 1);
    }
}

TEST(bad_arguments_are_refused)
{
    Host host(true);
    palpa_bullet_guest_desc_init(nullptr, sizeof(palpa_bullet_guest_desc));
    assert_null(palpa_bullet_tune(nullptr));
    palpa_bullet_step(nullptr, 1);
    assert_int_equal(palpa_bullet_handle(nullptr, nullptr), 0);
    assert_int_equal(palpa_bullet_handle(host.bullet, nullptr), 0);
    assert_null(palpa_bullet_object(nullptr, 1));
    assert_null(palpa_bullet_object(host.bullet, UINT64_MAX));
    palpa_bullet *bullet = nullptr;
    palpa_bullet_guest_desc desc = {};
    assert_int_equal(palpa_bullet_create_guest(nullptr, &bullet, nullptr), PALPA_ERROR_ARGUMENT);
    assert_int_equal(palpa_bullet_create_guest(&desc, &bullet, nullptr), PALPA_ERROR_ARGUMENT);
    palpa_bullet_guest_desc_init(&desc, sizeof desc);
    assert_int_equal(palpa_bullet_create_guest(&desc, &bullet, nullptr), PALPA_ERROR_ARGUMENT);
    assert_int_equal(palpa_bullet_create_guest(&desc, nullptr, nullptr), PALPA_ERROR_ARGUMENT);
    assert_int_equal(palpa_bullet_set_character(nullptr, nullptr, nullptr), PALPA_ERROR_ARGUMENT);
    btCollisionObject outsider;
    assert_int_equal(palpa_bullet_set_character(host.bullet, &outsider, nullptr),
                     PALPA_ERROR_ARGUMENT);
}

TEST(a_character_is_not_blocked_by_its_own_hands_or_what_they_hold)
{
    // The cube is held just ahead of the character, and then right inside it.
    for (float held_z : {0.0F, 0.2F}) {
        btGhostPairCallback ghost_pairs;
        Host host(true);
        host.offer(add_floor_and_cube(host));
        host.physics.getPairCache()->setInternalGhostPairCallback(&ghost_pairs);
        btCapsuleShape capsule(0.2F, 1.2F);
        btPairCachingGhostObject ghost;
        ghost.setCollisionShape(&capsule);
        ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
        btKinematicCharacterController character(&ghost, &capsule, 0.01F);
        ghost.setWorldTransform(btTransform(btQuaternion::getIdentity(), {0, 0.85F, 0.25F}));
        character.setGravity({0, 0, 0});
        host.physics.addCollisionObject(&ghost, props, mask_of(props));
        assert_ok(palpa_bullet_set_character(host.bullet, &ghost, nullptr));
        auto walk = [&](vec3 velocity) {
            auto seconds = static_cast<btScalar>(HostLoop::step_seconds);
            character.setWalkDirection(btVector3(velocity.x, velocity.y, velocity.z) * seconds);
            character.updateAction(&host.physics, seconds);
            const btVector3 &at = ghost.getWorldTransform().getOrigin();
            return vec3{at.x(), at.y(), at.z()};
        };
        assert_near(walk_holding(host, {0, 0.025F, 0}, {0, 0.6F, held_z}, walk), 0.3, 0.005);
        host.physics.removeCollisionObject(&ghost);
    }
}

TEST(the_hosts_rays_and_characters_stop_at_a_piece_of_material)
{
    btGhostPairCallback ghost_pairs;
    Host host(true);
    add_floor_and_cube(host);
    host.physics.getPairCache()->setInternalGhostPairCallback(&ghost_pairs);
    // With Bullet's default of 4 cm, a character that moves less in a step passes through any mesh.
    host.physics.getDispatchInfo().m_allowedCcdPenetration = 0.001F;
    add_wooden_wall(host);
    btCollisionWorld::ClosestRayResultCallback hit({0.1F, 0.4F, 0}, {0.1F, 0.4F, -1});
    hit.m_collisionFilterGroup = props;
    host.physics.rayTest(hit.m_rayFromWorld, hit.m_rayToWorld, hit);
    assert_near(hit.m_closestHitFraction, 0.5, 0.005);
    btCapsuleShape capsule(0.2F, 1.2F);
    btPairCachingGhostObject ghost;
    ghost.setCollisionShape(&capsule);
    ghost.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    btKinematicCharacterController character(&ghost, &capsule, 0.01F);
    ghost.setWorldTransform(btTransform(btQuaternion::getIdentity(), {0, 0.9F, 0}));
    character.setGravity({0, 0, 0});
    host.physics.addCollisionObject(&ghost, props, mask_of(props));
    auto seconds = static_cast<btScalar>(HostLoop::step_seconds);
    for (int step = 0; step < 60; step++) {
        character.setWalkDirection({0, 0, -seconds});
        character.updateAction(&host.physics, seconds);
        host.step();
    }
    assert_near(ghost.getWorldTransform().getOrigin().z(), -0.3, 0.04);
    host.physics.removeCollisionObject(&ghost);
}

TEST(edits_within_the_bounds_of_a_compound_or_a_terrain_are_seen)
{
    Host host(true);
    auto *compound = host.make<btCompoundShape>();
    auto *block = host.make<btBoxShape>(btVector3(0.05F, 0.05F, 0.05F));
    auto at = [](const btVector3 &place) {
        return btTransform(btQuaternion::getIdentity(), place);
    };
    for (btVector3 place : {btVector3(-1, -0.5F, -1), btVector3(1, 0.5F, 1), btVector3(0, 0, 0)})
        compound->addChildShape(at(place), block);
    host.add(compound, {0, 0, 0}, scenery, 0);
    for (float y : {0.0F, 0.2F, -0.3F}) {
        compound->updateChildTransform(2, at({0, y, 0}));
        assert_near(height_seen(host), y + 0.05, 1e-4);
    }
    compound->removeChildShapeByIndex(2);
    assert_true(height_seen(host) == -1);

    constexpr int side = 4;
    std::vector<float> heights(side * side, 0);
    host.add(
        host.make<btHeightfieldTerrainShape>(side, side, heights.data(), -0.5F, 0.5F, 1, false),
        {0, 0, 0}, scenery, 0);
    for (float y : {0.0F, -0.2F}) {
        std::fill(heights.begin(), heights.end(), y);
        assert_near(height_seen(host), y, 1e-4);
    }
}

// This file is built with no run-time type information, as games often are, so these have none.
struct Dispatcher final : btCollisionDispatcher {
    using btCollisionDispatcher::btCollisionDispatcher;
};
struct World final : btDiscreteDynamicsWorld {
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;
};
struct Entity final : btRigidBody {
    using btRigidBody::btRigidBody;
};
struct Cone final : btConeShape {
    using btConeShape::btConeShape;
};

TEST(a_hosts_own_classes_need_no_run_time_type_information)
{
    btDefaultCollisionConfiguration configuration;
    Dispatcher dispatcher(&configuration);
    btDbvtBroadphase broadphase;
    World physics(&dispatcher, &broadphase, nullptr, &configuration);
    std::unique_ptr<btConstraintSolver> solver(palpa_bullet_tune(&physics));
    assert_non_null(solver.get());

    Host host(true);
    host.add_box({4, 0.1F, 4}, {0, -0.05F, 0}, scenery);
    Cone cone(0.02F, 0.05F);
    cone.setMargin(0.001F);
    Entity entity(0.05F, nullptr, &cone, {1e-5F, 1e-5F, 1e-5F});
    entity.setCenterOfMassTransform(btTransform(btQuaternion::getIdentity(), {0, 0.026F, 0}));
    host.physics.addRigidBody(&entity, props, mask_of(props));
    host.offer(entity);
    Pincher hand;
    hand.take(host, {0, 0.025F, 0});
    hand.glide(host, {0, 0.225F, 0}, 0, 0.6);
    assert_near(place_of(entity).y(), 0.226, 0.003);
    host.physics.removeRigidBody(&entity);
}

} // namespace

int main()
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_the_host_offers_is_lifted_tuned_or_not),
        cmocka_unit_test(the_host_may_delete_a_held_body_at_any_point_of_a_step),
        cmocka_unit_test(hands_keep_to_their_mask_and_ignore_sensors),
        cmocka_unit_test(a_door_on_the_hosts_hinge_swings_open),
        cmocka_unit_test(fingers_and_cubes_rest_on_terrain_and_on_a_plane),
        cmocka_unit_test(the_hosts_shapes_are_seen_where_bullet_has_them),
        cmocka_unit_test(the_hosts_contact_queries_still_work_in_a_tuned_world),
        cmocka_unit_test(a_guest_changes_no_setting_warns_once_and_leaves_nothing_behind),
        cmocka_unit_test(a_missing_world_a_second_guest_and_a_replaced_filter_are_named),
        cmocka_unit_test(a_world_of_articulated_bodies_is_left_untuned),
        cmocka_unit_test(an_untuned_host_still_stops_the_hand_but_lets_things_sink),
        cmocka_unit_test(a_character_is_not_blocked_by_its_own_hands_or_what_they_hold),
        cmocka_unit_test(the_hosts_rays_and_characters_stop_at_a_piece_of_material),
        cmocka_unit_test(edits_within_the_bounds_of_a_compound_or_a_terrain_are_seen),
        cmocka_unit_test(a_hosts_own_classes_need_no_run_time_type_information),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
