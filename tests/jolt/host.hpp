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
#include <vector>

#include "support/testing.h"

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

struct Host {
    static constexpr double step_seconds = 1.0 / 60;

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

        palpa_hooks hooks;
        palpa_hooks_init(&hooks, sizeof hooks);
        hooks.user = this;
        hooks.warn = [](void *user, const char * /*message*/) {
            static_cast<Host *>(user)->warnings++;
        };
        palpa_jolt_guest_desc guest;
        palpa_jolt_guest_desc_init(&guest, sizeof guest);
        guest.hooks = &hooks;
        guest.system = &system;
        guest.hand_layer = avatar;
        guest.moving_layer = props;
        guest.static_layer = scenery;
        assert_ok(palpa_jolt_create_guest(&guest, &jolt, nullptr));
        palpa_world_desc desc;
        palpa_world_desc_init(&desc, sizeof desc);
        desc.port = palpa_jolt_port(jolt);
        assert_ok(palpa_world_create(&desc, &world, nullptr));
    }

    ~Host()
    {
        leave();
    }

    Host(const Host &) = delete;
    Host &operator=(const Host &) = delete;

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
        palpa_body_id id;
        palpa_body_options options;
        assert_ok(palpa_world_find_body(world, palpa_jolt_handle(body), &id));
        assert_ok(palpa_world_get_body_options(world, id, &options, sizeof options));
        options.grabbable_by = PALPA_BOTH_HANDS;
        options.turns_freely = turns_freely;
        assert_ok(palpa_world_set_body_options(world, id, &options));
        return id;
    }

    void destroy(JPH::BodyID body)
    {
        bodies().RemoveBody(body);
        bodies().DestroyBody(body);
    }

    // `between` runs after Palpa has begun the step, and before the engine takes it.
    template <typename Between> void step(Between between)
    {
        time += step_seconds;
        assert_ok(palpa_world_begin_step(world, time, step_seconds));
        between();
        system.Update(static_cast<float>(step_seconds), collision_steps, &scratch, jobs.get());
        assert_ok(palpa_world_end_step(world));
        for (palpa_event event; palpa_world_next_event(world, &event, sizeof event);)
            if (event.kind == PALPA_EVENT_GRAB || event.kind == PALPA_EVENT_RELEASE)
                holds.push_back(event);
    }

    void step()
    {
        step([] {});
    }

    palpa_hand_state hand() const
    {
        palpa_hand_state state;
        assert_ok(palpa_world_get_hand(world, PALPA_RIGHT, &state, sizeof state));
        return state;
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
    int warnings = 0;
    palpa_jolt *jolt = nullptr;
    palpa_world *world = nullptr;
    double time = 0;
    std::vector<palpa_event> holds; // grabs and releases
};

#endif
