// The tracker on real hands.
#include "io/recording/recording.h"
#include "tracking/feed.h"

#include <glob.h>
#include <stdio.h>

typedef struct take {
    recording file;
    palpa_side side;
    palpa_hand_sample *samples;
    size_t count, next;
    palpa_tracker *tracker;
} take;

static take open_path(const char *path)
{
    take opened = {0};
    palpa_error error;
    if (!recording_read(path, &opened.file, &error))
        fail_msg("%s", error.message);
    opened.side = opened.file.hands[PALPA_LEFT].count ? PALPA_LEFT : PALPA_RIGHT;
    opened.samples = opened.file.hands[opened.side].samples;
    opened.count = opened.file.hands[opened.side].count;
    opened.tracker = make_tracker(opened.side);
    return opened;
}

static const char *path_of(const char *name)
{
    static char path[4096];
    (void)snprintf(path, sizeof path, "%s/recordings/%s.csv.gz", test_data_folder(), name);
    return path;
}

static void close_take(take *take)
{
    palpa_tracker_destroy(take->tracker);
    recording_free(&take->file);
}

static void for_each_take(const char *pattern, void (*visit)(take *, void *), void *result)
{
    glob_t found;
    assert_int_equal(glob(path_of(pattern), 0, NULL, &found), 0);
    for (size_t index = 0; index < found.gl_pathc; index++) {
        take each = open_path(found.gl_pathv[index]);
        visit(&each, result);
        close_take(&each);
    }
    globfree(&found);
}

// Adds every `stride`th sample up to `time`; false once there are none left.
static bool play_to(take *take, double time, size_t stride)
{
    bool any_left = take->next < take->count;
    for (; take->next < take->count && take->samples[take->next].time <= time + 1e-9;
         take->next += stride)
        add(take->tracker, take->samples[take->next]);
    return any_left;
}

static void step_through_dropouts(double phase, extent *wrist_steps, extent *joint_steps)
{
    take hand = open_path(path_of("leap_occlusion_a_right"));
    extent lost_seconds = no_extent;
    palpa_target_hand before = {0};
    for (int frame = 0; play_to(&hand, (frame + phase) / 90, 1); frame++) {
        palpa_target_hand target = target_at(hand.tracker, (frame + phase) / 90);
        if (before.seen) {
            extend(wrist_steps, vec3_distance(target.pose.joints[PALPA_JOINT_WRIST].position,
                                              before.pose.joints[PALPA_JOINT_WRIST].position));
            extend(joint_steps, furthest_apart(&target.pose, &before.pose));
        }
        extend(&lost_seconds, target.lost_seconds);
        before = target;
    }
    assert_near(lost_seconds.highest, 0.88, 0.04);
    close_take(&hand);
}

TEST(real_dropouts_cause_no_large_steps)
{
    extent wrist_steps = no_extent;
    extent joint_steps = no_extent;
    for (int phase = 0; phase < 4; phase++) {
        step_through_dropouts(phase / 4.0, &wrist_steps, &joint_steps);
    }
    assert_at_most(wrist_steps.highest, 0.03);
    assert_at_most(joint_steps.highest, 0.05);
}

static void stretch_bones_by_dropping_joints(take *hand, void *stretch)
{
    random_source random = {hand->count};
    extent recorded[PALPA_JOINT_COUNT];
    double first_seen[PALPA_JOINT_COUNT];
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        recorded[joint] = no_extent;
        first_seen[joint] = INFINITY;
        for (palpa_hand_sample *sample = hand->samples; sample < hand->samples + hand->count;
             sample++) {
            extend(&recorded[joint], bone_length(&sample->pose, joint));
            if (joint > PALPA_JOINT_WRIST && random_between(&random, 0, 1) < 0.2F)
                sample->tracked_joints &= ~(1U << joint);
            uint32_t ends = 1U << joint | 1U << palpa_joint_parent(joint);
            if ((sample->tracked_joints & ends) == ends)
                first_seen[joint] = fmin(first_seen[joint], sample->time);
        }
    }
    for (int frame = 0; play_to(hand, frame / 90.0, 1); frame++) {
        palpa_target_hand target = target_at(hand->tracker, frame / 90.0);
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            // Until both of its ends have been seen at once, a bone's length is a guess.
            double length = bone_length(&target.pose, joint);
            if (frame / 90.0 >= first_seen[joint])
                extend(stretch,
                       fmax(length - recorded[joint].highest, recorded[joint].lowest - length));
        }
    }
}

TEST(bones_keep_their_length_with_a_fifth_of_the_joints_dropped)
{
    extent stretch = no_extent;
    for_each_take("leap_*", stretch_bones_by_dropping_joints, &stretch);
    assert_within(stretch.highest, 0, 0.0005);
}

typedef struct switches {
    double times[8];
    int count;
} switches;

static switches switches_in(const char *name, size_t stride, bool of_pinch)
{
    take hand = open_path(path_of(name));
    switches found = {0};
    for (size_t index = 0; index < hand.count; index += stride) {
        add(hand.tracker, hand.samples[index]);
        palpa_tracked_hand tracked = tracked_now(hand.tracker);
        if ((of_pinch ? tracked.pinch : tracked.grab).active != found.count % 2 && found.count < 8)
            found.times[found.count++] = tracked.time;
    }
    close_take(&hand);
    return found;
}

TEST(real_pinches_and_fists_switch_once_each)
{
    for (size_t stride = 1; stride <= 2; stride++) {
        switches pinch = switches_in("leap_pinch_move_right", stride, true);
        assert_int_equal(pinch.count, 2);
        assert_near(pinch.times[0], 0.53, 0.04);
        assert_near(pinch.times[1], 3.49, 0.04);
        switches throw = switches_in("leap_throw_right", stride, true);
        assert_true(throw.count == 2 && throw.times[0] == 0);
        assert_int_equal(switches_in("leap_grab_right", stride, false).count, 4);
        assert_int_equal(switches_in("leap_grab_b_right", stride, false).count, 2);
        assert_int_equal(switches_in("leap_gun_right", stride, false).count, 1);
        assert_int_equal(switches_in("leap_waiting_right", stride, false).count, 0);
        assert_int_equal(switches_in("leap_pinch_move_right", stride, false).count, 0);
    }
}

// Sums of squares: Palpa's, then those of linear extrapolation.
typedef struct score {
    size_t hertz;
    double latency;
    double error[2], pop[2], turn[2];
} score;

// The rate between dropped frames, or 0 if most frames are slower than 85 Hz.
static double rate_if_fast(const take *hand)
{
    size_t count = 0;
    double seconds = 0;
    for (size_t index = 1; index < hand->count; index++) {
        double interval = hand->samples[index].time - hand->samples[index - 1].time;
        count += interval < 1.0 / 85;
        seconds += interval < 1.0 / 85 ? interval : 0;
    }
    return 2 * count > hand->count ? (double)count / seconds : 0;
}

// Thins a fast recording, and compares the wrist with the frames that were left out.
static void add_to_score(take *hand, void *result)
{
    score *sums = result;
    const palpa_hand_sample *samples = hand->samples;
    double hertz = rate_if_fast(hand);
    size_t stride = (size_t)lround(hertz / (double)sums->hertz);
    vec3 last_misses[2] = {0};
    for (size_t frame = 0; hertz > 0 && frame < hand->count; frame++) {
        double time = samples[frame].time;
        size_t next = hand->next;
        play_to(hand, time - sums->latency, stride);
        palpa_target_hand target = target_at(hand->tracker, time);
        if (hand->next < 4 * stride)
            continue;
        const palpa_hand_sample *newer = &samples[hand->next - stride];
        const palpa_hand_sample *older = newer - stride;
        palpa_pose truth = samples[frame].pose.joints[PALPA_JOINT_WRIST];
        const palpa_pose answers[2] = {
            target.pose.joints[PALPA_JOINT_WRIST],
            pose_lerp(older->pose.joints[PALPA_JOINT_WRIST], newer->pose.joints[PALPA_JOINT_WRIST],
                      (float)((time - older->time) / (newer->time - older->time)))};
        for (int method = 0; method < 2; method++) {
            vec3 miss = vec3_sub(answers[method].position, truth.position);
            if (hand->next > 4 * stride && time > newer->time) {
                sums->error[method] += vec3_length_squared(miss);
                sums->turn[method] +=
                    pow(quat_angle_between(answers[method].rotation, truth.rotation), 2);
            }
            if (hand->next > 4 * stride && hand->next > next)
                sums->pop[method] += vec3_length_squared(vec3_sub(miss, last_misses[method]));
            last_misses[method] = miss;
        }
    }
}

static void assert_beats_linear(const char *pattern, size_t hertz, double error, double pop)
{
    for (int late = 0; late < 2; late++) {
        score sums = {.hertz = hertz, .latency = 0.03 * late};
        for_each_take(pattern, add_to_score, &sums);
        assert_at_most(sqrt(sums.error[0] / sums.error[1]), error);
        assert_at_most(sqrt(sums.pop[0] / sums.pop[1]), pop);
        assert_at_most(sqrt(sums.turn[0] / sums.turn[1]), 1);
    }
}

TEST(the_wrist_at_30_hertz_beats_linear_extrapolation)
{
    assert_beats_linear("cmu_*", 30, 0.72, 0.40);
    assert_beats_linear("leap_*", 30, 0.97, 0.55);
}

TEST(other_rates_than_the_fitted_one_do_too)
{
    assert_beats_linear("cmu_*", 20, 1, 0.7);
    assert_beats_linear("cmu_*", 60, 1, 0.7);
    assert_beats_linear("leap_*", 60, 1, 0.7);
}

int main(void)
{
    if (!test_data_folder())
        return exit_skipped;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(real_dropouts_cause_no_large_steps),
        cmocka_unit_test(bones_keep_their_length_with_a_fifth_of_the_joints_dropped),
        cmocka_unit_test(real_pinches_and_fists_switch_once_each),
        cmocka_unit_test(the_wrist_at_30_hertz_beats_linear_extrapolation),
        cmocka_unit_test(other_rates_than_the_fitted_one_do_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
