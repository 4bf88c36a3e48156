// Real mouse and key events, from xdotool, on a display of the test's own. The test follows the
// program's trace and waits in simulated time, so the machine's speed does not matter.
#include "app/display.h"
#include "app/watching.h"
#include "io/mesh/mesh_file.h"
#include "io/scene/scene_file.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const char workshop[] = SCENE_FOLDER "/workshop.json";
static const double patience_seconds = 30;

static process display, program;
static scene_camera camera, studio_camera;

static vec3 position(const char *body)
{
    return vector_of(traced("bodies", body, "position"));
}

static float reach(const char *hand, palpa_joint tip)
{
    return vec3_distance(traced_joint(hand, tip), traced_joint(hand, PALPA_JOINT_WRIST));
}

static bool is_held(const char *body)
{
    return json_is_true(traced("bodies", body, "held"));
}

static bool rests_on(const char *upper, const char *lower)
{
    vec3 apart = vec3_sub(position(upper), position(lower));
    return !is_held(upper) && fabsf(apart.y - 0.04F) < 0.001F && hypotf(apart.x, apart.z) < 0.01F &&
           vec3_length(vector_of(traced("bodies", upper, "velocity"))) < 0.002F;
}

static void point_at(vec3 point)
{
    display_point_at(camera, point);
}

static void drag_onto(const char *upper, const char *lower)
{
    point_at(position(upper));
    send_event("mousedown", "1");
    WAIT_UNTIL(is_held(upper));
    point_at(position(lower));
    send_event("mouseup", "1");
    WAIT_UNTIL(rests_on(upper, lower));
}

static void try_the_other_keys(void)
{
    send_event("keydown", "f");
    WAIT_UNTIL(reach("left", PALPA_JOINT_MIDDLE_TIP) < 0.09F);
    send_event("keyup", "f");
    send_event("keydown", "g");
    WAIT_UNTIL(reach("left", PALPA_JOINT_INDEX_TIP) > 0.16F &&
               reach("left", PALPA_JOINT_MIDDLE_TIP) < 0.12F);
    send_event("keyup", "g");
    WAIT_UNTIL(reach("left", PALPA_JOINT_MIDDLE_TIP) > 0.16F);
    float distance = vec3_distance(traced_joint("left", PALPA_JOINT_INDEX_TIP), camera.position);
    expect_run(WORDS("xdotool", "click", "--repeat", "8", "--delay", "1", "5"), 0, "");
    WAIT_UNTIL(vec3_distance(traced_joint("left", PALPA_JOINT_INDEX_TIP), camera.position) <
               distance - 0.1F);
    // The hand stays under the pointer, so it shows where the camera has gone.
    float across = traced_joint("left", PALPA_JOINT_WRIST).x;
    send_event("keydown", "a");
    WAIT_UNTIL(traced_joint("left", PALPA_JOINT_WRIST).x < across - 0.05F);
    send_event("keyup", "a");
}

TEST(the_mouse_stacks_blocks_and_the_recording_plays_back_to_the_same_bytes)
{
    FILE *live_trace = fopen("live.jsonl", "w");
    program = process_start(PALPA("play", "--trace", "-", "--record", "hands.csv.gz"), false);
    watch(program.output, live_trace);
    WAIT_UNTIL(trace_time() > 0.1);
    drag_onto("yellow block", "red block");

    // Out of the other hand's way first.
    point_at(vec3_make(0.3F, 0.75F, 0.15F));
    WAIT_UNTIL(traced_joint("right", PALPA_JOINT_INDEX_TIP).x > 0.2F);
    assert_null(traced("hands", "left", "joints"));
    send_event("key", "Tab");
    WAIT_UNTIL(traced("hands", "left", "joints"));
    drag_onto("blue block", "yellow block");
    point_at(vec3_make(-0.2F, 0.75F, 0.18F));
    WAIT_UNTIL(traced_joint("left", PALPA_JOINT_INDEX_TIP).x < -0.15F);
    try_the_other_keys();
    assert_true(rests_on("yellow block", "red block") && rests_on("blue block", "yellow block"));

    send_event("key", "Escape");
    for (double deadline = trace_time() + patience_seconds; read_step();)
        assert_true(trace_time() < deadline);
    assert_int_equal(process_wait(&program), 0);
    assert_int_equal(fclose(live_trace), 0);
    expect_run(PALPA("run", workshop, "--hands", "hands.csv.gz", "--trace", "replay.jsonl"), 0, "");
    assert_true(scratch_files_match("live.jsonl", "replay.jsonl"));
    const char *commands[] = {"play", "run"};
    for (size_t index = 0; index < COUNT_OF(commands); index++)
        expect_run(PALPA(commands[index], workshop, "--hands", "hands.csv.gz", "--seconds", "1",
                         "--trace", commands[index]),
                   0, "");
    assert_true(scratch_files_match("play", "run"));
}

TEST(the_palm_menu_saves_a_scene_and_exports_a_mesh)
{
    point_at(vec3_make(0.15F, 0.75F, 0.1F));
    program = process_start(PALPA("play", "--trace", "-"), false);
    watch(program.output, NULL);
    assert_true(read_step());
    display_open_menu();
    display_click_menu(camera, 1);
    WAIT_UNTIL(scratch_has("palpa-saved-1.json"));
    display_click_menu(camera, 2);
    WAIT_UNTIL(scratch_has("palpa-export-1.obj"));
    assert_int_equal(process_stop(&program, SIGINT), 0);

    expect_run(PALPA("run", "palpa-saved-1.json", "--seconds=0.1"), 0, "");
    palpa_shape *exported = NULL;
    palpa_error error;
    assert_true(mesh_file_read("palpa-export-1.obj", &exported, &error));
    palpa_bounds bounds = palpa_shape_bounds(exported);
    assert_true(bounds.lower.x > -0.75F && bounds.upper.x < 0.75F);
    assert_near(bounds.lower.y, 0.75, 0.002);
    palpa_shape_release(exported);
}

// How far the front of an exported lump is from its axis, at half of its height.
static float front_millimetres(const char *path)
{
    palpa_shape *exported = NULL;
    palpa_error error;
    assert_true(mesh_file_read(path, &exported, &error));
    palpa_surface_point hit;
    assert_true(
        palpa_shape_cast(exported, vec3_make(0, 0.04F, 1), vec3_make(0, 0.04F, 0), 0, &hit));
    palpa_shape_release(exported);
    return 1000 * hit.point.z;
}

static float export_front(const char *path)
{
    send_event("key", "ctrl+e");
    WAIT_UNTIL(scratch_has(path));
    return front_millimetres(path);
}

TEST(the_mouse_dents_a_lump_undoes_redoes_and_exports_it)
{
    camera = studio_camera;
    program = process_start(PALPA("play", "--trace", "-"), false);
    watch(program.output, NULL);
    assert_true(read_step());
    send_event("key", "3");
    double arrived = trace_time() + 1;
    WAIT_UNTIL(trace_time() > arrived);
    send_event("key", "b");
    point_at(vec3_make(2, 0.84F, 0.073F));
    send_event("click", "1");
    float dented = export_front("palpa-export-1.glb");
    assert_within(dented, 30, 39);
    send_event("key", "ctrl+z");
    assert_near(export_front("palpa-export-2.glb"), 43, 1);
    send_event("key", "ctrl+shift+z");
    assert_near(export_front("palpa-export-3.glb"), dented, 0.2);
    assert_true(scratch_has("palpa-export-3.stl"));

    WAIT_UNTIL(scratch_has("palpa-sculpture-1.palpa"));
    assert_int_equal(process_stop(&program, SIGINT), 0);
    expect_run(PALPA("export", "palpa-sculpture-1.palpa", "kept.glb"), 0, "");
    assert_near(front_millimetres("kept.glb"), dented, 0.2);
}

TEST(with_no_runtime_it_says_so_and_opens_the_window)
{
    expect_run(PALPA("play", "--seconds=0.05"), 0,
               "palpa: no headset: no OpenXR runtime is installed; playing in the window\n");
    expect_run(PALPA("play", "--in=headset"), 1, "no headset: no OpenXR runtime");
    expect_run(PALPA("play", "--in=cinema"), 2, "expected headset or window");
}

int main(void)
{
    scene scene;
    palpa_error error;
    if (!scene_read(workshop, &scene, &error))
        return EXIT_FAILURE;
    camera = scene.camera;
    studio_camera = scene.stations[2].camera;
    scene_free(&scene);
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_mouse_stacks_blocks_and_the_recording_plays_back_to_the_same_bytes),
        cmocka_unit_test(the_palm_menu_saves_a_scene_and_exports_a_mesh),
        cmocka_unit_test(the_mouse_dents_a_lump_undoes_redoes_and_exports_it),
        cmocka_unit_test(with_no_runtime_it_says_so_and_opens_the_window),
    };
    int status = display_start(&display)
                     ? cmocka_run_group_tests(tests, display_set_up, scratch_leave)
                     : exit_skipped;
    process_stop(&program, SIGKILL);
    process_stop(&display, SIGTERM);
    stop_watching();
    return status;
}
