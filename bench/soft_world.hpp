// What the benchmarks that stand beside Jolt's soft bodies share.
#ifndef PALPA_BENCH_SOFT_WORLD_HPP
#define PALPA_BENCH_SOFT_WORLD_HPP

#include <palpa/base.h>

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/RegisterTypes.h>

#include <cstdlib>
#include <optional>

inline palpa_vec3 plain(JPH::Vec3 v)
{
    return {v.GetX(), v.GetY(), v.GetZ()};
}

inline void require(palpa_result result)
{
    if (result != PALPA_OK)
        std::abort();
}

// A Jolt system on one thread, in which everything collides.
struct SoftWorld {
    JPH::BroadPhaseLayerInterfaceTable trees{1, 1};
    JPH::ObjectLayerPairFilterTable pairs{1};
    std::optional<JPH::ObjectVsBroadPhaseLayerFilterTable> filter;
    JPH::TempAllocatorImpl scratch{1 << 22};
    JPH::JobSystemSingleThreaded jobs{JPH::cMaxPhysicsJobs};
    JPH::PhysicsSystem system;

    // Once, before any is made.
    static void start_engine()
    {
        JPH::RegisterDefaultAllocator();
        static JPH::Factory factory;
        JPH::Factory::sInstance = &factory;
        JPH::RegisterTypes();
    }

    SoftWorld()
    {
        trees.MapObjectToBroadPhaseLayer(0, JPH::BroadPhaseLayer(0));
        pairs.EnableCollision(0, 0);
        system.Init(64, 0, 64, 64, trees, filter.emplace(trees, 1, pairs, 1), pairs);
    }

    void step(float seconds)
    {
        system.Update(seconds, 1, &scratch, &jobs);
    }
};

#endif
