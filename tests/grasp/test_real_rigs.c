#include "grasp/made_rig.h"
#include "io/rig_file.h"

#include <assimp/cexport.h>
#include <assimp/cimport.h>
#include <stdio.h>

typedef struct real_rig {
    const char *path;
    palpa_side side;
    bool has_both;
    int joint_count;
    const char *wrist, *index_knuckle;
} real_rig;

static const real_rig rigs[] = {
    {"webxr/left.glb", PALPA_LEFT, false, 25, "wrist", "index-finger-phalanx-proximal"},
    {"webxr/right.glb", PALPA_RIGHT, false, 25, "wrist", "index-finger-phalanx-proximal"},
    {"godot-xr-tools/Hand_low_L.gltf", PALPA_LEFT, false, 26, "Wrist_L", "Index_Proximal_L"},
    {"godot-xr-tools/Hand_low_R.gltf", PALPA_RIGHT, false, 26, "Wrist_R", "Index_Proximal_R"},
    {"godot-xr-tools/Hand_Glove_low_R.gltf", PALPA_RIGHT, false, 26, "Wrist_R", "Index_Proximal_R"},
    {"godot-demo/LeftHandHumanoid.gltf", PALPA_LEFT, false, 25, "LeftHand", "LeftIndexProximal"},
    {"godot-demo/RightHandHumanoid.gltf", PALPA_RIGHT, false, 25, "RightHand",
     "RightIndexProximal"},
    {"mesh2motion/human-male.glb", PALPA_LEFT, true, 21, "hand_l", "index_01_l"},
    {"mesh2motion/human-male.glb", PALPA_RIGHT, true, 21, "hand_r", "index_01_r"},
};

static void read_rig(const real_rig *rig, rig_file *file)
{
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/rigs/%s", test_data_folder(), rig->path);
    palpa_error error;
    if (!rig_file_read(path, NULL, file, &error))
        fail_msg("%s", error.message);
    assert_non_null(file->rigs[rig->side]);
}

TEST(each_rigs_joints_and_side_are_found)
{
    for (const real_rig *rig = rigs; rig < rigs + COUNT_OF(rigs); rig++) {
        rig_file file;
        read_rig(rig, &file);
        assert_int_equal(file.rigs[!rig->side] != NULL, rig->has_both);
        const int32_t *bones = file.hands[rig->side].bones;
        int count = 0;
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            count += bones[joint] != PALPA_NO_BONE;
        assert_int_equal(count, rig->joint_count);
        assert_string_equal(file.bones[bones[PALPA_JOINT_WRIST]].name, rig->wrist);
        assert_string_equal(file.bones[bones[PALPA_JOINT_INDEX_PROXIMAL]].name, rig->index_knuckle);
        rig_file_free(&file);
    }
}

TEST(each_rig_rests_on_cylinders_and_its_bones_follow)
{
    grip_figures worst = {0};
    float worst_pad = 0;
    for (const real_rig *rig = rigs; rig < rigs + COUNT_OF(rigs); rig++) {
        rig_file file;
        read_rig(rig, &file);
        palpa_hand_pose fist = fist_with(rig->side, &file.hands[rig->side].rest);
        try_cylinders(&worst, palpa_grip, &fist, rig->side, PALPA_THUMB);
        solid cylinder = seated_cylinder(&fist, rig->side, 0.02F, 30);
        palpa_hand_pose grip = palpa_grip(&fist, rig->side, &cylinder);
        worst_pad = fmaxf(worst_pad, worst_pad_error(file.rigs[rig->side], file.bones,
                                                     (uint32_t)file.bone_count, &grip));
        rig_file_free(&file);
    }
    assert_at_most(worst.deepest, 0.001);
    assert_at_most(worst.widest_gap, 0.002);
    assert_at_most(worst.most_backward, 0.1);
    assert_at_most(worst.most_past_limit, 0.1);
    assert_at_least(worst.reaching, 0.95 * worst.fingers);
    assert_at_most(worst_pad, 0.001);
}

TEST(a_whole_character_saved_as_fbx_has_the_same_hands)
{
    const real_rig *body = &rigs[COUNT_OF(rigs) - 1];
    char path[1024];
    (void)snprintf(path, sizeof path, "%s/rigs/%s", test_data_folder(), body->path);
    const struct aiScene *scene = aiImportFile(path, 0);
    assert_non_null(scene);
    assert_int_equal(aiExportScene(scene, "fbxa", "body.fbx", 0), aiReturn_SUCCESS);
    aiReleaseImport(scene);
    rig_file original;
    rig_file converted;
    palpa_error error;
    read_rig(body, &original);
    if (!rig_file_read("body.fbx", NULL, &converted, &error))
        fail_msg("%s", error.message);
    assert_int_equal(remove("body.fbx"), 0);
    const palpa_hand_pose *before = &original.hands[body->side].rest;
    const palpa_hand_pose *after = &converted.hands[body->side].rest;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        assert_at_most(vec3_distance(before->joints[joint].position, after->joints[joint].position),
                       0.001);
        assert_near(after->radii[joint], before->radii[joint], 0.001);
    }
    rig_file_free(&original);
    rig_file_free(&converted);
}

int main(void)
{
    if (!test_data_folder())
        return exit_skipped;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_rigs_joints_and_side_are_found),
        cmocka_unit_test(each_rig_rests_on_cylinders_and_its_bones_follow),
        cmocka_unit_test(a_whole_character_saved_as_fbx_has_the_same_hands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
