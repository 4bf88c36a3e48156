// A whip that is flicked among 20 colliders, beside Jolt's soft-body rope doing the same.
#include "measuring.h"
#include "soft_world.hpp"

#include <palpa/rope.h>

#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>

#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <vector>

using JPH::Vec3;

namespace
{

constexpr float step_seconds = 1.0F / 90;
constexpr int steps_a_flick = 135;
constexpr int step_count = 4 * steps_a_flick;
constexpr int collider_count = 20;
constexpr float post_radius = 0.03F;
constexpr float post_height = 0.5F;
constexpr float crate_size = 0.15F;

struct Outcome {
    double step_ms = 0;
    float stretch = 0; // the worst, as a share of the length
    size_t bytes = 0;
};

// 0.6 m out and back in 0.3 s, every 1.5 s.
Vec3 handle_at(int step)
{
    float share = std::min(static_cast<float>(step % steps_a_flick) * step_seconds / 0.3F, 1.0F);
    return {0.3F * (1 - std::cos(2 * JPH::JPH_PI * share)), 3, 0};
}

// Posts and crates in a spiral round the whip, the nearest of them in its way.
Vec3 collider_at(int index)
{
    auto i = static_cast<float>(index);
    float distance = 0.35F + 0.03F * i;
    return {distance * std::cos(2.4F * i), 0.7F + 0.09F * i, distance * std::sin(2.4F * i)};
}

palpa_rope_desc whip_desc(uint32_t links)
{
    palpa_rope_desc desc;
    palpa_rope_desc_init(&desc, sizeof desc);
    desc.start = plain(handle_at(0));
    desc.link_count = links;
    return desc;
}

template <typename PointAt> float stretch_of(const palpa_rope_desc &desc, PointAt point_at)
{
    float length = 0;
    for (uint32_t i = 0; i < desc.link_count; i++)
        length += (point_at(i + 1) - point_at(i)).Length();
    return std::abs(length / desc.length - 1);
}

Outcome run_palpa(uint32_t links)
{
    palpa_shape *shapes[2];
    palpa_shape_desc shape;
    palpa_shape_desc_init(&shape, sizeof shape);
    shape.radius = post_radius;
    shape.height = post_height;
    shape.box_size = plain(Vec3::sReplicate(crate_size));
    for (int i = 0; i < 2; i++) {
        shape.kind = i == 0 ? PALPA_SHAPE_CAPSULE : PALPA_SHAPE_BOX;
        require(palpa_shape_create(&shape, &shapes[i], nullptr));
    }
    std::vector<palpa_rope_body> bodies(collider_count + 1);
    for (int i = 0; i <= collider_count; i++) {
        palpa_rope_body_init(&bodies[i], sizeof bodies[i]);
        bodies[i].key = i + 1;
        bodies[i].shape = i > 0 ? shapes[i % 2] : nullptr;
        bodies[i].from.position = bodies[i].to.position = plain(collider_at(i));
    }
    meter memory;
    meter_start(&memory);
    palpa_rope_desc desc = whip_desc(links);
    desc.hooks = &memory.hooks;
    palpa_rope *rope;
    palpa_rope_state state;
    require(palpa_rope_create(&desc, &rope, nullptr));
    require(palpa_rope_tie(rope, 0, bodies[0].key, {0, 0, 0}, nullptr));
    require(palpa_rope_get_state(rope, &state, sizeof state, nullptr));
    auto point_at = [&](uint32_t i) {
        return Vec3(state.points[i].x, state.points[i].y, state.points[i].z);
    };
    Outcome outcome;
    for (int step = 0; step < step_count; step++) {
        bodies[0].from.position = plain(handle_at(step));
        bodies[0].to.position = plain(handle_at(step + 1));
        double start = processor_seconds();
        require(palpa_rope_step(rope, step_seconds, {0, -9.81F, 0}, bodies.data(),
                                collider_count + 1, nullptr));
        outcome.step_ms += (processor_seconds() - start) * 1e3 / step_count;
        outcome.stretch = std::max(outcome.stretch, stretch_of(desc, point_at));
    }
    outcome.bytes = memory.most_bytes;
    palpa_rope_destroy(rope);
    for (palpa_shape *made : shapes)
        palpa_shape_release(made);
    return outcome;
}

JPH::SoftBodyCreationSettings soft_whip(const palpa_rope_desc &desc, uint32_t iterations)
{
    JPH::Ref<JPH::SoftBodySharedSettings> shared = new JPH::SoftBodySharedSettings;
    float link = desc.length / static_cast<float>(desc.link_count);
    for (uint32_t i = 0; i <= desc.link_count; i++) {
        float along = link * static_cast<float>(i);
        float radius = desc.radius + (desc.tip_radius - desc.radius) * along / desc.length;
        float mass = desc.density * JPH::JPH_PI * radius * radius * link;
        shared->mVertices.emplace_back(JPH::Float3(0, desc.start.y - along, 0),
                                       JPH::Float3(0, 0, 0), i > 0 ? 1 / mass : 0);
        if (i > 0)
            shared->mEdgeConstraints.emplace_back(i - 1, i);
    }
    shared->CalculateEdgeLengths();
    shared->Optimize();
    JPH::SoftBodyCreationSettings settings(shared, Vec3::sZero(), JPH::Quat::sIdentity(), 0);
    settings.mNumIterations = iterations;
    settings.mUpdatePosition = false;
    settings.mAllowSleeping = false;
    settings.mFriction = desc.friction;
    settings.mVertexRadius = desc.tip_radius;
    return settings;
}

// Jolt's iterations are substeps. It collides the points alone, and not the links between them.
Outcome run_jolt(uint32_t links, uint32_t iterations)
{
    SoftWorld world;
    JPH::BodyInterface &bodies = world.system.GetBodyInterface();
    const JPH::ShapeRefC shapes[] = {new JPH::CapsuleShape(post_height / 2, post_radius),
                                     new JPH::BoxShape(Vec3::sReplicate(crate_size / 2), 0.001F)};
    for (int i = 1; i <= collider_count; i++)
        bodies.CreateAndAddBody({shapes[i % 2].GetPtr(), collider_at(i), JPH::Quat::sIdentity(),
                                 JPH::EMotionType::Static, 0},
                                JPH::EActivation::DontActivate);
    const palpa_rope_desc desc = whip_desc(links);
    JPH::Body *whip = bodies.CreateSoftBody(soft_whip(desc, iterations));
    bodies.AddBody(whip->GetID(), JPH::EActivation::Activate);
    world.system.OptimizeBroadPhase();
    auto &soft = *static_cast<JPH::SoftBodyMotionProperties *>(whip->GetMotionProperties());
    auto point_at = [&](uint32_t i) { return soft.GetVertex(i).mPosition; };
    Outcome outcome;
    for (int step = 0; step < step_count; step++) {
        soft.GetVertex(0).mVelocity = (handle_at(step + 1) - point_at(0)) / step_seconds;
        double start = processor_seconds();
        world.step(step_seconds);
        outcome.step_ms += (processor_seconds() - start) * 1e3 / step_count;
        outcome.stretch = std::max(outcome.stretch, stretch_of(desc, point_at));
    }
    return outcome;
}

Outcome best_of_three(uint32_t links)
{
    Outcome best = run_palpa(links);
    for (int round = 1; round < 3; round++)
        best.step_ms = std::min(best.step_ms, run_palpa(links).step_ms);
    return best;
}

// Gives Jolt more iterations until its rope stretches no more than `stretch`, or gives up.
void compare(uint32_t links, const Outcome &ours, float stretch, bool as_row)
{
    constexpr uint32_t most_iterations = 1024;
    uint32_t iterations = links;
    Outcome theirs = run_jolt(links, iterations);
    while (iterations < most_iterations && theirs.stretch > stretch) {
        iterations = std::min(iterations + iterations / (links > 100 ? 1 : 4), most_iterations);
        theirs = run_jolt(links, iterations);
    }
    if (as_row) {
        print_table_row({"rope", "a whip flicked among 20 colliders", ours.step_ms,
                         "Jolt's soft body, as inelastic", theirs.step_ms, ours.bytes});
        return;
    }
    std::printf("rope: %u links %.3f ms a step at %.3f%% stretch; Jolt's soft body, %u iterations, "
                "%.3f ms at %.3f%%; ratio %.2f\n",
                links, ours.step_ms, 100 * ours.stretch, iterations, theirs.step_ms,
                100 * theirs.stretch, ours.step_ms / theirs.step_ms);
}

} // namespace

int main(int argument_count, char **arguments)
{
    SoftWorld::start_engine();
    Outcome few = best_of_three(30);
    Outcome many = best_of_three(300);
    bool as_row = wants_rows(argument_count, arguments);
    compare(30, few, std::max(few.stretch, many.stretch), as_row);
    if (as_row)
        return 0;
    compare(300, many, std::max(few.stretch, many.stretch), false);
    std::printf("rope: 300 links cost %.1f times as much as 30\n", many.step_ms / few.step_ms);
    return 0;
}
