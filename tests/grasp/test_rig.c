#include "grasp/made_rig.h"

#include <stdio.h>

static const rig_style *const mixamo = &rig_styles[3];

static palpa_rig_desc desc_of(const made_rig *made, palpa_side side)
{
    palpa_rig_desc desc;
    palpa_rig_desc_init(&desc, sizeof desc);
    desc.side = side;
    desc.bones = made->bones;
    desc.bone_count = made->count;
    return desc;
}

static palpa_rig *created(const palpa_rig_desc *desc, palpa_rig_hand *hand)
{
    palpa_rig *rig;
    palpa_error error;
    if (palpa_rig_create(desc, &rig, &error) != PALPA_OK)
        fail_msg("%s", error.message);
    assert_ok(palpa_rig_get_hand(rig, hand, sizeof *hand, NULL));
    return rig;
}

static void assert_refused(const palpa_rig_desc *desc, const char *cause)
{
    palpa_rig *rig;
    palpa_error error;
    assert_int_equal(palpa_rig_create(desc, &rig, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
}

static void assert_bones(const palpa_rig_hand *hand, const int32_t *expected, const char *style)
{
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        if (hand->bones[joint] != expected[joint])
            fail_msg("%s: %s is bone %d, not %d", style, palpa_joint_name(joint),
                     hand->bones[joint], expected[joint]);
}

TEST(hands_are_found_in_every_style_and_unit)
{
    random_source random = {1};
    for (int trial = 0; trial < 2 * rig_style_count; trial++) {
        const rig_style *style = &rig_styles[trial / 2];
        palpa_side side = trial % 2;
        made_rig made;
        make_rig(&made, style, side, &random);
        palpa_rig_desc desc = desc_of(&made, side);
        palpa_rig_hand hand;
        palpa_rig_destroy(created(&desc, &hand));
        assert_bones(&hand, made.expected[side], style->name);
        assert_near(hand.metres_per_unit, style->metres_per_unit, 1e-7);
        assert_near(palpa_hand_pose_scale(&hand.rest), 1.1, 0.01);
        desc.side = !side;
        if (!style->sides[side])
            assert_refused(&desc, side == PALPA_LEFT ? "is a left hand" : "is a right hand");
    }
}

// The rigs have an average hand's bones, so their fingertips belong where its own are.
TEST(fingertips_land_whatever_the_bones_axes_and_roll)
{
    random_source random = {19};
    float worst_pad = 0;
    float worst_tip = 0;
    for (int trial = 0; trial < 10 * rig_style_count; trial++) {
        palpa_side side = trial % 2;
        const rig_style *style = &rig_styles[trial % rig_style_count];
        made_rig made;
        make_rig(&made, style, side, &random);
        palpa_rig_desc desc = desc_of(&made, side);
        palpa_rig_hand hand;
        palpa_rig *rig = created(&desc, &hand);
        palpa_hand_pose average = curled_hand(side, 0.8F, 1.1F);
        solid cylinder = seated_cylinder(&average, side, random_between(&random, 0.01F, 0.03F), 20);
        palpa_hand_pose expected = palpa_grip(&average, side, &cylinder);
        palpa_hand_pose grip;
        assert_ok(palpa_hand_pose_refit(&expected, &hand.rest, &grip, NULL));
        worst_pad = fmaxf(worst_pad, worst_pad_error(rig, made.bones, made.count, &grip));
        for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
            palpa_joint tip = palpa_finger_tip(finger);
            worst_tip = fmaxf(
                worst_tip, vec3_distance(grip.joints[tip].position, expected.joints[tip].position));
        }
        palpa_rig_destroy(rig);
    }
    assert_at_most(worst_pad, 0.001);
    assert_at_most(worst_tip, 0.001);
}

TEST(a_hand_mirrored_by_a_negative_scale_is_posed)
{
    random_source random = {3};
    made_rig made;
    make_rig(&made, &rig_styles[0], PALPA_RIGHT, &random);
    made.bones[0].scale.x *= -1;
    palpa_rig_desc desc = desc_of(&made, PALPA_LEFT);
    palpa_rig_hand hand;
    palpa_rig *rig = created(&desc, &hand);
    palpa_hand_pose fist = fist_with(PALPA_LEFT, &hand.rest);
    assert_at_most(worst_pad_error(rig, made.bones, made.count, &fist), 0.001);
    palpa_rig_destroy(rig);
}

TEST(a_map_names_bones_that_the_search_cannot)
{
    random_source random = {4};
    made_rig made;
    make_rig(&made, mixamo, PALPA_RIGHT, &random);
    // With no hierarchy, nothing but names could show a finger.
    for (int32_t bone = (int32_t)made.count - 1; bone >= 0; bone--) {
        (void)sprintf(made.names[bone], "Knochen.%03d", bone);
        made.bones[bone].rest.position = point_in_rig(made.bones, NULL, bone, vec3_zero);
        made.bones[bone].parent = PALPA_NO_BONE;
    }
    palpa_rig_desc desc = desc_of(&made, PALPA_RIGHT);
    assert_refused(&desc, "0 of its fingers among 43 bones (\"Knochen.000\", \"Knochen.001\"");

    const char *map[PALPA_JOINT_COUNT] = {0};
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        if (made.expected[PALPA_RIGHT][joint] != PALPA_NO_BONE)
            map[joint] = made.names[made.expected[PALPA_RIGHT][joint]];
    desc.map = map;
    palpa_rig_hand hand;
    palpa_rig_destroy(created(&desc, &hand));
    assert_bones(&hand, made.expected[PALPA_RIGHT], "mapped");
    map[PALPA_JOINT_RING_DISTAL] = "Ringfinger";
    assert_refused(&desc, "\"Ringfinger\" for ring_distal");
}

TEST(controls_and_lookalikes_are_passed_over)
{
    random_source random = {5};
    made_rig made;
    make_rig(&made, mixamo, PALPA_RIGHT, &random);
    const char *decoys[] = {"RightHandIndex_IK", "RightEarring", "Right_spring_1",
                            "RightToeThumb1",    "RightHandle",  "RightHandMiddle2_side"};
    for (size_t i = 0; i < COUNT_OF(decoys); i++)
        made.bones[made.count++] =
            (palpa_bone){decoys[i],
                         made.expected[PALPA_RIGHT][PALPA_JOINT_MIDDLE_INTERMEDIATE],
                         {{1, 1, 1}, quat_identity},
                         {1, 1, 1}};
    palpa_rig_desc desc = desc_of(&made, PALPA_RIGHT);
    palpa_rig_hand hand;
    palpa_rig_destroy(created(&desc, &hand));
    assert_bones(&hand, made.expected[PALPA_RIGHT], "with decoys");
}

TEST(broken_rigs_are_refused_with_the_cause)
{
    random_source random = {6};
    made_rig made;
    make_rig(&made, mixamo, PALPA_RIGHT, &random);
    palpa_rig_desc desc = desc_of(&made, PALPA_RIGHT);
    made.bones[made.expected[PALPA_RIGHT][PALPA_JOINT_RING_DISTAL]].rest.position = vec3_zero;
    assert_refused(&desc, "ring_intermediate has no length");
    made.bones[0].scale.y = 0;
    assert_refused(&desc, "scaled to nothing");
    made.bones[0].parent = 1;
    assert_refused(&desc, "its own ancestor");
    made.bones[0].parent = 99;
    assert_refused(&desc, "parent 99");
    desc.bone_count = 0;
    assert_refused(&desc, "got 0");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hands_are_found_in_every_style_and_unit),
        cmocka_unit_test(fingertips_land_whatever_the_bones_axes_and_roll),
        cmocka_unit_test(a_hand_mirrored_by_a_negative_scale_is_posed),
        cmocka_unit_test(a_map_names_bones_that_the_search_cannot),
        cmocka_unit_test(controls_and_lookalikes_are_passed_over),
        cmocka_unit_test(broken_rigs_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
