// The predicted wrist in hard swings and in shaking, over seeded sweeps.
#include "support/swing.h"
#include "tracking/feed.h"

// Metres: Palpa's, then those of linear extrapolation.
typedef struct misses {
    double worst[2], squares[2];
    int held_back; // samples that were not taken at once
} misses;

typedef struct source {
    int frames_a_sample; // at 90 frames a second
    int late_frames;
    float noise;
    int glitch_frame; // its sample is half a metre out; 0 for none
} source;

static misses follow_swing(const swing *arm, source from, random_source *random)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    misses found = {0};
    vec3 seen[2] = {0};
    int newest = 0;
    for (int frame = 0; frame < 90; frame++) {
        int taken = frame - from.late_frames;
        if (taken >= 0 && taken % from.frames_a_sample == 0) {
            palpa_pose wrist = swing_pose(arm, taken / 90.0);
            wrist.position = vec3_add(wrist.position, random_normal_vec3(random, from.noise));
            seen[1] = seen[0];
            seen[0] = wrist.position;
            newest = taken;
            if (taken && taken == from.glitch_frame)
                wrist.position = pose_apply(wrist, vec3_make(0, 0, 0.5F));
            add_wrist(tracker, taken / 90.0, wrist);
            found.held_back += tracked_now(tracker).time != taken / 90.0;
        }
        const vec3 answers[2] = {
            target_at(tracker, frame / 90.0).pose.joints[PALPA_JOINT_WRIST].position,
            vec3_lerp(seen[1], seen[0], 1 + (float)(frame - newest) / (float)from.frames_a_sample)};
        for (int method = 0; frame > 9 && method < 2; method++) {
            double miss = vec3_distance(answers[method], swing_pose(arm, frame / 90.0).position);
            found.worst[method] = fmax(found.worst[method], miss);
            found.squares[method] += miss * miss;
        }
    }
    palpa_tracker_destroy(tracker);
    return found;
}

static misses follow_swings(float speed, int late_frames, bool brake_sooner)
{
    random_source random = {(uint64_t)speed};
    misses all = {0};
    for (int run = 0; run < 60; run++) {
        swing arm = swing_random(&random, speed, (swing_profile)(run % swing_profile_count));
        if (brake_sooner)
            swing_brake_sooner(&arm, &random);
        misses one = follow_swing(&arm, (source){3, late_frames, run % 2 ? 0.001F : 0, 0}, &random);
        for (int method = 0; method < 2; method++) {
            all.worst[method] = fmax(all.worst[method], one.worst[method]);
            all.squares[method] += one.squares[method];
        }
    }
    return all;
}

TEST(swings_of_4_to_15_metres_a_second_beat_linear_extrapolation)
{
    const float speeds[] = {4, 6, 8, 11, 15};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        misses prompt = follow_swings(speeds[i], 0, false);
        assert_at_most(prompt.worst[0] / prompt.worst[1], 1);
        assert_at_most(sqrt(prompt.squares[0] / prompt.squares[1]), 0.7);
        // The first step of a gentler swing looks like a tracker's slip, and is doubted for a
        // sample.
        misses late = follow_swings(speeds[i], 3, false);
        assert_at_most(late.worst[0] / late.worst[1], speeds[i] < 6 ? 1.2 : 1);
        assert_at_most(sqrt(late.squares[0] / late.squares[1]), 0.8);
    }
}

TEST(swings_that_brake_sooner_beat_linear_extrapolation)
{
    const float speeds[] = {4, 6, 8, 11, 15};
    for (size_t i = 0; i < COUNT_OF(speeds); i++)
        for (int late_frames = 0; late_frames <= 3; late_frames += 3) {
            misses found = follow_swings(speeds[i], late_frames, true);
            assert_at_most(found.worst[0] / found.worst[1], 1);
            assert_at_most(sqrt(found.squares[0] / found.squares[1]), 0.8);
        }
}

// A script's hand ends on the very same pose, which a stale runtime would repeat too.
TEST(a_swing_that_ends_at_rest_is_not_run_backward)
{
    random_source random = {5};
    extent misses = no_extent;
    for (int run = 0; run < 100; run++) {
        swing arm = swing_random(&random, random_between(&random, 4, 8), swing_least_jerk);
        palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
        for (int frame = 0; frame < 90; frame++) {
            palpa_pose real = swing_pose(&arm, frame / 90.0);
            if (frame % 3 == 0)
                add_wrist(tracker, frame / 90.0, real);
            palpa_pose shown = target_at(tracker, frame / 90.0).pose.joints[PALPA_JOINT_WRIST];
            if (frame / 90.0 > arm.peak_time + 2 * arm.width)
                extend(&misses, vec3_distance(shown.position, real.position));
        }
        palpa_tracker_destroy(tracker);
    }
    assert_at_most(misses.highest, 0.03);
}

TEST(a_glitch_in_a_swing_is_held_back_and_dropped)
{
    random_source random = {2};
    extent worst = no_extent;
    for (int run = 0; run < 120; run++) {
        swing arm = swing_random(&random, random_between(&random, 1, 11), swing_gaussian);
        misses found = follow_swing(&arm, (source){3, 0, 0.001F, 27 + 3 * (run % 8)}, &random);
        assert_int_equal(found.held_back, 1);
        extend(&worst, found.worst[0]);
    }
    assert_at_most(worst.highest, 0.25);
}

// The wrist speeds up to 11 m/s, brakes at up to 250 m/s² and turns at 40 rad/s, as in a pitch.
TEST(no_sample_of_a_pitch_is_taken_for_a_glitch)
{
    random_source random = {3};
    for (int run = 0; run < 300; run++) {
        palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
        int steps_a_sample = (int[]){60, 30, 20}[run % 3];
        float peak_time = random_between(&random, 0.3F, 0.34F);
        vec3 swerve = quat_rotate(random_rotation(&random), vec3_unit_x);
        vec3 velocity = vec3_zero;
        palpa_pose wrist = pose_identity;
        for (int step = 0; step < 900; step++) {
            float from_peak = (float)step / 1800 - peak_time;
            float rising = from_peak < 0 ? 150 * expf(from_peak / 0.073F) : 0;
            float braking = from_peak >= 0 && from_peak < 0.05F ? 250 : 0;
            vec3 away = vec3_direction(vec3_add_scaled(swerve, vec3_unit_x, -1.5F), vec3_zero);
            velocity = vec3_add_scaled(vec3_add_scaled(velocity, vec3_unit_x, rising / 1800), away,
                                       braking / 1800);
            wrist.position = vec3_add_scaled(wrist.position, velocity, 1 / 1800.0F);
            wrist.rotation = quat_turned(
                wrist.rotation, vec3_scale(swerve, 40 * vec3_length(velocity) / 11 / 1800));
            if (step % steps_a_sample)
                continue;
            add_wrist(tracker, step / 1800.0, wrist);
            assert_true(tracked_now(tracker).time == step / 1800.0);
        }
        palpa_tracker_destroy(tracker);
    }
}

// At 3 and 5 Hz with no phase, the samples on either side of each turn are the very same.
TEST(a_shaken_target_stays_within_the_real_swing)
{
    random_source random = {4};
    extent swings = no_extent;
    for (int run = 0; run < 70; run++) {
        palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
        double hertz = 2 + 0.5 * (run % 7);
        double phase = run < 7 ? 0 : random_between(&random, 0, 1);
        double metres = random_between(&random, 0.05F, 0.2F);
        float noise = run < 35 ? 0 : 0.001F;
        double farthest = 0;
        for (int frame = 0; frame < 180; frame++) {
            double time = frame / 90.0;
            double real =
                metres * fmin(time / 0.3, 1) * sin(2 * half_turn_radians * (hertz * time + phase));
            if (frame % 3 == 0)
                add_wrist(tracker, time,
                          along_x(round(1e5 * (real + random_normal(&random, noise))) / 1e5));
            farthest = fmax(farthest, fabsf(wrist_x(target_at(tracker, time).pose)));
        }
        extend(&swings, farthest / metres);
        palpa_tracker_destroy(tracker);
    }
    assert_all_within(swings, 0.95, 1.25);
}

TEST(a_shaken_target_that_is_seen_late_and_with_noise_stays_within_the_real_swing)
{
    random_source random = {7};
    extent swings = no_extent;
    for (int run = 0; run < 126; run++) {
        palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
        double rate = (double[]){30, 60, 72}[run % 3];
        double hertz = 2 + 0.5 * (run % 7);
        double phase = random_between(&random, 0, 1);
        double metres = random_between(&random, 0.06F, 0.2F);
        double farthest = 0;
        for (int frame = 3, sample = 0; frame < 180; frame++) {
            for (; sample / rate + 0.033 <= frame / 90.0; sample++) {
                double time = sample / rate;
                double real = metres * fmin(time / 0.4, 1) *
                              sin(2 * half_turn_radians * (hertz * time + phase));
                vec3 seen = vec3_add(along_x(real).position, random_normal_vec3(&random, 0.001F));
                add_wrist(tracker, time, pose_make(seen, quat_identity));
            }
            farthest = fmax(farthest, fabsf(wrist_x(target_at(tracker, frame / 90.0).pose)));
        }
        extend(&swings, farthest / metres);
        palpa_tracker_destroy(tracker);
    }
    assert_all_within(swings, 0.95, 1.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(swings_of_4_to_15_metres_a_second_beat_linear_extrapolation),
        cmocka_unit_test(swings_that_brake_sooner_beat_linear_extrapolation),
        cmocka_unit_test(
            a_shaken_target_that_is_seen_late_and_with_noise_stays_within_the_real_swing),
        cmocka_unit_test(a_swing_that_ends_at_rest_is_not_run_backward),
        cmocka_unit_test(a_glitch_in_a_swing_is_held_back_and_dropped),
        cmocka_unit_test(no_sample_of_a_pitch_is_taken_for_a_glitch),
        cmocka_unit_test(a_shaken_target_stays_within_the_real_swing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
