// The part of adding hands that is the same on any engine.
#ifndef HANDS_HPP
#define HANDS_HPP

#include <palpa/palpa.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>

constexpr double step_seconds = 1.0 / 90;

inline void check(palpa_result result, const char *cause)
{
    if (result != PALPA_OK) {
        (void)std::fprintf(stderr, "%s\n", cause);
        std::exit(EXIT_FAILURE);
    }
}

inline void check(palpa_result result, const palpa_world *world)
{
    check(result, palpa_world_error(world));
}

inline palpa_world *create_hands(const palpa_port *port)
{
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = port;
    palpa_world *world;
    palpa_error error;
    check(palpa_world_create(&desc, &world, &error), error.message);
    return world;
}

inline void offer(palpa_world *world, palpa_handle handle)
{
    palpa_body_id body;
    check(palpa_world_find_body(world, handle, &body), world);
    palpa_body_options options;
    check(palpa_world_get_body_options(world, body, &options, sizeof options), world);
    options.grabbable_by = PALPA_BOTH_HANDS;
    check(palpa_world_set_body_options(world, body, &options), world);
}

// Stands in for your tracker: a hand pinches at the origin, rises 0.25 m, and opens.
inline palpa_hand_sample track(double time)
{
    auto share = [time](double from, double to) {
        return static_cast<float>(std::clamp((time - from) / (to - from), 0.0, 1.0));
    };
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    posture.pinch = 1;
    posture.pinch_gap = 0.07F * (1 - share(0, 1) + share(2.5, 2.7));
    palpa_pose wrist = {{0.03F, 0.085F + 0.25F * share(1, 2), 0.1F}, {0, 0, 0, 1}};
    palpa_hand_sample sample;
    palpa_hand_sample_init(&sample, sizeof sample);
    sample.time = time;
    sample.tracked_joints = PALPA_ALL_JOINTS;
    palpa_posture_pose(&posture, PALPA_RIGHT, wrist, &sample.pose, nullptr);
    return sample;
}

// Three seconds of your loop. True if the hand carried something up, and dropped it.
template <typename StepEngine> bool play(palpa_world *world, StepEngine step_engine)
{
    bool has_carried = false;
    for (int step = 1; step <= 270; step++) {
        double time = step * step_seconds;
        palpa_hand_sample sample = track(time);
        check(palpa_world_set_hand(world, PALPA_RIGHT, &sample), world);

        check(palpa_world_begin_step(world, time, step_seconds), world);
        step_engine();
        check(palpa_world_end_step(world), world);

        for (palpa_event event; palpa_world_next_event(world, &event, sizeof event);) {
            if (event.kind == PALPA_EVENT_GRAB)
                std::printf("The hand took the block at %.1f s.\n", event.time);
            if (event.kind == PALPA_EVENT_IMPACT && !event.has_hand)
                std::printf("The block landed at %.1f m/s.\n", event.speed);
            has_carried |= event.kind == PALPA_EVENT_RELEASE && event.point.y > 0.2F;
        }

        palpa_hand_state hand;
        check(palpa_world_get_hand(world, PALPA_RIGHT, &hand, sizeof hand), world);
        if (hand.seen && step % 90 == 0) // draw all 26 joints, every frame
            std::printf("The wrist is %.2f m up.\n",
                        hand.shown_pose.joints[PALPA_JOINT_WRIST].position.y);
    }
    return has_carried;
}

#endif
