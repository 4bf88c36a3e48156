// Each source's data is built here from its own conventions, and must convert to the same hand.
#include "tracking/feed.h"

static palpa_hand_pose some_hand(palpa_side side, uint64_t seed)
{
    random_source random = {seed};
    return posed(0, side, pose_make(vec3_make(0.1F, 1.2F, -0.3F), random_rotation(&random)),
                 curled(0.4F))
        .pose;
}

static void assert_same_hand(const palpa_hand_sample *sample, const palpa_hand_pose *expected)
{
    assert_int_equal(sample->tracked_joints, PALPA_ALL_JOINTS);
    assert_true(furthest_apart(&sample->pose, expected) < 1e-5);
    for (int joint = PALPA_JOINT_WRIST; joint < PALPA_JOINT_COUNT; joint++)
        assert_true(quat_angle_between(sample->pose.joints[joint].rotation,
                                       expected->joints[joint].rotation) < 1e-4);
}

// The matrix whose X and Y columns are those directions of the pose.
static void write_matrix(palpa_pose pose, vec3 x, vec3 y, float *matrix)
{
    const vec3 columns[] = {quat_rotate(pose.rotation, x), quat_rotate(pose.rotation, y),
                            quat_rotate(pose.rotation, vec3_cross(x, y)), pose.position};
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            matrix[4 * column + row] =
                row < 3 ? vec3_component(columns[column], row) : (float)(column == 3);
}

TEST(openxr_joints_count_while_they_are_valid)
{
    assert_int_equal(sizeof(palpa_openxr_joint), 40);
    palpa_hand_pose hand = some_hand(PALPA_RIGHT, 1);
    palpa_openxr_joint joints[PALPA_JOINT_COUNT];
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        joints[joint] = (palpa_openxr_joint){0xF, hand.joints[joint].rotation,
                                             hand.joints[joint].position, 0.01F};
    palpa_hand_sample sample;
    assert_ok(palpa_hand_sample_from_openxr(joints, 2, &sample, sizeof sample, NULL));
    assert_same_hand(&sample, &hand);
    assert_true(sample.time == 2 && sample.kind == PALPA_SAMPLE_PREDICTED);

    joints[7].flags = 0x1;
    joints[9].position.y = NAN;
    assert_ok(palpa_hand_sample_from_openxr(joints, 2, &sample, sizeof sample, NULL));
    assert_int_equal(sample.tracked_joints, PALPA_ALL_JOINTS & ~(1U << 7 | 1U << 9));
    assert_ok(palpa_hand_sample_from_openxr(NULL, 2, &sample, sizeof sample, NULL));
    assert_int_equal(sample.tracked_joints, 0);
}

TEST(a_fist_seen_from_behind_grabs_with_the_joints_that_the_runtime_infers)
{
    palpa_tracker *tracker = make_tracker(PALPA_RIGHT);
    palpa_openxr_joint joints[PALPA_JOINT_COUNT];
    palpa_hand_sample sample;
    for (int frame = 0; frame <= 20; frame++) {
        float curl = (float)frame / 20;
        palpa_hand_pose hand = posed(0, PALPA_RIGHT, along_x(0), curled(curl)).pose;
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            bool is_hidden = curl > 0.3F && joint > PALPA_JOINT_WRIST && joint % 5 != 1;
            joints[joint] = (palpa_openxr_joint){is_hidden ? 0x3 : 0xF, hand.joints[joint].rotation,
                                                 hand.joints[joint].position, 0.01F};
        }
        assert_ok(
            palpa_hand_sample_from_openxr(joints, frame / 90.0, &sample, sizeof sample, NULL));
        add(tracker, sample);
    }
    assert_true(tracked_now(tracker).grab.active);

    // A hand of which nothing is tracked is only where it was last known to be.
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        joints[joint].flags = 0x3;
    assert_ok(palpa_hand_sample_from_openxr(joints, 1, &sample, sizeof sample, NULL));
    assert_int_equal(sample.tracked_joints, 0);
    palpa_tracker_destroy(tracker);
}

TEST(webxr_matrices_gain_a_palm_and_nan_is_a_lost_hand)
{
    float matrices[16 * PALPA_WEBXR_JOINT_COUNT];
    palpa_hand_sample sample;
    for (uint64_t seed = 0; seed < 20; seed++) {
        palpa_hand_pose hand = some_hand(PALPA_LEFT, seed);
        for (int index = 0; index < PALPA_WEBXR_JOINT_COUNT; index++)
            write_matrix(hand.joints[index + 1], vec3_unit_x, vec3_unit_y, &matrices[16 * index]);
        assert_ok(palpa_hand_sample_from_webxr(matrices, &hand.radii[1], 0, &sample, sizeof sample,
                                               NULL));
        assert_same_hand(&sample, &hand);
        assert_true(sample.pose.radii[10] == hand.radii[10]);
    }
    for (size_t index = 0; index < COUNT_OF(matrices); index++)
        matrices[index] = NAN;
    assert_ok(palpa_hand_sample_from_webxr(matrices, NULL, 0, &sample, sizeof sample, NULL));
    assert_int_equal(sample.tracked_joints, 0);
}

TEST(arkit_axes_differ_for_each_hand)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        palpa_hand_pose hand = some_hand(side, 3);
        palpa_pose anchor = some_hand(side, 4).joints[0];
        palpa_arkit_hand arkit;
        palpa_arkit_hand_init(&arkit, sizeof arkit);
        arkit.tracked = true;
        write_matrix(anchor, vec3_unit_x, vec3_unit_y, arkit.origin_from_anchor);
        // On the left, +X is toward the tip and +Y out of the palm; on the right, the reverse.
        float sign = side == PALPA_LEFT ? -1 : 1;
        for (int index = 0; index < PALPA_WEBXR_JOINT_COUNT; index++)
            write_matrix(pose_relative(anchor, hand.joints[index + 1]), vec3_make(0, 0, sign),
                         vec3_make(0, sign, 0), arkit.anchor_from_joint[index]);
        palpa_hand_sample sample;
        assert_ok(palpa_hand_sample_from_arkit(&arkit, side, 0, &sample, sizeof sample, NULL));
        assert_same_hand(&sample, &hand);
        assert_int_equal(sample.kind, PALPA_SAMPLE_MEASURED);

        arkit.tracked_joints &= ~(1U << 9);
        assert_ok(palpa_hand_sample_from_arkit(&arkit, side, 0, &sample, sizeof sample, NULL));
        assert_int_equal(sample.tracked_joints, PALPA_ALL_JOINTS);
        arkit.tracked = false;
        assert_ok(palpa_hand_sample_from_arkit(&arkit, side, 0, &sample, sizeof sample, NULL));
        assert_int_equal(sample.tracked_joints, 0);
    }
}

TEST(leap_bones_in_millimetres_become_joints_in_tracking_space)
{
    assert_int_equal(sizeof(palpa_leap_bone), 44);
    palpa_hand_pose hand = some_hand(PALPA_RIGHT, 5);
    palpa_leap_hand leap;
    palpa_leap_hand_init(&leap, sizeof leap);
    leap.device = some_hand(PALPA_RIGHT, 6).joints[0];
    palpa_pose seen[PALPA_JOINT_COUNT];
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        seen[joint] = pose_relative(leap.device, hand.joints[joint]);
        seen[joint].position = vec3_scale(seen[joint].position, 1000);
    }
    leap.arm.next_joint = seen[PALPA_JOINT_WRIST].position;
    leap.palm_orientation = seen[PALPA_JOINT_WRIST].rotation;
    for (int digit = 0; digit < 5; digit++)
        for (int bone = digit == 0; bone < 4; bone++) {
            const palpa_pose *start = &seen[1 + 5 * digit + bone];
            leap.bones[digit][bone] =
                (palpa_leap_bone){start[0].position, start[1].position, 18, start[0].rotation};
        }
    palpa_hand_sample sample;
    assert_ok(palpa_hand_sample_from_leap(&leap, 0, &sample, sizeof sample, NULL));
    assert_same_hand(&sample, &hand);
    assert_near(sample.pose.radii[PALPA_JOINT_THUMB_TIP], 0.009, 1e-6);
    assert_int_equal(sample.kind, PALPA_SAMPLE_MEASURED);
}

static palpa_tracked_hand holding_controller(palpa_side side, float grip, float trigger)
{
    palpa_controller controller;
    palpa_controller_init(&controller, sizeof controller);
    controller.grip = grip;
    controller.trigger = trigger;
    palpa_hand_sample sample;
    assert_ok(
        palpa_hand_sample_from_controller(&controller, side, 0, &sample, sizeof sample, NULL));
    palpa_tracker *tracker = make_tracker(side);
    add(tracker, sample);
    palpa_tracked_hand tracked = tracked_now(tracker);
    palpa_tracker_destroy(tracker);
    return tracked;
}

TEST(a_controllers_grip_grabs_and_its_trigger_pinches)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        palpa_tracked_hand idle = holding_controller(side, 0, 0);
        assert_false(idle.grab.active || idle.pinch.active);
        palpa_tracked_hand pinch = holding_controller(side, 0, 1);
        assert_true(pinch.pinch.active && !pinch.grab.active);
        palpa_tracked_hand fist = holding_controller(side, 1, 0);
        assert_true(fist.grab.active && fist.point.active && !fist.pinch.active);
        assert_false(holding_controller(side, 1, 1).point.active);

        // The handle runs along -Z from the little finger to the index, and a right palm faces -X.
        const palpa_pose *joints = fist.pose.joints;
        assert_at_most(joints[PALPA_JOINT_INDEX_PROXIMAL].position.z, -0.015);
        assert_at_least(joints[PALPA_JOINT_LITTLE_PROXIMAL].position.z, 0.015);
        assert_within(joints[PALPA_JOINT_PALM].position.x * (side == PALPA_RIGHT ? 1 : -1), 0.02,
                      0.05);
    }
}

// SteamVR gives a left wrist, and each controller's grip pose, in the controller's raw frame.
TEST(a_hand_lies_on_a_controller_as_steamvrs_skeleton_does)
{
    const palpa_pose bone = {{-0.034038F, 0.036503F, 0.164722F},
                             {-0.078608F, -0.920279F, 0.379296F, -0.055147F}};
    // That bone's fingers are along +Z, and the back of its hand faces +X.
    palpa_pose wrist = pose_mul(bone, pose_make(vec3_zero, quat_looking(vec3_unit_z, vec3_unit_x)));
    const palpa_pose touch_grip = {{0.007F, -0.00183F, 0.10195F},
                                   quat_from_axis_angle(vec3_unit_x, radians_from_degrees(20.6F))};
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        palpa_controller controller;
        palpa_controller_init(&controller, sizeof controller);
        controller.pose = side == PALPA_LEFT ? touch_grip : pose_mirror(touch_grip);
        palpa_hand_sample sample;
        assert_ok(
            palpa_hand_sample_from_controller(&controller, side, 0, &sample, sizeof sample, NULL));
        palpa_pose ours = sample.pose.joints[PALPA_JOINT_WRIST];
        palpa_pose theirs = side == PALPA_LEFT ? wrist : pose_mirror(wrist);
        assert_at_most(vec3_distance(ours.position, theirs.position), 0.01);
        assert_at_most(degrees_from_radians(quat_angle_between(ours.rotation, theirs.rotation)), 4);
    }
}

static void assert_vector(vec3 value, float x, float y, float z)
{
    assert_true(vec3_distance(value, vec3_make(x, y, z)) < 1e-4);
}

TEST(engines_agree_on_where_a_turned_point_goes)
{
    const palpa_axes palpa = PALPA_AXES_PALPA;
    const vec3 point = {1, 2, 3};
    assert_vector(palpa_convert_position(point, palpa, PALPA_AXES_UNITY), 1, 2, -3);
    assert_vector(palpa_convert_position(point, palpa, PALPA_AXES_UNREAL), -300, 100, 200);
    assert_vector(palpa_convert_direction(point, PALPA_AXES_UNITY, PALPA_AXES_UNREAL), 3, 1, 2);
    assert_false(vec3_is_finite(palpa_convert_position(point, palpa, (palpa_axes)9)));

    const vec3 spin = {0.3F, -0.8F, 0.5F};
    palpa_pose pose = pose_make(vec3_make(0.1F, 0.2F, 0.4F), quat_from_turn(spin));
    for (palpa_axes axes = 0; axes <= PALPA_AXES_GODOT; axes++) {
        palpa_pose theirs = palpa_convert_pose(pose, palpa, axes);
        vec3 moved = pose_apply(theirs, palpa_convert_position(point, palpa, axes));
        assert_at_most(
            vec3_distance(palpa_convert_position(moved, axes, palpa), pose_apply(pose, point)),
            1e-5);
        assert_at_most(
            quat_angle_between(quat_from_turn(palpa_convert_angular_velocity(spin, palpa, axes)),
                               theirs.rotation),
            1e-5);
        palpa_pose back = palpa_convert_joint(palpa_convert_joint(pose, palpa, axes), axes, palpa);
        assert_at_most(quat_angle_between(back.rotation, pose.rotation), 1e-5);
    }
    quat godot = palpa_convert_joint(pose_identity, palpa, PALPA_AXES_GODOT).rotation;
    assert_vector(quat_rotate(godot, vec3_unit_y), 0, 0, -1);
    assert_vector(quat_rotate(godot, vec3_unit_z), 0, -1, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(openxr_joints_count_while_they_are_valid),
        cmocka_unit_test(a_fist_seen_from_behind_grabs_with_the_joints_that_the_runtime_infers),
        cmocka_unit_test(webxr_matrices_gain_a_palm_and_nan_is_a_lost_hand),
        cmocka_unit_test(arkit_axes_differ_for_each_hand),
        cmocka_unit_test(leap_bones_in_millimetres_become_joints_in_tracking_space),
        cmocka_unit_test(a_controllers_grip_grabs_and_its_trigger_pinches),
        cmocka_unit_test(a_hand_lies_on_a_controller_as_steamvrs_skeleton_does),
        cmocka_unit_test(engines_agree_on_where_a_turned_point_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
