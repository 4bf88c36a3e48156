#include "app/process.h"
#include "io/recording/recording.h"
#include "workshop/script/hand_script.h"

#include <gif_lib.h>
#include <jansson.h>
#include <stb_image.h>

#include <signal.h>
#include <stdlib.h>
#include <string.h>

static const char workshop[] = SCENE_FOLDER "/workshop.json";

// clang-format off
static const char ball_scene[] = JSON({"version": 1,
    "camera": {"position": [0, 0.6, 0.01], "target": [0, 0, 0]},
    "bodies": [{"name": "floor", "type": "static", "shape": {"box": [2, 0.1, 2]},
                "position": [0, -0.05, 0], "color": "#c0c0c0"},
               {"name": "ball", "shape": {"sphere": 0.05}, "position": [0, 0.1, 0],
                "color": "#ff0000"}]});
// clang-format on

// For one second at 60 Hz, a hand sweeps across the workshop's blocks.
static void write_sweep(const char *name, palpa_side side)
{
    float start = side == PALPA_LEFT ? -0.14F : 0.14F;
    hand_script script = {0};
    script_move(&script, 0, pose_make(vec3_make(start, 0.85F, 0.25F), quat_identity), gesture_ready,
                pace_smooth);
    script_move(&script, 1, pose_make(vec3_make(start, 0.74F, 0), quat_identity), gesture_fist,
                pace_smooth);
    output_file *file;
    palpa_error error;
    assert_true(output_file_open(name, &file, &error));
    recording_write_header(file, false);
    for (int index = 0; index <= 60; index++) {
        palpa_hand_sample sample = script_sample(&script, side, index / 60.0);
        recording_write_sample(file, NULL, side, &sample);
    }
    assert_true(output_file_finish(file, &error));
    script_free(&script);
}

static int set_up(void **state)
{
    unsetenv("DISPLAY");
    unsetenv("WAYLAND_DISPLAY");
    unsetenv("SDL_VIDEODRIVER");
    if (scratch_enter(state) != 0)
        return -1;
    use_cache_folder("cache");
    scratch_write("ball.json", ball_scene);
    write_sweep("left.csv", PALPA_LEFT);
    write_sweep("right.csv.gz", PALPA_RIGHT);
    return 0;
}

TEST(help_and_version_work_everywhere)
{
    expect_run(PALPA("--help"), 0, "Usage: palpa");
    expect_run(PALPA("--version"), 0, "palpa " PALPA_VERSION);
    const char *commands[] = {"run", "play", "tour"};
    for (size_t index = 0; index < COUNT_OF(commands); index++) {
        expect_run(PALPA(commands[index], "--nonsense", "--help"), 0, "--trace FILE");
        expect_run(PALPA(commands[index], "--version"), 0, "palpa " PALPA_VERSION);
    }
}

TEST(the_doctor_says_when_there_is_no_runtime_and_leaves_no_file)
{
    setenv("XR_RUNTIME_JSON", "missing.json", true);
    expect_run(PALPA("doctor"), 1, "no OpenXR runtime is installed");
    expect_run(PALPA("doctor", "--seconds", "0"), 2, "--seconds: expected a number");
    assert_false(scratch_has("palpa-doctor.csv.gz"));
    unsetenv("XR_RUNTIME_JSON");
}

TEST(bad_usage_gives_status_2)
{
    expect_run(PALPA("rnu"), 2, "did you mean \"run\"?");
    expect_run(PALPA("run"), 2, "run needs SCENE");
    expect_run(PALPA("run", "ball.json", "more.json"), 2, "unexpected argument \"more.json\"");
    expect_run(PALPA("run", "ball.json", "--second", "1"), 2, "did you mean --seconds?");
    expect_run(PALPA("run", "ball.json", "--trace"), 2, "--trace needs a value");
    expect_run(PALPA("run", "ball.json", "--seconds", "-1"), 2, "--seconds: expected a number");
    expect_run(PALPA("run", "ball.json", "--rate=nan"), 2, "--rate: expected a number");
    expect_run(PALPA("run", "ball.json", "--threads=1.5"), 2, "--threads: expected a whole number");
    expect_run(PALPA("run", "ball.json", "--size=640"), 2, "--size: expected WIDTHxHEIGHT");
    expect_run(PALPA("run", "ball.json", "--rate=50", "--rate=60"), 2, "too many times");
    expect_run(PALPA("run", "ball.json", "--trace", "./ball.json"), 2, "would overwrite ball.json");
}

TEST(options_may_stand_anywhere_and_two_dashes_end_them)
{
    scratch_write("--help", ball_scene);
    setenv("POSIXLY_CORRECT", "1", true);
    expect_run(PALPA("run", "--rate=50", "ball.json", "--stats", "-", "--seconds", "0.1"), 0,
               "\"steps\": 5,");
    unsetenv("POSIXLY_CORRECT");
    expect_run(PALPA("run", "--seconds=0.1", "--stats=-", "--", "--help"), 0, "\"steps\": 9,");
    expect_run(PALPA("run", "-h"), 0, "Usage: palpa run");
    expect_run(PALPA("run", "ball.json", "-hands", "left.csv"), 2, "did you mean --hands?");
    expect_run(PALPA("run", "ball.json", "--s", "1"), 2, "unknown option --s;");
    expect_run(PALPA("run", "ball.json", "--trace", "--seconds=1"), 2, "--trace needs a value");
    expect_run(PALPA("run", "ball.json", "--trace="), 2, "--trace needs a value");
}

TEST(bad_input_gives_status_1_and_leaves_the_outputs_alone)
{
    scratch_write("old.jsonl", "old");
    scratch_write("was.jsonl", "old");
    scratch_write("empty.json", "");
    scratch_write("cut.json", "{\"version\": 1,\n\"bodies\"");
    scratch_write("cut.csv", "time,hand,joint,px,py,pz,qx,qy,qz,qw,radius,valid\n0,left,wri");
    const char *cases[][3] = {
        {"absent.json", "--seconds=1", "absent.json: cannot open"},
        {"empty.json", "--seconds=1", "empty.json:1: the file is empty"},
        {"cut.json", "--seconds=1", "cut.json:2:"},
        {"ball.json", "--hands=absent.csv", "absent.csv: cannot open"},
        {"ball.json", "--hands=cut.csv", "cut.csv:2: expected 12 fields"},
        {"ball.json", "--picture=absent/a.png", "absent/a.png: cannot write"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        expect_run(PALPA("run", cases[index][0], cases[index][1], "--trace=old.jsonl"), 1,
                   cases[index][2]);
    expect_run(PALPA("run", "ball.json", "--hands=left.csv", "--hands=left.csv"), 1,
               "left.csv:2: expected the other hand");
    expect_run(PALPA("play", "ball.json", "--record=old.jsonl"), 1, "there is no display");
    assert_true(scratch_files_match("old.jsonl", "was.jsonl"));
    assert_int_equal(scratch_count("*.part"), 0);
}

TEST(an_interrupted_run_leaves_no_files)
{
    process running = process_start(
        PALPA("run", "ball.json", "--seconds=1e6", "--trace=-", "--stats=cut-short.json"), true);
    assert_int_equal(fgetc(running.output), '{');
    assert_int_equal(process_stop(&running, SIGINT), 1);
    assert_int_equal(scratch_count("cut-short*") + scratch_count("*.part"), 0);
}

TEST(a_run_takes_the_rounded_number_of_steps_and_starts_no_graphics)
{
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "absent.json", true);
    expect_run(PALPA("run", "ball.json", "--seconds=0.255", "--rate=50", "--trace=steps.jsonl",
                     "--stats=stats.json"),
               0, "");
    expect_run(PALPA("run", "ball.json", "--picture=none.png"), 1, "cannot draw");
    unsetenv("__EGL_VENDOR_LIBRARY_FILENAMES");

    json_t *stats = json_load_file("stats.json", 0, NULL);
    int steps;
    double mean, p99, longest;
    assert_int_equal(json_unpack(stats, "{si s{sFsFsF}}", "steps", &steps, "step_ms", "mean", &mean,
                                 "p99", &p99, "max", &longest),
                     0);
    assert_int_equal(steps, 13);
    assert_true(mean > 0 && mean <= longest && p99 <= longest);
    json_decref(stats);

    FILE *trace = fopen("steps.jsonl", "r");
    int lines = 0;
    for (json_t *step; (step = json_loadf(trace, JSON_DISABLE_EOF_CHECK, NULL)); json_decref(step))
        assert_true(json_number_value(json_object_get(step, "time")) == ++lines / 50.0);
    assert_int_equal(lines, 13);
    (void)fclose(trace);
}

TEST(runs_give_the_same_bytes_with_any_number_of_threads)
{
    const char *cases[][2] = {{"first.jsonl", "1"}, {"second.jsonl", "1"}, {"third.jsonl", "2"}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        expect_run(PALPA("run", workshop, "--hands", "left.csv", "--hands", "right.csv.gz",
                         "--trace", cases[index][0], "--threads", cases[index][1], "--stats", "-"),
                   0, "\"steps\": 90,");
        assert_true(scratch_files_match(cases[0][0], cases[index][0]));
    }
    char *trace = scratch_read("first.jsonl", NULL);
    assert_non_null(strstr(trace, "\"kind\":\"impact\",\"hand\":\"left\""));
    assert_non_null(strstr(trace, "\"kind\":\"impact\",\"hand\":\"right\""));
    free(trace);
}

// Seen from above: a red ball on a pale floor, with its shadow to the upper right.
static void check_ball_picture(const char *name)
{
    int width, height;
    uint8_t(*pixels)[3] = (void *)stbi_load(name, &width, &height, NULL, 3);
    assert_non_null(pixels);
    assert_true(width == 160 && height == 120);
    const uint8_t *middle = pixels[60 * width + 80];
    assert_true(middle[0] > 180 && middle[1] < 100);
    assert_at_most(pixels[46 * width + 91][1], 0.8 * pixels[100 * width + 20][1]);
    // Down the lit side of its edge, some pixels are part ball and part floor.
    int mixed = 0;
    for (int y = 60; y < 72; y++)
        for (int x = 62; x < 80; x++)
            mixed += pixels[y * width + x][1] > 90 && pixels[y * width + x][1] < 160;
    assert_in_range(mixed, 4, 40);
    stbi_image_free(pixels);
}

TEST(pictures_are_lit_shadowed_and_smooth_in_opengl_and_opengl_es)
{
    expect_run(PALPA("run", "ball.json", "--seconds=0.5", "--size=160x120", "--picture=gl.png",
                     "--video=gl.gif"),
               0, "");
    check_ball_picture("gl.png");
    GifFileType *gif = DGifOpenFileName("gl.gif", NULL);
    assert_int_equal(DGifSlurp(gif), GIF_OK);
    assert_int_equal(gif->ImageCount, 9);
    DGifCloseFile(gif, NULL);

    setenv("MESA_GL_VERSION_OVERRIDE", "3.3", true);
    expect_run(PALPA("run", "ball.json", "--seconds=0.5", "--size=160x120", "--picture=es.png"), 0,
               "");
    unsetenv("MESA_GL_VERSION_OVERRIDE");
    check_ball_picture("es.png");
}

TEST(with_no_command_and_no_display_it_starts_the_tour)
{
    process running = process_start(WORDS(PALPA_PROGRAM), false);
    char line[256];
    assert_contains(fgets(line, sizeof line, running.output), "there is no display");
    assert_contains(fgets(line, sizeof line, running.output), "tour");
    assert_int_equal(process_stop(&running, SIGINT), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_work_everywhere),
        cmocka_unit_test(the_doctor_says_when_there_is_no_runtime_and_leaves_no_file),
        cmocka_unit_test(bad_usage_gives_status_2),
        cmocka_unit_test(options_may_stand_anywhere_and_two_dashes_end_them),
        cmocka_unit_test(bad_input_gives_status_1_and_leaves_the_outputs_alone),
        cmocka_unit_test(an_interrupted_run_leaves_no_files),
        cmocka_unit_test(a_run_takes_the_rounded_number_of_steps_and_starts_no_graphics),
        cmocka_unit_test(runs_give_the_same_bytes_with_any_number_of_threads),
        cmocka_unit_test(pictures_are_lit_shadowed_and_smooth_in_opengl_and_opengl_es),
        cmocka_unit_test(with_no_command_and_no_display_it_starts_the_tour),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
