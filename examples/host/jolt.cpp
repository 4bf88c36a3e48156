// Hands added to a Jolt system that a program already has. docs/guide.md goes through it.
#include "hands.hpp"

#include <palpa/jolt_guest.hpp>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/RegisterTypes.h>

enum Layer : JPH::ObjectLayer {
    scenery,
    props,
    avatar,
    layer_count
};

static bool add_hands_and_play(JPH::PhysicsSystem &system, JPH::BodyID block,
                               JPH::CharacterVirtual &character)
{
    JPH::PhysicsSettings settings = system.GetPhysicsSettings();
    palpa_jolt_tune(&settings);
    system.SetPhysicsSettings(settings);

    palpa_jolt_guest_desc guest;
    palpa_jolt_guest_desc_init(&guest, sizeof guest);
    guest.system = &system;
    guest.hand_layer = avatar;
    guest.moving_layer = props;
    guest.static_layer = scenery;
    palpa_jolt *adapter;
    palpa_error error;
    check(palpa_jolt_create_guest(&guest, &adapter, &error), error.message);
    palpa_world *world = create_hands(palpa_jolt_port(adapter));

    offer(world, palpa_jolt_handle(block));

    JPH::TempAllocatorImpl scratch(8 << 20);
    JPH::JobSystemSingleThreaded jobs(JPH::cMaxPhysicsJobs);
    check(palpa_jolt_set_character(adapter, character.GetInnerBodyID(), &error), error.message);
    bool has_carried = play(world, [&] {
        character.Update(
            float(step_seconds), system.GetGravity(), system.GetDefaultBroadPhaseLayerFilter(props),
            system.GetDefaultLayerFilter(props), palpa_jolt_character_filter(adapter), {}, scratch);
        system.Update(float(step_seconds), palpa_jolt_collision_steps(step_seconds), &scratch,
                      &jobs);
    });

    palpa_world_destroy(world);
    palpa_jolt_destroy(adapter);
    return has_carried;
}

// From here on is what the program had before: a system with a table, a block and a player.
static JPH::BodyID add_box(JPH::PhysicsSystem &system, JPH::Vec3 half_size, float y, Layer layer)
{
    JPH::BodyCreationSettings box(
        new JPH::BoxShape(half_size, 0.001F), JPH::Vec3(0, y, 0), JPH::Quat::sIdentity(),
        layer == scenery ? JPH::EMotionType::Static : JPH::EMotionType::Dynamic, layer);
    return system.GetBodyInterface().CreateAndAddBody(box, JPH::EActivation::Activate);
}

int main()
{
    JPH::RegisterDefaultAllocator();
    JPH::Factory::sInstance = new JPH::Factory();
    JPH::RegisterTypes();
    JPH::BroadPhaseLayerInterfaceTable trees(layer_count, 2);
    JPH::ObjectLayerPairFilterTable pairs(layer_count);
    for (Layer layer : {scenery, props, avatar}) {
        trees.MapObjectToBroadPhaseLayer(layer, JPH::BroadPhaseLayer(layer == scenery ? 0 : 1));
        pairs.EnableCollision(layer, props);
    }
    pairs.EnableCollision(avatar, scenery);
    pairs.EnableCollision(avatar, avatar); // so that hands meet each other
    JPH::ObjectVsBroadPhaseLayerFilterTable tree_filter(trees, 2, pairs, layer_count);
    JPH::PhysicsSystem system;
    system.Init(1024, 0, 1024, 1024, trees, tree_filter, pairs);

    add_box(system, {0.5F, 0.02F, 0.5F}, -0.02F, scenery);
    JPH::BodyID block = add_box(system, {0.02F, 0.02F, 0.02F}, 0.02F, props);
    JPH::CharacterVirtualSettings player;
    player.mShape = player.mInnerBodyShape = new JPH::CapsuleShape(0.6F, 0.2F);
    player.mInnerBodyLayer = props;
    JPH::CharacterVirtual character(&player, {0, 0.82F, 0.3F}, JPH::Quat::sIdentity(), &system);
    return add_hands_and_play(system, block, character) ? EXIT_SUCCESS : EXIT_FAILURE;
}
