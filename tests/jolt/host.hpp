// An application that had Jolt before it had Palpa: its own layers, listener and 60 Hz loop.
#ifndef PALPA_TESTS_JOLT_HOST_HPP
#define PALPA_TESTS_JOLT_HOST_HPP

#include <palpa/jolt_guest.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/RegisterTypes.h>

#include <atomic>
#include <memory>

#include "support/host_loop.hpp"

// Debris falls on the scenery and meets nothing else.
enum Layer : JPH::ObjectLayer {
    debris,
    props,
    scenery,
    avatar,
    layer_count
};

inline void start_jolt()
{
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
}

struct Listener final : JPH::ContactListener {
    void OnContactAdded(const JPH::Body &first, const JPH::Body &second,
                        const JPH::ContactManifold & /*manifold*/,
                        JPH::ContactSettings & /*settings*/) override
    {
        added++;
        with_avatar +=
            static_cast<int>(first.GetObjectLayer() == avatar || second.GetObjectLayer() == avatar);
    }

    void OnContactRemoved(const JPH::SubShapeIDPair & /*pair*/) override
    {
        removed++;
    }

    std::atomic<int> added{0}, removed{0}, with_avatar{0};
};

struct Host final : HostLoop {
    explicit Host(bool is_tuned)
        : collision_steps(is_tuned ? palpa_jolt_collision_steps(step_seconds) : 1)
    {
        for (JPH::ObjectLayer layer = 0; layer < layer_count; layer++) {
            trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer == scenery ? 0 : 1));
            pairs.EnableCollision(layer, scenery);
        }
        pairs.EnableCollision(props, props);
        pairs.EnableCollision(props, avatar);
        tree_filter =
            std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees, 2, pairs, layer_count);
        system.Init(256, 0, 1024, 1024, trees, *tree_filter, pairs);
        system.SetContactListener(&listener);
        JPH::PhysicsSettings settings;
        if (is_tuned)
            palpa_jolt_tune(&settings);
        system.SetPhysicsSettings(settings);

        palpa_jolt_guest_desc guest;
        palpa_jolt_guest_desc_init(&guest, sizeof guest);
        guest.hooks = &hooks;
        guest.system = &system;
        guest.hand_layer = avatar;
        guest.moving_layer = props;
        guest.static_layer = scenery;
        assert_ok(palpa_jolt_create_guest(&guest, &jolt, nullptr));
        join(palpa_jolt_port(jolt));
    }

    ~Host() override
    {
        leave();
    }

    void leave()
    {
        palpa_world_destroy(world);
        palpa_jolt_destroy(jolt);
        world = nullptr;
        jolt = nullptr;
    }

    JPH::BodyInterface &bodies()
    {
        return system.GetBodyInterface();
    }

    JPH::BodyID add(const JPH::Shape *shape, JPH::Vec3 position, Layer layer)
    {
        JPH::BodyCreationSettings settings(
            shape, position, JPH::Quat::sIdentity(),
            layer == scenery ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic, layer);
        settings.mFriction = 0.6F;
        return bodies().CreateAndAddBody(settings, JPH::EActivation::Activate);
    }

    JPH::BodyID add_box(JPH::Vec3 size, JPH::Vec3 position, Layer layer)
    {
        return add(new JPH::BoxShape(size / 2, 0.001F), position, layer);
    }

    palpa_body_id offer(JPH::BodyID body, bool turns_freely = false) const
    {
        return offer_handle(palpa_jolt_handle(body), turns_freely);
    }

    void destroy(JPH::BodyID body)
    {
        bodies().RemoveBody(body);
        bodies().DestroyBody(body);
    }

    void step_engine() override
    {
        system.Update(static_cast<float>(step_seconds), collision_steps, &scratch, jobs.get());
    }

    JPH::BroadPhaseLayerInterfaceTable trees{layer_count, 2};
    JPH::ObjectLayerPairFilterTable pairs{layer_count};
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
    JPH::TempAllocatorImpl scratch{8 << 20};
    // Not on the stack: a failed assertion skips destructors, and would leave a thread waiting
    // there.
    std::unique_ptr<JPH::JobSystem> jobs = std::make_unique<JPH::JobSystemThreadPool>(
        JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, 1);
    Listener listener;
    JPH::PhysicsSystem system;
    int collision_steps;
    palpa_jolt *jolt = nullptr;
};

#endif
