// Lost hands, lost joints and bad values.
#include "tracking/feed.h"

static void carry_through_gap(int missed_samples, bool silent)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    extent shown_speeds = no_extent;
    extent told_speeds = no_extent;
    float before = 0;
    for (int frame = 0; frame <= 150; frame++) {
        double time = frame / 90.0;
        bool missing = frame > 45 && frame < 48 + 3 * missed_samples;
        if (frame % 3 == 0 && !missing)
            add_wrist(tracker, time, along_x(time / 2));
        else if (frame % 3 == 0 && !silent)
            add_lost(tracker, time);
        palpa_target_hand target = target_at(tracker, time);
        assert_int_equal(target.lost, missing && frame >= (silent ? 56 : 48));
        assert_true(fabs(target.lost_seconds - (target.lost ? time - 0.5 : 0)) < 1e-9);
        assert_true(tracked_now(tracker).grab.active);
        if (frame > 20) {
            extend(&shown_speeds, (wrist_x(target.pose) - before) * 90);
            extend(&told_speeds, target.velocity.x);
        }
        before = wrist_x(target.pose);
    }
    assert_all_within(shown_speeds, 0, 1.5);
    assert_all_within(told_speeds, 0, 0.51);
    assert_near(before, 150 / 180.0, 1e-4);
    palpa_tracker_destroy(tracker);
}

TEST(a_carrying_hand_returns_smoothly_from_short_gaps)
{
    const int missed_samples[] = {1, 3, 9};
    for (int trial = 0; trial < 6; trial++)
        carry_through_gap(missed_samples[trial / 2], trial % 2);
}

TEST(a_lost_hand_coasts_to_a_stop_and_glides_to_where_it_is_found)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    palpa_pose found = pose_make(vec3_make(0.3F, 1.3F, 0), quat_from_turn(vec3_make(0, 0, 2)));
    palpa_hand_sample open = posed(0, PALPA_RIGHT, found, curled(0));
    palpa_target_hand target = {0};
    extent steps = no_extent;
    for (int frame = 0; frame < 180; frame++) {
        open.time = frame / 90.0;
        if (frame % 3 == 0 && frame <= 45)
            add_wrist(tracker, open.time, along_x(open.time));
        if (frame % 3 == 0 && frame >= 120)
            add(tracker, open);
        palpa_hand_pose before = target.pose;
        target = target_at(tracker, open.time);
        if (frame > 20)
            extend(&steps, furthest_apart(&before, &target.pose));
        if (frame < 125 || frame > 170)
            assert_int_equal(target.returning, frame >= 120 && frame < 125);
        if (frame == 119)
            assert_near(wrist_x(target.pose), 0.6, 0.001);
        if (frame >= 119)
            assert_true(vec3_length(target.velocity) + vec3_length(target.angular_velocity) < 1e-3);
    }
    assert_at_most(steps.highest, 0.03);
    assert_at_most(furthest_apart(&target.pose, &open.pose), 1e-6);
    palpa_tracker_destroy(tracker);
}

static quat bend_at(const palpa_hand_pose *pose, palpa_joint joint)
{
    return pose_relative(pose->joints[palpa_joint_parent(joint)], pose->joints[joint]).rotation;
}

TEST(an_untracked_joint_holds_while_its_chain_stays_live)
{
    palpa_tracker *tracker = make_tracker(PALPA_LEFT);
    palpa_hand_sample first = posed(0, PALPA_LEFT, along_x(0), curled(0.2F));
    palpa_hand_sample second = posed(0.03, PALPA_LEFT, along_x(0.01), curled(0.5F));
    second.tracked_joints &= ~(1U << PALPA_JOINT_INDEX_PROXIMAL);
    add(tracker, first);
    add(tracker, second);
    palpa_hand_pose pose = tracked_now(tracker).pose;
    const palpa_joint held = PALPA_JOINT_INDEX_PROXIMAL;
    assert_at_most(quat_angle_between(bend_at(&pose, held), bend_at(&first.pose, held)), 1e-4);
    for (palpa_joint joint = held + 1; joint <= PALPA_JOINT_INDEX_TIP; joint++) {
        assert_at_most(
            quat_angle_between(pose.joints[joint].rotation, second.pose.joints[joint].rotation),
            1e-4);
        assert_near(bone_length(&pose, joint), bone_length(&first.pose, joint), 1e-6);
    }
    palpa_tracker_destroy(tracker);
}

TEST(fingers_pass_evenly_between_real_poses_and_never_beyond)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    const float expected_curls[] = {0.1F, 0.1F, 0.1F, 0.2F, 0.3F, 0.4F,
                                    0.5F, 0.6F, 0.7F, 0.7F, 0.7F};
    for (int frame = 0; frame < (int)COUNT_OF(expected_curls); frame++) {
        if (frame % 3 == 0 && frame <= 6) {
            // The wrist is bit for bit the same, and the sample is fresh all the same.
            add(tracker,
                posed(frame / 90.0, PALPA_RIGHT, along_x(0), curled(0.1F + 0.1F * (float)frame)));
            assert_true(tracked_now(tracker).time == frame / 90.0);
        }
        palpa_hand_pose shown = target_at(tracker, frame / 90.0).pose;
        palpa_hand_pose real =
            posed(0, PALPA_RIGHT, along_x(0), curled(expected_curls[frame])).pose;
        const palpa_joint joint = PALPA_JOINT_MIDDLE_INTERMEDIATE;
        assert_at_most(quat_angle_between(bend_at(&shown, joint), bend_at(&real, joint)), 0.002);
    }
    palpa_tracker_destroy(tracker);
}

TEST(a_wrist_alone_has_relaxed_fingers_and_no_gesture)
{
    palpa_tracker *tracker = make_tracker(PALPA_LEFT);
    palpa_target_hand unseen = target_at(tracker, 0);
    assert_true(unseen.lost && !unseen.seen);
    palpa_hand_sample sample = posed(0, PALPA_LEFT, along_x(0.2), curled(1));
    sample.tracked_joints = 1U << PALPA_JOINT_WRIST;
    add(tracker, sample);
    palpa_posture relaxed;
    palpa_posture_init(&relaxed, sizeof relaxed);
    palpa_hand_pose expected = posed(0, PALPA_LEFT, along_x(0.2), relaxed).pose;
    palpa_hand_pose shown = target_at(tracker, 0.01).pose;
    assert_at_most(furthest_apart(&shown, &expected), 1e-6);
    palpa_tracked_hand tracked = tracked_now(tracker);
    assert_false(tracked.pinch.active || tracked.grab.active || tracked.point.active ||
                 tracked.open.active);
    palpa_tracker_destroy(tracker);
}

TEST(bad_values_count_as_untracked)
{
    const palpa_pose bad[] = {
        {{NAN, 1, 0}, quat_identity},   {{0, INFINITY, 0}, quat_identity},
        {{1e30F, 1, 0}, quat_identity}, {{0, 1, -1e6F}, quat_identity},
        {{0, 1, 0}, {0, 0, 0, 0}},      {{0, 1, 0}, {0, NAN, 0, 1}},
        {{0, 1, 0}, {1e30F, 0, 0, 1}},  {{0.6F, 1, 0}, quat_identity},
    };
    const size_t bad_for_wrists = COUNT_OF(bad) - 1;
    for (size_t index = 0; index < COUNT_OF(bad); index++) {
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            if (joint == PALPA_JOINT_WRIST && index >= bad_for_wrists)
                continue;
            palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
            palpa_hand_sample good = posed(0, PALPA_RIGHT, along_x(0), curled(0.5F));
            palpa_hand_sample spoilt = good;
            spoilt.time = 0.07;
            spoilt.pose.joints[joint] = bad[index];
            spoilt.pose.radii[joint] = NAN;
            add(tracker, good);
            add(tracker, spoilt);
            palpa_target_hand target = target_at(tracker, 0.15);
            assert_int_equal(target.lost, joint == PALPA_JOINT_WRIST);
            assert_true(furthest_apart(&target.pose, &good.pose) < 1e-5);
            palpa_tracker_destroy(tracker);
        }
    }
}

TEST(a_source_whose_clock_is_set_back_is_followed_again)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    add_wrist(tracker, 1e15, along_x(0));
    for (int index = 0; index < 3; index++)
        add_wrist(tracker, index / 30.0, along_x(1));
    assert_true(wrist_x(target_at(tracker, 0.07).pose) == 1);
    palpa_tracker_destroy(tracker);
}

TEST(after_a_reset_the_next_sample_shows_at_once)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    add_wrist(tracker, 0, along_x(0));
    target_at(tracker, 0);
    assert_ok(palpa_tracker_reset(tracker, NULL));
    assert_false(tracked_now(tracker).seen);
    add_wrist(tracker, 0.01, along_x(5));
    assert_true(wrist_x(target_at(tracker, 0.01).pose) == 5);
    palpa_tracker_destroy(tracker);
}

TEST(any_mix_of_samples_and_times_gives_a_whole_hand_nearby)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    random_source random = {4};
    extent reach = no_extent;
    double time = 0;
    palpa_hand_sample sample = posed(0, PALPA_RIGHT, along_x(0), curled(0));
    for (int index = 0; index < 20000; index++) {
        time += pow(random_between(&random, 0, 0.85F), 8);
        float luck = random_between(&random, 0, 1);
        if (luck < 0.7F)
            sample = posed(0, PALPA_RIGHT,
                           pose_make(random_normal_vec3(&random, luck * luck * luck),
                                     random_rotation(&random)),
                           curled(luck));
        sample.time = time - random_between(&random, 0, 0.02F);
        sample.kind = (palpa_sample_kind)random_between(&random, 0, 2.99F);
        sample.tracked_joints = (uint32_t)(random.state >> 20 | random.state >> 30);
        add(tracker, sample);
        extend(&reach, fabsf(wrist_x(target_at(tracker, time).pose)));
    }
    assert_at_most(reach.highest, 8);
    palpa_tracker_destroy(tracker);
}

TEST(bad_arguments_are_named)
{
    palpa_error error;
    palpa_tracker *tracker = NULL;
    palpa_tracker_desc desc;
    palpa_tracker_desc_init(&desc, sizeof desc);
    desc.longest_prediction = -1;
    assert_int_equal(palpa_tracker_create(&desc, PALPA_LEFT, &tracker, &error),
                     PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "longest_prediction");
    tracker = make_tracker(PALPA_LEFT);
    palpa_hand_sample sample = posed(NAN, PALPA_LEFT, along_x(0), curled(0));
    assert_int_equal(palpa_tracker_add_sample(tracker, &sample, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "time must be finite");
    sample.time = 0;
    sample.kind = (palpa_sample_kind)3;
    assert_int_equal(palpa_tracker_add_sample(tracker, &sample, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "kind");
    assert_false(tracked_now(tracker).seen);
    palpa_tracker_destroy(tracker);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_carrying_hand_returns_smoothly_from_short_gaps),
        cmocka_unit_test(a_lost_hand_coasts_to_a_stop_and_glides_to_where_it_is_found),
        cmocka_unit_test(an_untracked_joint_holds_while_its_chain_stays_live),
        cmocka_unit_test(fingers_pass_evenly_between_real_poses_and_never_beyond),
        cmocka_unit_test(a_wrist_alone_has_relaxed_fingers_and_no_gesture),
        cmocka_unit_test(bad_values_count_as_untracked),
        cmocka_unit_test(a_source_whose_clock_is_set_back_is_followed_again),
        cmocka_unit_test(after_a_reset_the_next_sample_shows_at_once),
        cmocka_unit_test(any_mix_of_samples_and_times_gives_a_whole_hand_nearby),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
