// Clay through the program: its scene keys, its trace, and --export.
#include "app/process.h"
#include "io/file/text_file.h"
#include "io/mesh/mesh_file.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// clang-format off
static const char cut_scene[] = JSON({"version": 1,
    "bodies": [{"name": "table", "type": "static", "shape": {"box": [1, 0.04, 1]}, "position": [0, 0.73, 0]},
               {"name": "blade", "shape": {"box": [0.003, 0.1, 0.2]},
                "path": [{"time": 0, "position": [0.004, 0.85, 0]}, {"time": 0.3, "position": [0.004, 0.8, 0]}]}],
    "materials": [{"name": "lump", "kind": "clay", "shape": {"box": [0.04, 0.04, 0.04]}, "position": [0, 0.77, 0]},
                  {"name": "spare", "preset": "firm", "shape": {"sphere": 0.01}, "position": [0.2, 0.76, 0]}],
    "actions": [{"time": 0.2, "do": "remove", "target": "spare"}]});
// clang-format on

static int set_up(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    scratch_write("cut.json", cut_scene);
    return 0;
}

static char *read_text(const char *path)
{
    char *text;
    palpa_error error;
    assert_true(text_file_read(path, &text, &error));
    return text;
}

TEST(a_cut_lump_is_traced_and_exported_alike_on_any_threads)
{
    expect_run(PALPA("run", "cut.json", "--threads", "1", "--trace", "one.jsonl", "--export",
                     "lump=one.obj"),
               0, "");
    expect_run(PALPA("run", "cut.json", "--threads", "2", "--trace", "two.jsonl", "--export",
                     "lump=two.OBJ", "--export", "spare=gone.ply"),
               0, "\"spare\" has been removed");
    char *texts[] = {read_text("one.jsonl"), read_text("two.jsonl"), read_text("one.obj"),
                     read_text("two.OBJ")};
    assert_true(strcmp(texts[0], texts[1]) == 0 && strcmp(texts[2], texts[3]) == 0);
    assert_contains(texts[0], "\"lump\":{\"particles\":4096,\"pieces\":1,");
    assert_contains(
        texts[0],
        "\"lump\":{\"particles\":4096,\"pieces\":2,\"shavings\":0,\"temperature\":[20,20]},"
        "\"spare\":{\"particles\":0,");
    for (size_t index = 0; index < COUNT_OF(texts); index++)
        free(texts[index]);
    palpa_shape *mesh;
    palpa_error error;
    assert_true(mesh_file_read("one.obj", &mesh, &error));
    assert_near(1e6 * palpa_shape_volume(mesh), 64, 2);
    assert_near(palpa_shape_bounds(mesh).lower.y, 0.75, 0.001);
    palpa_shape_release(mesh);
}

TEST(a_bad_export_or_material_is_refused_before_anything_runs)
{
    expect_run(PALPA("run", "cut.json", "--export", "lump.obj"), 2, "NAME=FILE");
    expect_run(PALPA("run", "cut.json", "--export", "lump=lump.fbx"), 2,
               ".obj, .ply, .glb, .stl or .3mf");
    expect_run(PALPA("run", "cut.json", "--export", "lump=kept.obj", "--export", "lumps=other.obj"),
               1, "\"lumps\"");
    assert_int_not_equal(access("kept.obj", F_OK), 0);
    scratch_write(
        "bad.json",
        JSON({"version" : 1, "materials" : [ {"name" : "a", "shape" : {"sphere" : 50}} ]}));
    expect_run(PALPA("run", "bad.json"), 1, "bad.json: materials: too many particles");
    scratch_write(
        "bad.json", JSON({
            "version" : 1,
            "materials" : [ {"name" : "a", "shape" : {"sphere" : 0.05}, "preset" : "hard"} ]
        }));
    expect_run(PALPA("run", "bad.json"), 1, ".preset: unknown value");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_lump_is_traced_and_exported_alike_on_any_threads),
        cmocka_unit_test(a_bad_export_or_material_is_refused_before_anything_runs),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
