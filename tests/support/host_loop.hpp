// Palpa's half of an application that steps its own engine at 60 Hz, and a hand to try it with.
#ifndef PALPA_TESTS_SUPPORT_HOST_LOOP_HPP
#define PALPA_TESTS_SUPPORT_HOST_LOOP_HPP

#include <algorithm>
#include <cmath>
#include <vector>

#include "support/testing.h"

struct HostLoop {
    static constexpr double step_seconds = 1.0 / 60;

    HostLoop()
    {
        palpa_hooks_init(&hooks, sizeof hooks);
        hooks.user = this;
        hooks.warn = [](void *user, const char * /*message*/) {
            static_cast<HostLoop *>(user)->warnings++;
        };
    }

    virtual ~HostLoop() = default;
    HostLoop(const HostLoop &) = delete;
    HostLoop &operator=(const HostLoop &) = delete;

    virtual void step_engine() = 0;

    void join(const palpa_port *port)
    {
        palpa_world_desc desc;
        palpa_world_desc_init(&desc, sizeof desc);
        desc.port = port;
        assert_ok(palpa_world_create(&desc, &world, nullptr));
    }

    palpa_body_id offer_handle(palpa_handle body, bool turns_freely) const
    {
        palpa_body_id id;
        palpa_body_options options;
        assert_ok(palpa_world_find_body(world, body, &id));
        assert_ok(palpa_world_get_body_options(world, id, &options, sizeof options));
        options.grabbable_by = PALPA_BOTH_HANDS;
        options.turns_freely = turns_freely;
        assert_ok(palpa_world_set_body_options(world, id, &options));
        return id;
    }

    // `between` runs after Palpa has begun the step, and before the engine takes it.
    template <typename Between> void step(Between between)
    {
        time += step_seconds;
        assert_ok(palpa_world_begin_step(world, time, step_seconds));
        between();
        step_engine();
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

    palpa_hooks hooks; // for the adapter
    int warnings = 0;
    palpa_world *world = nullptr;
    double time = 0;
    std::vector<palpa_event> holds; // grabs and releases
};

// A right hand that pinches from above, placed by the point between its tips.
struct Pincher {
    void glide(HostLoop &host, vec3 to, float to_gap, double seconds)
    {
        long steps = std::lround(seconds / HostLoop::step_seconds);
        for (long step = 1; step <= steps; step++) {
            float share = float_ease(static_cast<float>(step) / static_cast<float>(steps));
            send(host, vec3_lerp(point, to, share), float_lerp(gap, to_gap, share));
            host.step();
        }
        point = to;
        gap = to_gap;
    }

    void take(HostLoop &host, vec3 at)
    {
        point = vec3_add(at, {0, 0.15F, 0});
        glide(host, at, gap, 0.6);
        glide(host, at, 0, 0.3);
    }

    static void send(HostLoop &host, vec3 point, float gap)
    {
        palpa_posture posture;
        palpa_posture_init(&posture, sizeof posture);
        std::fill(std::begin(posture.curl), std::end(posture.curl), 0.05F);
        posture.pinch = 1;
        posture.pinch_gap = gap;
        palpa_hand_sample sample;
        palpa_hand_sample_init(&sample, sizeof sample);
        sample.time = host.time + HostLoop::step_seconds;
        sample.tracked_joints = PALPA_ALL_JOINTS;
        sample.kind = PALPA_SAMPLE_EXACT;
        palpa_pose wrist = {vec3_zero, quat_from_axis_angle(vec3_unit_x, -0.35F)};
        assert_ok(palpa_posture_pose(&posture, PALPA_RIGHT, wrist, &sample.pose, nullptr));
        wrist.position =
            vec3_sub(point, vec3_lerp(sample.pose.joints[PALPA_JOINT_THUMB_TIP].position,
                                      sample.pose.joints[PALPA_JOINT_INDEX_TIP].position, 0.5F));
        assert_ok(palpa_posture_pose(&posture, PALPA_RIGHT, wrist, &sample.pose, nullptr));
        assert_ok(palpa_world_set_hand(host.world, PALPA_RIGHT, &sample));
    }

    vec3 point = {0, 0.3F, 0};
    float gap = 0.07F;
};

inline float lowest_skin(const HostLoop &host)
{
    palpa_hand_pose pose = host.hand().pose;
    float lowest = INFINITY;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        lowest = std::min(lowest, pose.joints[joint].position.y - pose.radii[joint]);
    return lowest;
}

// The hand takes a cube at `at`, and draws it back toward the player's chest. Then the player walks
// ahead at 0.6 m/s for half a second: `walk(velocity)` moves the character, and returns where it
// is.
template <typename Walk> float walk_holding(HostLoop &host, vec3 at, vec3 chest, Walk walk)
{
    Pincher hand;
    hand.take(host, at);
    hand.glide(host, chest, 0, 0.5);
    assert_true(host.hand().held.value != 0);
    assert_at_most(host.hand().separation, 0.002);
    vec3 start = walk(vec3_zero);
    vec3 travel = vec3_zero;
    for (int step = 0; step < 30; step++) {
        travel = vec3_reject(vec3_sub(walk(vec3{0, 0, -0.6F}), start), vec3_unit_y);
        assert_ok(palpa_world_move_player(host.world, pose_make(travel, quat_identity),
                                          host.time + HostLoop::step_seconds));
        Pincher::send(host, chest, 0);
        host.step();
    }
    assert_true(host.hand().held.value != 0);
    assert_at_most(host.hand().separation, 0.002);
    return -travel.z;
}

// A block of wood, 1 m tall, that stands on the floor with its near face at z = -0.5.
inline void add_wooden_wall(HostLoop &host)
{
    palpa_substance wood;
    palpa_substance_init(&wood, sizeof wood, PALPA_SOFTWOOD);
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    palpa_shape *shape = make_box(0.6F, 1, 0.2F);
    desc.shape = shape;
    desc.spacing = 0.02F;
    desc.substance = &wood;
    desc.motion.pose.position = {0, 0.5F, -0.6F};
    assert_ok(palpa_material_add_lump(palpa_world_material(host.world), &desc, nullptr, nullptr));
    palpa_shape_release(shape);
    for (int step = 0; step < 10; step++)
        host.step();
}

// How high Palpa finds the surface over the origin.
inline float height_seen(const HostLoop &host)
{
    palpa_body_id body;
    palpa_surface_point hit;
    assert_ok(palpa_world_cast(host.world, {0, 1, 0}, {0, -1, 0}, 0, &body, &hit));
    return body.value != 0 ? hit.point.y : -1;
}

// A pinch comes down at 3 m/s on the origin, and presses there. Returns how low its skin came.
template <typename Watch> float slam(HostLoop &host, double seconds, Watch watch)
{
    float lowest = INFINITY;
    for (long step = -15; step < std::lround(seconds / HostLoop::step_seconds); step++) {
        auto elapsed = static_cast<float>(static_cast<double>(step) * HostLoop::step_seconds);
        Pincher::send(host, {0, float_clamp(0.5F - 3 * elapsed, -0.15F, 0.5F), 0}, 0);
        host.step();
        lowest = std::min(lowest, lowest_skin(host));
        watch();
    }
    return lowest;
}

#endif
