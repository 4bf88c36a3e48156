// Whatever stops the program, each output is the old file or the whole new one.
#include "app/process.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static const char studio[] = SCENE_FOLDER "/studio.json";
static const char mug[] = SCENE_FOLDER "/items/mug.obj";
static const char *const outputs[] = {"o.jsonl", "o.jsonl.gz", "o.json", "o.png", "o.gif",
                                      "o.wav",   "o.obj",      "o.ply",  "o.glb", "o.stl"};

static int set_up(void **state)
{
    if (scratch_enter(state) != 0)
        return -1;
    use_cache_folder("cache");
    // clang-format off
    scratch_write("crumb.json", JSON({"version": 1, "gravity": [0, 0, 0],
        "materials": [{"name": "crumb", "shape": {"sphere": 0.01}}]}));
    // clang-format on
    for (size_t index = 0; index < COUNT_OF(outputs); index++) {
        FILE *file = fopen(outputs[index], "w");
        if (!file || fputs("old", file) < 0 || fclose(file) != 0)
            return -1;
    }
    expect_run(PALPA("fill", mug, "mug.palpa", "--spacing=1.5"), 0, "");
    return 0;
}

static void assert_nothing_changed(void)
{
    for (size_t index = 0; index < COUNT_OF(outputs); index++) {
        char *held = scratch_read(outputs[index], NULL);
        assert_string_equal(held, "old");
        free(held);
    }
    assert_int_equal(scratch_count("*.part") + scratch_count("*/*.part") + scratch_count("new*"),
                     0);
}

// To the program, a limit on the size of files is a disk that fills up part of the way through.
static void expect_full_disk(const char *const *words)
{
    const rlim_t room_bytes = 16;
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){room_bytes, usual.rlim_max});
    process running = process_start(words, true);
    setrlimit(RLIMIT_FSIZE, &usual);
    char said[4096] = "";
    said[fread(said, 1, sizeof said - 1, running.output)] = 0;
    assert_contains(said, "cannot write: File too large");
    assert_int_equal(process_wait(&running), 1);
    assert_nothing_changed();
}

TEST(a_full_disk_is_reported_and_spoils_no_output)
{
    const char *options[] = {"--trace=o.jsonl",      "--trace=o.jsonl.gz",   "--stats=o.json",
                             "--picture=o.png",      "--video=o.gif",        "--audio=o.wav",
                             "--export=crumb=o.obj", "--export=crumb=o.ply", "--export=crumb=o.glb",
                             "--export=crumb=o.stl"};
    for (size_t index = 0; index < COUNT_OF(options); index++)
        expect_full_disk(
            PALPA("run", "crumb.json", "--seconds=0.02", "--size=16x16", options[index]));
    expect_full_disk(PALPA("run", studio, "--seconds=0", "--sculpture=new.palpa"));
    expect_full_disk(PALPA("export", "mug.palpa", "o.glb"));
    expect_full_disk(PALPA("fill", mug, "new.palpa", "--spacing=3"));
    assert_int_equal(scratch_count("palpa-*"), 0);
}

// Returns once that many files are being written.
static process start_writing(const char *const *words, size_t file_count)
{
    const int patience_milliseconds = 60000;
    process running = process_start(words, true);
    for (int waited = 0; scratch_count("*.part") < file_count; waited++) {
        assert_true(waited < patience_milliseconds);
        usleep(1000);
    }
    return running;
}

TEST(a_signal_spoils_no_output)
{
    const int cases[][2] = {{SIGINT, 1}, {SIGTERM, 1}, {SIGHUP, 128 + SIGHUP}};
    (void)signal(SIGHUP, SIG_DFL);
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        process running = start_writing(PALPA("run", "crumb.json", "--seconds=9999", "--size=16x16",
                                              "--trace=o.jsonl", "--stats=o.json",
                                              "--picture=o.png", "--video=o.gif", "--audio=o.wav",
                                              "--export=crumb=o.obj", "--export=crumb=new.stl"),
                                        7);
        assert_int_equal(process_stop(&running, cases[index][0]), cases[index][1]);
        assert_nothing_changed();
    }
}

TEST(ctrl_c_while_a_sculpture_is_exported_leaves_the_old_mesh_or_a_whole_one)
{
    (void)signal(SIGINT, SIG_DFL);
    expect_run(PALPA("export", "mug.palpa", "whole.obj"), 0, "");
    process running = process_start(PALPA("export", "mug.palpa", "mug.obj"), true);
    while (!scratch_count("*.part") && !scratch_has("mug.obj"))
        usleep(1000);
    process_stop(&running, SIGINT);
    assert_nothing_changed();
    assert_true(!scratch_has("mug.obj") || scratch_files_match("mug.obj", "whole.obj"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_full_disk_is_reported_and_spoils_no_output),
        cmocka_unit_test(a_signal_spoils_no_output),
        cmocka_unit_test(ctrl_c_while_a_sculpture_is_exported_leaves_the_old_mesh_or_a_whole_one),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
