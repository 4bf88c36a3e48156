// Gestures, and the skeleton and postures that they are read from.
#include "tracking/feed.h"

// The tracked hand after two postures, the first of which sets the hysteresis.
static palpa_tracked_hand after(palpa_posture first, palpa_posture second, int variant)
{
    const float scales[] = {0.5F, 1, 2.5F, 4};
    palpa_side side = variant % 2 ? PALPA_LEFT : PALPA_RIGHT;
    random_source random = {(uint64_t)variant};
    palpa_pose wrist = pose_make(vec3_unit_y, random_rotation(&random));
    palpa_tracker *tracker = make_tracker(side);
    for (int index = 0; index < 2; index++) {
        palpa_posture posture = index ? second : first;
        posture.scale = scales[variant / 2 % 4];
        posture.pinch_gap *= posture.scale;
        palpa_hand_sample sample = posed(index / 30.0, side, wrist, posture);
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            sample.pose.radii[joint] *= variant < 8 ? 1.0F : 2.0F;
        add(tracker, sample);
    }
    palpa_tracked_hand tracked = tracked_now(tracker);
    palpa_tracker_destroy(tracker);
    return tracked;
}

enum {
    variant_count = 16 // sides, scales and radii
};

static palpa_posture pinching(float gap)
{
    palpa_posture posture = curled(0.2F);
    posture.pinch = 1;
    posture.pinch_gap = gap;
    return posture;
}

static palpa_posture pointing(float index_curl)
{
    palpa_posture posture = curled(0.8F);
    posture.curl[PALPA_INDEX] = index_curl;
    return posture;
}

TEST(a_grab_switches_with_hysteresis_and_ignores_the_index_finger)
{
    for (int variant = 0; variant < variant_count; variant++) {
        assert_true(after(curled(0), curled(0.7F), variant).grab.active);
        assert_true(after(curled(0), curled(1), variant).grab.active);
        assert_false(after(curled(1), curled(0.35F), variant).grab.active);
        assert_false(after(curled(0), curled(0.48F), variant).grab.active);
        assert_true(after(curled(1), curled(0.48F), variant).grab.active);
        assert_true(after(curled(0), pointing(0), variant).grab.active);
    }
}

TEST(a_pinch_switches_with_hysteresis_at_any_size)
{
    for (int variant = 0; variant < variant_count; variant++) {
        palpa_gesture closed = after(pinching(0.06F), pinching(0), variant).pinch;
        assert_true(closed.active && closed.strength > 0.99F);
        assert_false(after(pinching(0.06F), pinching(0.017F), variant).pinch.active);
        assert_true(after(pinching(0), pinching(0.017F), variant).pinch.active);
        assert_false(after(pinching(0), pinching(0.03F), variant).pinch.active);
    }
}

TEST(pointing_and_open_hands_are_told_from_fists_and_each_other)
{
    for (int variant = 0; variant < variant_count; variant++) {
        palpa_tracked_hand pointer = after(curled(1), pointing(0.05F), variant);
        assert_true(pointer.point.active && !pointer.open.active);
        palpa_tracked_hand open = after(pointing(0), curled(0.05F), variant);
        assert_true(open.open.active && !open.point.active);
        palpa_tracked_hand fist = after(pointing(0), pointing(0.6F), variant);
        assert_false(fist.point.active || fist.open.active);
    }
}

TEST(the_palm_is_up_within_40_degrees_and_stays_up_to_55)
{
    const float degrees_from_up[] = {180, 45, 35, 50, 60};
    const bool expected[] = {false, false, true, true, false};
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    for (size_t index = 0; index < COUNT_OF(expected); index++) {
        quat roll =
            quat_from_axis_angle(vec3_unit_z, radians_from_degrees(180 - degrees_from_up[index]));
        add_wrist(tracker, (double)index, pose_make(vec3_zero, roll));
        assert_int_equal(tracked_now(tracker).palm_up.active, expected[index]);
    }
    palpa_tracker_destroy(tracker);
}

TEST(joints_have_openxrs_names_and_parents)
{
    assert_string_equal(palpa_joint_name(PALPA_JOINT_RING_INTERMEDIATE), "ring_intermediate");
    assert_null(palpa_joint_name(PALPA_JOINT_COUNT));
    const int parents[PALPA_JOINT_COUNT] = {1,  1,  1,  2, 3,  4,  1,  6,  7, 8,  9,  1,  11,
                                            12, 13, 14, 1, 16, 17, 18, 19, 1, 21, 22, 23, 24};
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        assert_int_equal(palpa_joint_parent(joint), parents[joint]);
    assert_int_equal(palpa_finger_tip(PALPA_THUMB), 5);
    assert_int_equal(palpa_finger_tip(PALPA_LITTLE), 25);
}

TEST(postures_keep_their_bones_point_them_along_minus_z_and_mirror)
{
    random_source random = {1};
    palpa_hand_pose flat = posed(0, PALPA_RIGHT, pose_identity, curled(0)).pose;
    extent misses = no_extent;
    for (int trial = 0; trial < 50; trial++) {
        palpa_posture posture = curled(random_between(&random, 0, 1));
        posture.pinch = random_between(&random, 0, 1);
        posture.spread = random_between(&random, 0, 1);
        palpa_hand_pose right = posed(0, PALPA_RIGHT, pose_identity, posture).pose;
        palpa_hand_pose left = posed(0, PALPA_LEFT, pose_identity, posture).pose;
        assert_true(fabsf(palpa_hand_pose_scale(&right) - 1) < 0.03F);
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            vec3 place = right.joints[joint].position;
            float length = bone_length(&flat, joint);
            extend(&misses, vec3_distance(left.joints[joint].position,
                                          vec3_make(-place.x, place.y, place.z)));
            palpa_joint parent = palpa_joint_parent(joint);
            if (parent != PALPA_JOINT_WRIST)
                extend(&misses, vec3_distance(place, pose_apply(right.joints[parent],
                                                                vec3_make(0, 0, -length))));
        }
    }
    assert_at_most(misses.highest, 1e-5);
}

TEST(a_postures_pinch_gap_is_between_the_tips_skin)
{
    for (int millimetres = 0; millimetres <= 60; millimetres += 20) {
        float gap = (float)millimetres / 1000;
        palpa_hand_pose pose = posed(0, PALPA_RIGHT, pose_identity, pinching(gap)).pose;
        float between = vec3_distance(pose.joints[PALPA_JOINT_THUMB_TIP].position,
                                      pose.joints[PALPA_JOINT_INDEX_TIP].position) -
                        pose.radii[PALPA_JOINT_THUMB_TIP] - pose.radii[PALPA_JOINT_INDEX_TIP];
        assert_near(between, gap, 0.001);
    }
}

TEST(a_bad_posture_is_named)
{
    palpa_posture posture = curled(1.5F);
    palpa_hand_pose pose;
    palpa_error error;
    assert_int_equal(palpa_posture_pose(&posture, PALPA_LEFT, pose_identity, &pose, &error),
                     PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "curl");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grab_switches_with_hysteresis_and_ignores_the_index_finger),
        cmocka_unit_test(a_pinch_switches_with_hysteresis_at_any_size),
        cmocka_unit_test(pointing_and_open_hands_are_told_from_fists_and_each_other),
        cmocka_unit_test(the_palm_is_up_within_40_degrees_and_stays_up_to_55),
        cmocka_unit_test(joints_have_openxrs_names_and_parents),
        cmocka_unit_test(postures_keep_their_bones_point_them_along_minus_z_and_mirror),
        cmocka_unit_test(a_postures_pinch_gap_is_between_the_tips_skin),
        cmocka_unit_test(a_bad_posture_is_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
