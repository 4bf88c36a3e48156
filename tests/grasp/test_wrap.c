#include "grasp/trials.h"

static const uint32_t all_fingers = (1U << PALPA_FINGER_COUNT) - 1;

static void assert_sound(grip_figures worst)
{
    assert_at_most(worst.deepest, 0.001);
    assert_at_most(worst.widest_gap, 0.002);
    assert_at_most(worst.most_backward, 0.1);
    assert_at_most(worst.most_past_limit, 0.1);
    assert_at_least(worst.reaching, 0.8 * worst.fingers);
}

static float farthest_apart(const palpa_hand_pose *a, const palpa_hand_pose *b, int first, int last)
{
    float farthest = 0;
    for (int joint = first; joint <= last; joint++)
        farthest =
            fmaxf(farthest, vec3_distance(a->joints[joint].position, b->joints[joint].position));
    return farthest;
}

static float deepest_in(const palpa_hand_pose *hand, const solid *solid)
{
    float deepest = 0;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        for (int bone = 0; bone < 3; bone++)
            deepest = fmaxf(deepest, -bone_gap(hand, finger, bone, solid));
    return deepest;
}

static palpa_hand_pose posed(const palpa_posture *posture)
{
    palpa_hand_pose hand;
    assert_ok(palpa_posture_pose(posture, PALPA_RIGHT, pose_identity, &hand, NULL));
    return hand;
}

static palpa_hand_pose pinching_hand(float gap)
{
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    posture.pinch = 1;
    posture.pinch_gap = gap;
    return posed(&posture);
}

TEST(hands_of_any_size_rest_on_cylinders_of_any_radius_and_slant)
{
    grip_figures worst = {0};
    for (int tenths = 6; tenths <= 16; tenths += 2) {
        palpa_hand_pose fist = curled_hand(PALPA_RIGHT, 0.8F, 0.1F * (float)tenths);
        try_cylinders(&worst, palpa_grip, &fist, PALPA_RIGHT, PALPA_THUMB);
    }
    assert_sound(worst);
}

TEST(all_three_bones_lie_on_a_cylinder_under_the_finger)
{
    palpa_hand_pose fist = curled_hand(PALPA_RIGHT, 0.8F, 1);
    float widest = 0;
    for (int millimetres = 12; millimetres <= 45; millimetres += 3) {
        for (int slant = 0; slant <= 45; slant += 15) {
            solid cylinder =
                seated_cylinder(&fist, PALPA_RIGHT, 0.001F * (float)millimetres, (float)slant);
            palpa_hand_pose grip = palpa_grip(&fist, PALPA_RIGHT, &cylinder);
            for (int bone = 0; bone < 3; bone++)
                widest = fmaxf(widest, fabsf(bone_gap(&grip, PALPA_MIDDLE, bone, &cylinder)));
        }
    }
    assert_at_most(widest, 0.001);
}

TEST(fingers_of_any_length_rest_on_random_shapes)
{
    random_source random = {2026};
    grip_figures worst = {0};
    for (int trial = 0; trial < 700; trial++) {
        palpa_hand_pose fist;
        solid solid;
        random_trial(&random, (solid_kind)(trial % solid_kind_count), &fist, &solid);
        palpa_hand_pose grip = palpa_grip(&fist, PALPA_RIGHT, &solid);
        measure_grip(&worst, &grip, &solid);
    }
    assert_sound(worst);
}

TEST(a_left_hand_anywhere_mirrors_the_right)
{
    random_source random = {19};
    float farthest_on_mesh = 0;
    float farthest = 0;
    for (int trial = 0; trial < 280; trial++) {
        palpa_hand_pose right;
        solid solid;
        random_trial(&random, (solid_kind)(trial % solid_kind_count), &right, &solid);
        palpa_hand_pose expected = palpa_grip(&right, PALPA_RIGHT, &solid);
        expected = mirrored_hand(&expected);
        palpa_hand_pose left = mirrored_hand(&right);
        palpa_pose place = {random_normal_vec3(&random, 1), random_rotation(&random)};
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            left.joints[joint] = pose_mul(place, left.joints[joint]);
            expected.joints[joint] = pose_mul(place, expected.joints[joint]);
        }
        solid.pose = pose_mul(place, pose_mirror(solid.pose));
        left = palpa_grip(&left, PALPA_LEFT, &solid);
        float *worst = solid.kind == solid_ring ? &farthest_on_mesh : &farthest;
        *worst = fmaxf(*worst, farthest_apart(&left, &expected, 0, PALPA_JOINT_COUNT - 1));
    }
    assert_at_most(farthest, 0.0005);
    // A mesh is searched in another order from the other side, and a grazing touch magnifies that.
    assert_at_most(farthest_on_mesh, 0.002);
}

// From a slant of 60 degrees to the opposite one and back, in about ten seconds.
TEST(no_joint_jumps_while_a_cylinder_turns_in_the_grip)
{
    float largest = 0;
    float deepest = 0;
    for (int trial = 0; trial < 15; trial++) {
        palpa_hand_pose fist = curled_hand(PALPA_RIGHT, 0.8F, 0.6F + 0.5F * (float)(trial % 3));
        float radius = 0.005F + 0.01F * (float)(trial % 5);
        solid cylinder = seated_cylinder(&fist, PALPA_RIGHT, radius, 60);
        palpa_shape *shape = solid_shape(&cylinder);
        palpa_grasp_desc desc = grasp_of(&fist, PALPA_RIGHT, shape, cylinder.pose);
        palpa_grasp before = solved(&desc);
        desc.previous = &before;
        for (int step = 1; step <= 960; step++) {
            float slant = 60 * cosf(2 * half_turn_radians * (float)step / 960);
            cylinder = seated_cylinder(&fist, PALPA_RIGHT, radius, slant);
            desc.shape_pose = cylinder.pose;
            palpa_grasp now = solved(&desc);
            largest = fmaxf(largest, largest_turn_degrees(&before.pose, &now.pose));
            deepest = fmaxf(deepest, deepest_in(&now.pose, &cylinder));
            before = now;
        }
        palpa_shape_release(shape);
    }
    assert_at_most(largest, 5);
    assert_at_most(deepest, 0.001);
}

TEST(the_wrap_eases_in_as_the_hand_closes_and_out_as_it_opens)
{
    palpa_hand_pose hand = curled_hand(PALPA_RIGHT, 0, 1);
    solid cylinder = seated_cylinder(&hand, PALPA_RIGHT, 0.016F, 20);
    palpa_shape *shape = solid_shape(&cylinder);
    palpa_grasp_desc desc = grasp_of(&hand, PALPA_RIGHT, shape, cylinder.pose);
    palpa_grasp before = solved(&desc);
    desc.previous = &before;
    float largest = 0;
    float deepest = 0;
    for (int step = 1; step <= 200; step++) {
        hand = curled_hand(PALPA_RIGHT, fmaxf(0, 1 - fabsf((float)step - 90) / 90), 1);
        palpa_grasp now = solved(&desc);
        largest = fmaxf(largest, largest_turn_degrees(&before.pose, &now.pose));
        deepest = fmaxf(deepest, deepest_in(&now.pose, &cylinder));
        if (step == 90)
            assert_int_equal(now.touching, all_fingers);
        before = now;
    }
    assert_at_most(largest, 5);
    assert_at_most(deepest, 0.001);
    assert_at_most(
        farthest_apart(&before.pose, &hand, PALPA_JOINT_INDEX_METACARPAL, PALPA_JOINT_LITTLE_TIP),
        1e-6);
    palpa_shape_release(shape);
}

TEST(fingers_that_are_held_out_or_miss_follow_the_tracker)
{
    palpa_posture pointing = {sizeof pointing, {0, 0.05F, 0.8F, 0.8F, 0.8F}, 0.3F, 0, 0.06F, 1};
    palpa_hand_pose hand = posed(&pointing);
    solid marble = {solid_sphere, {0.012F, 0, 0}, pose_identity};
    seat_solid(&marble, &hand, vec3_make(-0.08F, 0, -0.1F), 0);
    palpa_grasp grasp = wrapped_around(&hand, PALPA_RIGHT, &marble);
    assert_at_most(farthest_apart(&grasp.pose, &hand, 0, PALPA_JOINT_INDEX_TIP), 1e-6);
    assert_at_most(
        farthest_apart(&grasp.pose, &hand, PALPA_JOINT_LITTLE_METACARPAL, PALPA_JOINT_LITTLE_TIP),
        1e-6);
    assert_near(bone_gap(&grasp.pose, PALPA_MIDDLE, 2, &marble), 0, 0.001);
}

TEST(with_no_wrap_fingers_stop_short_of_the_shape_or_at_it)
{
    for (int tenths = 0; tenths <= 10; tenths++) {
        palpa_hand_pose hand = curled_hand(PALPA_RIGHT, 0.1F * (float)tenths, 1);
        solid cylinder = seated_cylinder(&hand, PALPA_RIGHT, 0.012F, 0);
        palpa_shape *shape = solid_shape(&cylinder);
        palpa_grasp_desc desc = grasp_of(&hand, PALPA_RIGHT, shape, cylinder.pose);
        desc.amount = 0;
        palpa_grasp grasp = solved(&desc);
        assert_at_most(deepest_in(&grasp.pose, &cylinder), 0.001);
        if (deepest_in(&hand, &cylinder) == 0)
            assert_at_most(farthest_apart(&grasp.pose, &hand, 0, PALPA_JOINT_COUNT - 1), 1e-6);
        palpa_shape_release(shape);
    }
}

TEST(the_knuckle_takes_the_angle_when_only_a_tip_can_reach)
{
    palpa_hand_pose fist = curled_hand(PALPA_RIGHT, 0.8F, 1);
    solid far = {solid_sphere, {0.02F, 0, 0}, pose_identity};
    far.pose.position =
        vec3_add(fist.joints[PALPA_JOINT_MIDDLE_PROXIMAL].position, vec3_make(0, -0.09F, -0.062F));
    palpa_hand_pose grip = palpa_grip(&fist, PALPA_RIGHT, &far);
    assert_near(bone_gap(&grip, PALPA_MIDDLE, 2, &far), 0, 0.001);
    assert_within(bend_degrees(&grip, PALPA_JOINT_MIDDLE_PROXIMAL), 25, 55);
    assert_within(bend_degrees(&grip, PALPA_JOINT_MIDDLE_INTERMEDIATE), -0.1, 25);
}

// The cosine between the directions in which two fingertips lie from the solid's surface.
static float tips_alignment(const palpa_hand_pose *hand, palpa_joint a, palpa_joint b,
                            const solid *solid)
{
    vec3 outward[2];
    for (int i = 0; i < 2; i++) {
        vec3 tip = hand->joints[i ? a : b].position;
        float here = solid_distance(solid, tip);
        vec3 slope = {solid_distance(solid, vec3_add_scaled(tip, vec3_unit_x, 1e-3F)) - here,
                      solid_distance(solid, vec3_add_scaled(tip, vec3_unit_y, 1e-3F)) - here,
                      solid_distance(solid, vec3_add_scaled(tip, vec3_unit_z, 1e-3F)) - here};
        outward[i] = vec3_direction(slope, vec3_zero);
    }
    return vec3_dot(outward[0], outward[1]);
}

TEST(the_thumb_opposes_the_fingers_in_a_power_grip)
{
    palpa_hand_pose fist = curled_hand(PALPA_RIGHT, 0.8F, 1);
    for (int millimetres = 15; millimetres <= 35; millimetres += 5) {
        solid cylinder = seated_cylinder(&fist, PALPA_RIGHT, 0.001F * (float)millimetres, 20);
        palpa_hand_pose grip = palpa_grip(&fist, PALPA_RIGHT, &cylinder);
        assert_near(bone_gap(&grip, PALPA_THUMB, 2, &cylinder), 0, 0.001);
        assert_at_most(tips_alignment(&grip, PALPA_JOINT_THUMB_DISTAL,
                                      PALPA_JOINT_INDEX_INTERMEDIATE, &cylinder),
                       -0.5);
    }
}

TEST(a_pinch_holds_between_opposed_tips_and_leaves_the_other_fingers)
{
    palpa_hand_pose hand = pinching_hand(0);
    vec3 between = vec3_lerp(hand.joints[PALPA_JOINT_THUMB_TIP].position,
                             hand.joints[PALPA_JOINT_INDEX_TIP].position, 0.5F);
    for (int millimetres = 3; millimetres <= 21; millimetres += 3) {
        float half = 0.001F * (float)millimetres;
        solid thing = {millimetres % 2 ? solid_sphere : solid_box,
                       {half, half, half},
                       {between, quat_identity}};
        palpa_shape *shape = solid_shape(&thing);
        palpa_grasp_desc desc = grasp_of(&hand, PALPA_RIGHT, shape, thing.pose);
        desc.style = PALPA_GRASP_PINCH;
        palpa_hand_pose grip = solved(&desc).pose;
        assert_at_most(deepest_in(&grip, &thing), 0.001);
        assert_near(bone_gap(&grip, PALPA_THUMB, 2, &thing), 0, 0.001);
        assert_near(bone_gap(&grip, PALPA_INDEX, 2, &thing), 0, 0.001);
        assert_at_most(tips_alignment(&grip, PALPA_JOINT_THUMB_TIP, PALPA_JOINT_INDEX_TIP, &thing),
                       -0.5);
        assert_at_most(
            farthest_apart(&grip, &hand, PALPA_JOINT_RING_METACARPAL, PALPA_JOINT_LITTLE_TIP),
            1e-6);
        palpa_shape_release(shape);
    }
}

TEST(a_real_pinch_closes_on_any_proportions)
{
    random_source random = {7};
    const palpa_hand_pose closed = pinching_hand(0);
    float widest = 0;
    for (int trial = 0; trial < 200; trial++) {
        palpa_hand_pose character;
        solid unused;
        random_trial(&random, solid_sphere, &character, &unused);
        palpa_hand_pose hand;
        assert_ok(palpa_hand_pose_refit(&closed, &character, &hand, NULL));
        widest = fmaxf(widest, fabsf(vec3_distance(hand.joints[PALPA_JOINT_THUMB_TIP].position,
                                                   hand.joints[PALPA_JOINT_INDEX_TIP].position) -
                                     hand.radii[PALPA_JOINT_THUMB_TIP] -
                                     hand.radii[PALPA_JOINT_INDEX_TIP]));
        assert_near(palpa_hand_pose_scale(&hand), palpa_hand_pose_scale(&character), 1e-4);
        assert_at_least(bend_degrees(&hand, PALPA_JOINT_INDEX_DISTAL), -0.1);
    }
    assert_at_most(widest, 0.001);
}

TEST(bad_arguments_are_named)
{
    palpa_hand_pose hand = curled_hand(PALPA_RIGHT, 0.8F, 1);
    palpa_grasp_desc desc = grasp_of(NULL, PALPA_RIGHT, NULL, pose_identity);
    palpa_grasp grasp;
    palpa_error error;
    assert_int_equal(palpa_grasp_solve(&desc, &grasp, sizeof grasp, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "hand must not be null");
    desc.hand = &hand;
    assert_int_equal(solved(&desc).following, all_fingers);
    desc.amount = 2;
    assert_int_equal(palpa_grasp_solve(&desc, &grasp, sizeof grasp, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "amount");
    hand.joints[PALPA_JOINT_RING_TIP] = hand.joints[PALPA_JOINT_RING_DISTAL];
    assert_int_equal(palpa_grasp_solve(&desc, &grasp, sizeof grasp, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "ring_distal has no length");
    hand.joints[PALPA_JOINT_INDEX_TIP].position.x = NAN;
    assert_int_equal(palpa_grasp_solve(&desc, &grasp, sizeof grasp, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "index_tip");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hands_of_any_size_rest_on_cylinders_of_any_radius_and_slant),
        cmocka_unit_test(all_three_bones_lie_on_a_cylinder_under_the_finger),
        cmocka_unit_test(fingers_of_any_length_rest_on_random_shapes),
        cmocka_unit_test(a_left_hand_anywhere_mirrors_the_right),
        cmocka_unit_test(no_joint_jumps_while_a_cylinder_turns_in_the_grip),
        cmocka_unit_test(the_wrap_eases_in_as_the_hand_closes_and_out_as_it_opens),
        cmocka_unit_test(fingers_that_are_held_out_or_miss_follow_the_tracker),
        cmocka_unit_test(with_no_wrap_fingers_stop_short_of_the_shape_or_at_it),
        cmocka_unit_test(the_knuckle_takes_the_angle_when_only_a_tip_can_reach),
        cmocka_unit_test(the_thumb_opposes_the_fingers_in_a_power_grip),
        cmocka_unit_test(a_pinch_holds_between_opposed_tips_and_leaves_the_other_fingers),
        cmocka_unit_test(a_real_pinch_closes_on_any_proportions),
        cmocka_unit_test(bad_arguments_are_named),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
