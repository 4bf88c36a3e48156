// Rigs whose names mislead or say nothing, so that the hand's shape must decide.
#include "grasp/made_rig.h"

#include <stdio.h>
#include <string.h>

static const int trials = 200;

static made_rig made;
static char warning[sizeof(palpa_error)];

// clang-format off
static const rig_style misleading[] = {
    {"counted from 1", "wrist.@", "finger#-*.@", {"L", "R"}, {"1", "2", "3", "4", "5"},
     {"0", "1", "2", "3", NULL}, {"1", "2", "3", NULL}, 0.1F, false},
    {"counted from 1, with no hierarchy", "wrist.@", "finger#-*.@", {"L", "R"}, {"1", "2", "3", "4", "5"},
     {NULL, "1", "2", "3", NULL}, {"1", "2", "3", NULL}, 1, true},
    {"no hierarchy, and wrists with no side", "wrist", "Finger#_*_@", {"L", "R"}, {"5", "4", "3", "2", "1"},
     {NULL, "1", "2", "3", NULL}, {"1", "2", "3", NULL}, 1, true},
    {"counted from the little finger", "Hand_@", "Finger#_*_@", {"L", "R"}, {"5", "4", "3", "2", "1"},
     {NULL, "a", "b", "c", NULL}, {"a", "b", "c", NULL}, 1, false},
    {"a thumb, and then from 0", "Hand_@", "#_*_@", {"L", "R"}, {"Thumb", "Finger0", "Finger1", "Finger2", "Finger3"},
     {NULL, "1", "2", "3", NULL}, {"1", "2", "3", NULL}, 1, false},
    {"German", "Hand @", "#* @", {"links", "rechts"},
     {"Daumen", "Zeigefinger", "Mittelfinger", "Ringfinger", "KleinerFinger"},
     {NULL, "1", "2", "3", NULL}, {"1", "2", "3", NULL}, 0.01F, false},
    {"French", "main_@", "#*_@", {"G", "D"}, {"pouce", "index", "majeur", "annulaire", "auriculaire"},
     {"0", "1", "2", "3", "4"}, {"1", "2", "3", "4"}, 1, false},
    {"Japanese", "@手首", "@#*", {"左", "右"}, {"親指", "人指", "中指", "薬指", "小指"},
     {NULL, "１", "２", "３", "先"}, {"０", "１", "２", "先"}, 0.08F, false},
    {"English with no sides", "Hand@", "#*@", {"", ".001"}, {"thumb", "index", "middle", "ring", "pinky"},
     {NULL, "A", "B", "C", NULL}, {"A", "B", "C", NULL}, 1, false},
    {"no names", "Bone", "Bone", {"", ""}, {"", "", "", "", ""},
     {NULL, "", "", "", NULL}, {"", "", "", NULL}, 1, false},
    {"no names, and four digits", "Bone", "Bone", {"", ""}, {"", "", "", "", NULL},
     {NULL, "", "", "", ""}, {"", "", "", ""}, 1, false},
};
static const rig_style valve =
    {"Valve", "wrist_@", "finger_#_*_@", {"l", "r"}, {"thumb", "index", "middle", "ring", "pinky"},
     {"meta", "0", "1", "2", "end"}, {"0", "1", "2", "end"}, 1, false};
// clang-format on

static void keep_warning(void *user, const char *message)
{
    (void)user;
    (void)snprintf(warning, sizeof warning, "%s", message);
}

static palpa_result find(palpa_side side, const char *const *map, palpa_rig_hand *hand)
{
    const palpa_hooks hooks = {.size = sizeof hooks, .warn = keep_warning};
    const palpa_rig_desc desc = {sizeof desc, side, &hooks, made.bones, made.count, 0, map, NULL};
    palpa_rig *rig;
    warning[0] = 0;
    palpa_result result = palpa_rig_create(&desc, &rig, NULL);
    if (result == PALPA_OK)
        assert_ok(palpa_rig_get_hand(rig, hand, sizeof *hand, NULL));
    palpa_rig_destroy(rig);
    return result;
}

static bool is_found_rightly(palpa_side side)
{
    palpa_rig_hand hand;
    return find(side, NULL, &hand) == PALPA_OK &&
           memcmp(hand.bones, made.expected[side], sizeof hand.bones) == 0;
}

static vec3 place_of(int32_t bone)
{
    return point_in_rig(made.bones, NULL, bone, vec3_zero);
}

static int32_t add_bone(const char *name, int32_t parent, vec3 place)
{
    assert_true(made.count < most_made_bones);
    made.bones[made.count] = (palpa_bone){
        name, parent, {point_in_bone(made.bones, parent, place), quat_identity}, {1, 1, 1}};
    return (int32_t)made.count++;
}

// Gives the hand other proportions and another pose: a palm up to a third wider or narrower, the
// wrist up to 15 mm along, and each joint 2 mm astray.
static void vary(palpa_side side, float metres_per_unit, random_source *random)
{
    palpa_hand_pose hand = curled_hand(side, random_between(random, 0, 0.7F), 1);
    vec3 stretch = {random_between(random, 0.75F, 1.33F), 1, 1};
    float scale = random_between(random, 0.6F, 1.6F) / metres_per_unit;
    palpa_pose pose = {place_of(made.expected[side][PALPA_JOINT_WRIST]), random_rotation(random)};
    vec3 shift = {0, 0, random_between(random, -0.015F, 0.01F)};
    for (int joint = PALPA_JOINT_THUMB_METACARPAL; joint < PALPA_JOINT_COUNT; joint++) {
        int32_t bone = made.expected[side][joint];
        vec3 at = vec3_add(vec3_mul(vec3_add(hand.joints[joint].position, shift), stretch),
                           random_normal_vec3(random, 0.002F));
        if (bone != PALPA_NO_BONE)
            made.bones[bone].rest.position = point_in_bone(made.bones, made.bones[bone].parent,
                                                           pose_apply(pose, vec3_scale(at, scale)));
    }
}

static void make_varied(const rig_style *style, palpa_side side, random_source *random)
{
    make_rig(&made, style, side, random);
    for (palpa_side each = 0; each < PALPA_SIDE_COUNT; each++)
        if (made.expected[each][PALPA_JOINT_WRIST] != PALPA_NO_BONE)
            vary(each, style->metres_per_unit, random);
}

static void expect_styles(const rig_style *styles, size_t count, double least_percent)
{
    random_source random = {1};
    int wrong = 0;
    int silently_wrong = 0;
    int needless_warnings = 0;
    for (size_t trial = 0; trial < trials * count; trial++) {
        palpa_side side = trial / count % 2;
        make_varied(&styles[trial % count], side, &random);
        bool is_right = is_found_rightly(side);
        wrong += !is_right;
        silently_wrong += !is_right && !warning[0];
        needless_warnings += is_right && warning[0];
    }
    assert_at_least(100 - 100.0 * wrong / (double)(trials * count), least_percent);
    assert_at_most(silently_wrong, 0);
    assert_at_most(100.0 * needless_warnings / (double)(trials * count), 1);
}

TEST(shape_decides_where_names_are_numbers_or_in_another_language)
{
    expect_styles(misleading, COUNT_OF(misleading), 100);
}

TEST(shape_agrees_with_names_that_are_right)
{
    expect_styles(rig_styles, rig_style_count, 100);
}

static void exchange_names(palpa_side side, palpa_finger first, palpa_finger second)
{
    for (int back = 0; back < 4; back++) {
        palpa_bone *a = &made.bones[made.expected[side][palpa_finger_tip(first) - back]];
        palpa_bone *b = &made.bones[made.expected[side][palpa_finger_tip(second) - back]];
        const char *name = a->name;
        a->name = b->name;
        b->name = name;
    }
}

TEST(fingers_with_each_others_names_are_taken_by_their_places_with_a_warning)
{
    random_source random = {2};
    int righted = 0;
    for (int trial = 0; trial < trials; trial++) {
        palpa_side side = trial % 2;
        palpa_finger first = trial / 2 % PALPA_FINGER_COUNT;
        make_varied(&rig_styles[3], side, &random);
        exchange_names(side, first, (first + 1 + trial / 10 % 4) % PALPA_FINGER_COUNT);
        righted += is_found_rightly(side);
        assert_contains(warning, "but lies where its");
    }
    assert_at_least(100.0 * righted / trials, 100);
}

TEST(a_map_that_goes_against_the_shape_is_followed_with_a_warning)
{
    random_source random = {3};
    make_rig(&made, &rig_styles[3], PALPA_RIGHT, &random);
    const char *map[PALPA_JOINT_COUNT] = {[PALPA_JOINT_INDEX_PROXIMAL] = "mixamorig:RightHandRing1",
                                          [PALPA_JOINT_RING_PROXIMAL] =
                                              "mixamorig:RightHandIndex1"};
    palpa_rig_hand hand = {0};
    assert_ok(find(PALPA_RIGHT, map, &hand));
    assert_int_equal(hand.bones[PALPA_JOINT_INDEX_PROXIMAL],
                     made.expected[PALPA_RIGHT][PALPA_JOINT_RING_PROXIMAL]);
    assert_contains(warning, "the map is followed");
}

// Valve's stands beside the wrist, at the thumb's last joint. Blender gives it a long end bone.
TEST(a_helper_is_not_taken_for_the_thumb_whatever_its_name)
{
    const char *names[][2] = {{"finger_thumb_r_aux", "finger_thumb_r_aux_end"},
                              {"finger_thumb_r_extra", "finger_thumb_r_extra_end"}};
    random_source random = {4};
    for (int trial = 0; trial < trials; trial++) {
        make_varied(&valve, PALPA_RIGHT, &random);
        const int32_t *joints = made.expected[PALPA_RIGHT];
        const char *const *name = names[trial % 2];
        int32_t wrist = joints[PALPA_JOINT_WRIST];
        int32_t thumb = joints[PALPA_JOINT_THUMB_METACARPAL];
        if (trial / 2 % 3 == 0) {
            vec3 place = place_of(joints[PALPA_JOINT_THUMB_DISTAL]);
            add_bone(name[1], add_bone(name[0], 0, place),
                     vec3_add(place, random_normal_vec3(&random, 0.2F)));
        } else {
            // Between the wrist and the thumb, at one or the other.
            vec3 place = place_of(trial / 2 % 3 == 1 ? wrist : thumb);
            int32_t helper = add_bone(name[0], wrist, place);
            made.bones[thumb].rest.position = point_in_bone(made.bones, helper, place_of(thumb));
            made.bones[thumb].parent = helper;
        }
        assert_true(is_found_rightly(PALPA_RIGHT));
    }
}

TEST(a_nameless_foot_and_a_fringe_are_no_hands)
{
    random_source random = {5};
    for (int trial = 0; trial < trials; trial++) {
        made = (made_rig){.bones = {{"Bone", PALPA_NO_BONE, pose_identity, {1, 1, 1}}}, .count = 1};
        bool is_foot = trial % 2;
        float length = is_foot ? 0.015F : random_between(&random, 0.02F, 0.1F);
        for (int line = 0; line < 5; line++) {
            float across = (float)line - 2;
            vec3 at =
                is_foot ? vec3_make(0.018F * across, -0.06F, 0.13F - 0.005F * across)
                        : vec3_make(0.09F * sinf(0.4F * across), 0.1F, 0.09F * cosf(0.4F * across));
            for (int32_t bone = 0, parent = 0; bone < 3; bone++) {
                parent =
                    add_bone("Bone", parent, vec3_add(at, random_normal_vec3(&random, 0.002F)));
                at = vec3_add_scaled(at, is_foot ? vec3_unit_z : vec3_negate(vec3_unit_y), length);
            }
        }
        palpa_rig_hand hand;
        for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
            assert_int_equal(find(side, NULL, &hand), PALPA_ERROR_ARGUMENT);
    }
}

TEST(what_the_shape_cannot_settle_gets_a_warning)
{
    random_source random = {6};
    palpa_rig_hand hand;
    rig_style style = misleading[2];
    style.fingers[PALPA_THUMB] = NULL;
    make_rig(&made, &style, PALPA_RIGHT, &random);
    assert_ok(find(PALPA_RIGHT, NULL, &hand));
    assert_contains(warning, "which finger is which");

    make_rig(&made, &rig_styles[3], PALPA_RIGHT, &random);
    made.bones[0].scale.x *= -1;
    assert_ok(find(PALPA_RIGHT, NULL, &hand));
    assert_contains(warning, "is the rig mirrored?");
}

// As a T-pose has them: palms down, and flat.
TEST(flat_nameless_hands_are_told_apart_by_their_palms_with_a_warning)
{
    random_source random = {7};
    make_rig(&made, &misleading[8], PALPA_RIGHT, &random);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        palpa_hand_pose hand = curled_hand(side, 0, 1);
        for (int joint = PALPA_JOINT_WRIST; joint < PALPA_JOINT_COUNT; joint++) {
            int32_t bone = made.expected[side][joint];
            vec3 at = hand.joints[joint].position;
            if (bone != PALPA_NO_BONE)
                made.bones[bone].rest.position = point_in_bone(
                    made.bones, made.bones[bone].parent, vec3_make(at.x + (float)side, 0, at.z));
        }
    }
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        assert_true(is_found_rightly(side));
        assert_contains(warning, "too flat");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shape_decides_where_names_are_numbers_or_in_another_language),
        cmocka_unit_test(shape_agrees_with_names_that_are_right),
        cmocka_unit_test(fingers_with_each_others_names_are_taken_by_their_places_with_a_warning),
        cmocka_unit_test(a_map_that_goes_against_the_shape_is_followed_with_a_warning),
        cmocka_unit_test(a_helper_is_not_taken_for_the_thumb_whatever_its_name),
        cmocka_unit_test(a_nameless_foot_and_a_fringe_are_no_hands),
        cmocka_unit_test(what_the_shape_cannot_settle_gets_a_warning),
        cmocka_unit_test(flat_nameless_hands_are_told_apart_by_their_palms_with_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
