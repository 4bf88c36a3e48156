// Meshes and rigs that real tools wrote, from the folder that PALPA_TEST_DATA names.
#include "io/mesh/rig_file.h"
#include "io/sample_files.h"

#include <stdio.h>
#include <unistd.h>

TEST(each_mesh_fills_to_its_height_in_one_piece)
{
    const struct {
        const char *path;
        double millimetres;
    } meshes[] = {{"packed-glb/block-quantized.glb", 60},
                  {"packed-glb/block-meshopt.glb", 60},
                  {"3mf/block.3mf", 48},
                  {"binary-ply/first-byte-0a.ply", 60},
                  {"binary-ply/strips.ply", 60},
                  {"open-shells/eyes.obj", 100},
                  {"mast/mast.obj", 155}};
    for (size_t index = 0; index < COUNT_OF(meshes); index++) {
        heard warnings;
        model clay = sample_fill(meshes[index].path, (filling){0}, &warnings);
        assert_string_equal(warnings.text, "");
        assert_int_equal(clay.shell_count, 1);
        assert_near(2000 * bounds_half_size(model_bounds(&clay)).y, meshes[index].millimetres, 1);
        model_free(&clay);
    }
}

static void expect_thumb(const char *path, const char *name)
{
    heard warnings;
    heard_start(&warnings);
    rig_file file;
    palpa_error error;
    assert_true(rig_file_read(path, NULL, &warnings.hooks, &file, &error));
    assert_string_equal(warnings.text, "");
    assert_string_equal(
        file.bones[file.hands[PALPA_RIGHT].bones[PALPA_JOINT_THUMB_METACARPAL]].name, name);
    rig_file_free(&file);
}

TEST(each_rig_has_its_thumb)
{
    expect_thumb("numbered-fingers/makehuman.gltf", "finger1-1.R");
    expect_thumb("packed-glb/hand-byte-weights.glb", "Thumb_Metacarpal_R");
    expect_thumb("packed-glb/hand-quantized.glb", "Thumb_Metacarpal_R");
    expect_thumb("packed-glb/hand-meshopt.glb", "Thumb_Metacarpal_R");
}

int main(void)
{
    if (!test_data_folder() || chdir(test_data_folder()) != 0 || chdir("cases") != 0)
        return exit_skipped;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mesh_fills_to_its_height_in_one_piece),
        cmocka_unit_test(each_rig_has_its_thumb),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
