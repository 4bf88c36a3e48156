// A physics system for programs that have none.
#include "adapter.hpp"

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/JobSystemThreadPool.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/BroadPhase/ObjectVsBroadPhaseLayerFilterTable.h>
#include <Jolt/Physics/Collision/ObjectLayerPairFilterTable.h>
#include <Jolt/RegisterTypes.h>

#include <cmath>

using namespace palpa_jolt_detail;

namespace
{

constexpr JPH::ObjectLayer static_layer = 0;
constexpr JPH::ObjectLayer moving_layer = 1;
constexpr JPH::uint layer_count = 2;

constexpr uint32_t most_bodies = 1 << 20;
constexpr uint32_t most_threads = 64;
// A cube in a packed stack is near 26 others, and each pair is shared by two.
constexpr uint32_t pairs_a_body = 14;
constexpr uint32_t contacts_a_body = 8;
constexpr JPH::uint scratch_bytes_a_body = 8 << 10;
constexpr JPH::uint many_new_bodies = 512;

// Jolt keeps these for the whole process; a host that uses it already has set them.
void start_jolt()
{
    static std::once_flag once;
    std::call_once(once, [] {
        if (JPH::Factory::sInstance != nullptr)
            return;
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory();
        JPH::RegisterTypes();
    });
}

struct OwnSystem final : OwnedSystem {
    explicit OwnSystem(const palpa_jolt_desc &desc)
        : scratch(std::min(desc.body_capacity, 1U << 16) * scratch_bytes_a_body)
    {
        for (JPH::ObjectLayer layer : {static_layer, moving_layer}) {
            trees.MapObjectToBroadPhaseLayer(layer,
                                             JPH::BroadPhaseLayer(static_cast<JPH::uint8>(layer)));
            pairs.EnableCollision(layer, moving_layer);
        }
        tree_filter = std::make_unique<JPH::ObjectVsBroadPhaseLayerFilterTable>(trees, layer_count,
                                                                                pairs, layer_count);
        if (desc.thread_count > 1)
            jobs = std::make_unique<JPH::JobSystemThreadPool>(
                JPH::cMaxPhysicsJobs, JPH::cMaxPhysicsBarriers, desc.thread_count - 1);
        else
            jobs = std::make_unique<JPH::JobSystemSingleThreaded>(JPH::cMaxPhysicsJobs);
        system.Init(desc.body_capacity, 0, pairs_a_body * desc.body_capacity,
                    contacts_a_body * desc.body_capacity, trees, *tree_filter, pairs);
        JPH::PhysicsSettings settings;
        palpa_jolt_tune(&settings);
        system.SetPhysicsSettings(settings);
        system.SetGravity(to_jolt(desc.gravity));
    }

    palpa_result step(double seconds, palpa_error *error) override
    {
        // Bodies that are added one by one leave a tree so deep that each would search them all.
        if (system.GetNumBodies() > bodies_at_last_step + many_new_bodies)
            system.OptimizeBroadPhase();
        bodies_at_last_step = system.GetNumBodies();
        // Jolt's jobs for one update must fit a fixed pool, so a long step is taken in parts.
        constexpr int most_at_once = 12;
        int total = palpa_jolt_collision_steps(seconds);
        bool overflowed = false;
        for (int left = total; left > 0; left -= most_at_once) {
            int count = std::min(left, most_at_once);
            overflowed |= system.Update(static_cast<float>(seconds * count / total), count,
                                        &scratch, jobs.get()) != JPH::EPhysicsUpdateError::None;
        }
        return overflowed ? fail(error, PALPA_ERROR_ENGINE,
                                 "Jolt had no room for some contacts: raise body_capacity")
                          : PALPA_OK;
    }

    JPH::BroadPhaseLayerInterfaceTable trees{layer_count, layer_count};
    JPH::ObjectLayerPairFilterTable pairs{layer_count};
    std::unique_ptr<JPH::ObjectVsBroadPhaseLayerFilterTable> tree_filter;
    JPH::TempAllocatorImplWithMallocFallback scratch;
    std::unique_ptr<JPH::JobSystem> jobs;
    JPH::PhysicsSystem system;
    JPH::uint bodies_at_last_step = 0;
};

} // namespace

void palpa_jolt_desc_init(palpa_jolt_desc *desc, size_t size)
{
    write_sized(desc, size, {0, nullptr, {0, -9.81F, 0}, 8192, 1});
}

palpa_result palpa_jolt_create(const palpa_jolt_desc *desc, palpa_jolt **jolt, palpa_error *error)
{
    if (jolt == nullptr)
        return fail(error, PALPA_ERROR_ARGUMENT, "jolt must not be null");
    *jolt = nullptr;
    if (!is_readable(desc))
        return adapter_refuse_desc(error);
    palpa_jolt_desc full = read_sized(desc, palpa_jolt_desc_init);
    if (!std::isfinite(to_jolt(full.gravity).LengthSq()))
        return fail(error, PALPA_ERROR_ARGUMENT, "gravity must be finite");
    if (full.body_capacity < 1 || full.body_capacity > most_bodies)
        return fail(error, PALPA_ERROR_ARGUMENT, "body_capacity must be from 1 to 1048576");
    if (full.thread_count < 1 || full.thread_count > most_threads)
        return fail(error, PALPA_ERROR_ARGUMENT, "thread_count must be from 1 to 64");
    start_jolt();
    auto owned = std::make_unique<OwnSystem>(full);
    palpa_jolt_guest_desc guest = {sizeof guest, full.hooks,   &owned->system,
                                   moving_layer, moving_layer, static_layer};
    *jolt = new palpa_jolt(guest, std::move(owned));
    return PALPA_OK;
}
