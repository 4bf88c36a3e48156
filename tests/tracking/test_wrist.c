// The predicted wrist, on motions whose truth is known.
#include "tracking/feed.h"

typedef struct delivery {
    double camera_hertz, delivery_hertz, frame_hertz;
    double latency; // seconds
    palpa_sample_kind kind;
} delivery;

// Each step beside its true length, for a hand at 2 m/s.
static extent steps_at_steady_speed(delivery way)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    extent steps = no_extent;
    float before = 0;
    for (int frame = 0, sent = 0; frame < way.frame_hertz * 1.5; frame++) {
        double time = frame / way.frame_hertz;
        for (; sent / way.delivery_hertz + way.latency <= time + 1e-9; sent++) {
            double stamp = sent / way.delivery_hertz;
            double captured = floor(stamp * way.camera_hertz + 1e-6) / way.camera_hertz;
            palpa_hand_sample sample = posed(stamp, PALPA_RIGHT, along_x(2 * captured), curled(0));
            sample.kind = way.kind;
            add(tracker, sample);
        }
        palpa_target_hand target = target_at(tracker, time);
        if (time > 0.4) {
            extend(&steps, (wrist_x(target.pose) - before) * way.frame_hertz / 2);
            assert_false(target.lost);
        }
        before = wrist_x(target.pose);
    }
    palpa_tracker_destroy(tracker);
    return steps;
}

TEST(poses_repeated_three_times_come_out_in_even_steps)
{
    for (palpa_sample_kind kind = 0; kind <= PALPA_SAMPLE_PREDICTED; kind++) {
        extent steps = steps_at_steady_speed((delivery){30, 90, 90, 0, kind});
        assert_all_within(steps, 0.99, 1.01);
    }
}

TEST(repeats_that_do_not_divide_the_frame_rate_still_come_out_evenly)
{
    const delivery ways[] = {{30, 72, 72, 0, 1}, {30, 80, 80, 0, 1},   {60, 90, 90, 0, 1},
                             {60, 72, 72, 0, 1}, {50, 120, 120, 0, 1}, {25, 90, 90, 0, 1}};
    for (size_t way = 0; way < COUNT_OF(ways); way++) {
        extent steps = steps_at_steady_speed(ways[way]);

        assert_all_within(steps, 0.87, 1.13);
    }
}

TEST(steady_motion_is_even_at_any_pair_of_rates)
{
    const double camera_rates[] = {24, 30, 60, 120};
    const double frame_rates[] = {50, 72, 90, 120};
    extent all = no_extent;
    for (int index = 0; index < 32; index++) {
        double camera = camera_rates[index % 4];
        extent steps = steps_at_steady_speed(
            (delivery){camera, camera, frame_rates[index / 4 % 4], index < 16 ? 0 : 0.035, 0});
        extend(&all, steps.lowest);
        extend(&all, steps.highest);
    }
    assert_all_within(all, 0.99, 1.01);
}

TEST(velocities_come_from_sample_times_however_those_arrive)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    random_source random = {1};
    const vec3 spin = {0, 6, 8};
    extent misses = no_extent;
    double time = 0;
    for (int index = 0; index < 60; index++) {
        time += random_between(&random, 0.008F, 0.045F);
        // The newest, its double, and one that it has overtaken.
        const double stamps[] = {time, time, time - 0.005};
        for (size_t stamp = 0; stamp < COUNT_OF(stamps); stamp++)
            add_wrist(tracker, stamps[stamp],
                      pose_make(along_x(stamps[stamp]).position,
                                quat_from_turn(vec3_scale(spin, (float)stamps[stamp]))));
        assert_true(tracked_now(tracker).time == time);
        palpa_target_hand target = target_at(tracker, time + 0.02);
        if (index < 8)
            continue;
        extend(&misses, vec3_distance(target.velocity, vec3_unit_x));
        extend(&misses, vec3_distance(target.angular_velocity, spin) / 10);
        extend(&misses, quat_angle_between(target.pose.joints[PALPA_JOINT_WRIST].rotation,
                                           quat_from_turn(vec3_scale(spin, (float)time + 0.02F))));
    }
    assert_at_most(misses.highest, 0.002);
    palpa_tracker_destroy(tracker);
}

TEST(a_runtime_with_a_fresh_pose_each_frame_is_left_alone)
{
    for (palpa_sample_kind kind = 0; kind <= PALPA_SAMPLE_EXACT; kind++) {
        palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
        random_source random = {2};
        extent misses = no_extent;
        for (int frame = 0; frame < 90; frame++) {
            palpa_pose wrist = along_x(0.3 * sin(frame / 9.0) + random_normal(&random, 0.001F));
            palpa_hand_sample sample =
                posed(frame / 90.0, PALPA_RIGHT, wrist, curled(random_between(&random, 0, 1)));
            sample.kind = kind;
            add(tracker, sample);
            palpa_target_hand target = target_at(tracker, sample.time);
            extend(&misses, furthest_apart(&target.pose, &sample.pose));
        }
        assert_at_most(misses.highest, 2e-6);
        palpa_tracker_destroy(tracker);
    }
}

TEST(catching_up_after_a_hitch_interpolates)
{
    for (int only_newest = 0; only_newest < 2; only_newest++) {
        palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
        extent misses = no_extent;
        for (int step = 0, sent = 0; step < 90; step++) {
            int now = step >= 45 && step < 54 ? 54 : step;
            for (; sent * 3 <= now; sent++)
                if (!only_newest || sent * 3 + 3 > now)
                    add_wrist(tracker, sent / 30.0, along_x(sent / 30.0));
            palpa_target_hand target = target_at(tracker, step / 90.0);
            assert_false(target.lost);
            if (step > 20) {
                extend(&misses, fabs(wrist_x(target.pose) - step / 90.0));
                extend(&misses, fabsf(target.velocity.x - 1) / 90);
            }
        }
        assert_at_most(misses.highest, 1e-4);
        palpa_tracker_destroy(tracker);
    }
}

static double throw_metres(double time)
{
    double pushing = fmin(fmax(time - 0.3, 0), 0.15);
    double braking = fmin(fmax(time - 0.45, 0), 0.15);
    return 20 * pushing * pushing + 6 * braking - 20 * braking * braking;
}

static double poke_metres(double time)
{
    return 3 * (0.2 - fmin(fabs(time - 0.5), 0.2));
}

TEST(throws_and_pokes_are_tracked_with_no_delay)
{
    double (*const motions[])(double) = {throw_metres, poke_metres};
    for (int trial = 0; trial < 40; trial++) {
        palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
        double hertz = trial < 20 ? 30 : 90;
        double last = -1;
        for (int index = 0; index < hertz; index++) {
            double time = (index + trial % 10 / 10.0) / hertz;
            double metres = motions[trial / 10 % 2](time);
            add_wrist(tracker, time,
                      pose_make(along_x(metres).position,
                                quat_from_axis_angle(vec3_unit_y, (float)(3.3 * metres))));
            palpa_tracked_hand tracked = tracked_now(tracker);
            assert_true(wrist_x(tracked.pose) == (float)metres);
            assert_true(tracked.time == time || fabs(metres - last) < 1e-7);
            last = metres;
        }
        palpa_tracker_destroy(tracker);
    }
}

// The target's furthest miss around one wrong sample of a hand at 0.5 m/s.
static double miss_from_glitch(palpa_pose glitch, bool must_be_hidden)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    extent misses = no_extent;
    for (int frame = 0; frame < 90; frame++) {
        palpa_pose wrist = along_x(frame / 180.0);
        if (frame % 3 == 0)
            add_wrist(tracker, frame / 90.0, frame == 45 ? pose_mul(wrist, glitch) : wrist);
        palpa_target_hand target = target_at(tracker, frame / 90.0);
        palpa_hand_sample truth = posed(0, PALPA_RIGHT, wrist, curled(0.8F));
        if (frame > 20)
            extend(&misses, furthest_apart(&target.pose, &truth.pose));
        if (frame == 45 && must_be_hidden)
            assert_true(tracked_now(tracker).time == 42 / 90.0);
    }
    palpa_tracker_destroy(tracker);
    return misses.highest;
}

TEST(a_one_sample_glitch_does_not_throw_the_hand)
{
    assert_at_most(miss_from_glitch((palpa_pose){{0, 0.15F, 0}, quat_identity}, true), 0.001);
    assert_at_most(miss_from_glitch((palpa_pose){{-2, 0, 0}, quat_identity}, true), 0.001);
    assert_at_most(miss_from_glitch((palpa_pose){vec3_zero, {0, 0, 1, 0}}, true), 0.001);
    // This could be the start of a poke, so it shows, but it is not made larger.
    assert_at_most(miss_from_glitch((palpa_pose){{0, 0.1F, 0}, quat_identity}, false), 0.115);
}

TEST(a_hand_that_jumps_and_stays_is_followed_without_a_throw)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    extent places = no_extent;
    extent speeds = no_extent;
    for (int frame = 0; frame < 120; frame++) {
        if (frame % 3 == 0)
            add_wrist(tracker, frame / 90.0, along_x((frame >= 30 ? 0.5 : 0) + frame * 1e-5));
        palpa_target_hand target = target_at(tracker, frame / 90.0);
        extend(&places, wrist_x(target.pose));
        extend(&speeds, vec3_length(target.velocity));
    }
    assert_near(places.highest, 0.5, 0.002);
    assert_at_most(speeds.highest, 0.01);
    palpa_tracker_destroy(tracker);
}

TEST(a_still_hand_comes_out_no_noisier)
{
    for (int hertz = 30; hertz <= 90; hertz += 60) {
        palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
        random_source random = {3};
        double squares = 0;
        for (int frame = 0; frame < 900; frame++) {
            if (frame % (90 / hertz) == 0)
                add_wrist(tracker, frame / 90.0,
                          pose_make(random_normal_vec3(&random, 0.001F), quat_identity));
            squares += pow(wrist_x(target_at(tracker, frame / 90.0 + 0.015).pose), 2);
        }
        assert_at_most(sqrt(squares / 900) / 0.001, 1.25);
        palpa_tracker_destroy(tracker);
    }
}

TEST(a_reach_overshoots_little_and_ends_exactly_on_the_pose)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    extent places = no_extent;
    palpa_target_hand target = {0};
    for (int frame = 0; frame <= 90; frame++) {
        double share = fmin(frame / 45.0, 1);
        double eased = pow(share, 3) * (10 - 15 * share + 6 * share * share);
        if (frame % 3 == 0)
            add_wrist(tracker, frame / 90.0, along_x(0.3 * eased));
        target = target_at(tracker, frame / 90.0 + 0.01);
        extend(&places, wrist_x(target.pose));
    }
    assert_at_most(places.highest - 0.3, 0.003);
    assert_true(wrist_x(target.pose) == 0.3F && target.velocity.x == 0 && !target.lost);
    assert_true(tracked_now(tracker).time == 1);
    palpa_tracker_destroy(tracker);
}

TEST(an_exact_source_stops_dead)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    for (int frame = 0; frame < 60; frame++) {
        palpa_pose wrist = along_x(fmin(frame, 30) / 90);
        palpa_hand_sample sample = posed(frame / 90.0, PALPA_RIGHT, wrist, curled(0));
        sample.kind = PALPA_SAMPLE_EXACT;
        add(tracker, sample);
        assert_true(wrist_x(target_at(tracker, sample.time).pose) == wrist.position.x);
    }
    palpa_tracker_destroy(tracker);
}

TEST(an_exact_sources_jump_shows_at_once_and_is_not_carried_on)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    for (int frame = 0; frame < 20; frame++) {
        palpa_hand_sample sample =
            posed(frame / 90.0, PALPA_RIGHT, along_x(frame >= 10), curled(0));
        sample.kind = PALPA_SAMPLE_EXACT;
        add(tracker, sample);
        assert_true(wrist_x(target_at(tracker, sample.time + 0.005).pose) == (frame >= 10));
    }
    palpa_tracker_destroy(tracker);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(poses_repeated_three_times_come_out_in_even_steps),
        cmocka_unit_test(repeats_that_do_not_divide_the_frame_rate_still_come_out_evenly),
        cmocka_unit_test(steady_motion_is_even_at_any_pair_of_rates),
        cmocka_unit_test(velocities_come_from_sample_times_however_those_arrive),
        cmocka_unit_test(a_runtime_with_a_fresh_pose_each_frame_is_left_alone),
        cmocka_unit_test(catching_up_after_a_hitch_interpolates),
        cmocka_unit_test(throws_and_pokes_are_tracked_with_no_delay),
        cmocka_unit_test(a_one_sample_glitch_does_not_throw_the_hand),
        cmocka_unit_test(a_hand_that_jumps_and_stays_is_followed_without_a_throw),
        cmocka_unit_test(a_still_hand_comes_out_no_noisier),
        cmocka_unit_test(a_reach_overshoots_little_and_ends_exactly_on_the_pose),
        cmocka_unit_test(an_exact_source_stops_dead),
        cmocka_unit_test(an_exact_sources_jump_shows_at_once_and_is_not_carried_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
