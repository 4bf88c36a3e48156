// Names, paths and units as people write them, through the whole program.
#include "app/play/menu_files.h"
#include "app/process.h"
#include "io/scene/scene_file.h"

#include <jansson.h>

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define FOLDER "мои 场景 🙂"
#define ODD_NAME "=1+1 \"<b>\" %s # é\nv 9 9 9\\"
#define ODD_NAME_IN_JSON "=1+1 \\\"<b>\\\" %s # é\\nv 9 9 9\\\\"

static const char odd_scene[] = FOLDER "/scène.json";
static const char lash[] = SCENE_FOLDER "/hands/lash.csv";

static int set_up(void **state)
{
    if (scratch_enter(state) != 0 || mkdir(FOLDER, 0777) != 0 || mkdir(FOLDER "/قطع", 0777) != 0)
        return -1;
    scratch_write(FOLDER "/قطع/쐐기.obj",
                  "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    scratch_write(FOLDER "/قطع/σφήνα.json",
                  "\xEF\xBB\xBF{\"shape\": {\"mesh\": \"쐐기.obj\"}}\r\n");
    scratch_write(
        FOLDER "/scène.json",
        "\xEF\xBB\xBF{\"version\": 1,\r\n\"bodies\": [{\"name\": \"" ODD_NAME_IN_JSON
        "\", \"item\": \"قطع\\\\σφήνα.json\"}],\r\n\"materials\": [{\"name\": \"粘土=1\", "
        "\"shape\": {\"sphere\": 0.01}, \"position\": [9, 0, 0]}]}\r\n");
    return 0;
}

TEST(paths_may_be_in_any_script_and_names_stay_text_in_a_trace)
{
    expect_run(PALPA("run", odd_scene, "--seconds=0.01", "--trace", FOLDER "/след.json", "--export",
                     "粘土=1=" FOLDER "/粘土.obj"),
               0, "");
    assert_true(scratch_has(FOLDER "/粘土.obj"));
    json_t *step = json_load_file(FOLDER "/след.json", 0, NULL);
    assert_non_null(json_object_get(json_object_get(step, "bodies"), ODD_NAME));
    assert_non_null(json_object_get(json_object_get(step, "materials"), "粘土=1"));
    json_decref(step);
}

TEST(an_output_may_have_the_longest_name_that_a_file_can)
{
    char name[256] = "";
    memset(name, 'n', sizeof name - 1);
    expect_run(PALPA("run", odd_scene, "--seconds=0", "--stats", name), 0, "");
    assert_true(scratch_has(name));
}

TEST(names_stay_text_in_what_the_menu_exports)
{
    session session = {.rate = 90};
    file_news name;
    palpa_error error;
    assert_true(scene_read(odd_scene, &session.scene, &error) &&
                session_restart(&session, &error) && menu_export(&session, &name, &error));
    char *text = scratch_read("palpa-export-1.obj", NULL);
    assert_contains(text, "o =1+1_\"<b>\"_%s___é_v_9_9_9_\nv ");
    assert_true(scratch_has("palpa-export-1.stl"));
    free(text);
    session_close(&session, status_done);
}

TEST(in_a_folder_that_cannot_be_written_the_menu_saves_and_exports_at_home)
{
    const uid_t nobody = 65534;
    char home[PATH_MAX];
    assert_true(mkdir("home", 0777) == 0 && mkdir("locked", 0555) == 0 && realpath("home", home));
    setenv("HOME", home, true);
    session session = {.rate = 90};
    file_news news;
    palpa_error error;
    scratch_write("lump.json", "{\"version\": 1, \"materials\": [{\"name\": \"lump\", "
                               "\"shape\": {\"sphere\": 0.01}}]}");
    session.scene_text = scratch_read("lump.json", NULL);
    assert_true(scene_read("lump.json", &session.scene, &error) &&
                session_restart(&session, &error));
    // Root may write anywhere, but access() asks on behalf of the real user.
    bool is_root = getuid() == 0;
    assert_true(chdir("locked") == 0 && (!is_root || setreuid(nobody, 0) == 0));
    bool done = menu_export(&session, &news, &error) && menu_save(&session, &news, &error);
    assert_true((!is_root || setreuid(0, 0) == 0) && chdir("..") == 0 && done);
    assert_contains(news.text, home);
    assert_true(scratch_has("home/palpa-export-1.stl"));
    expect_run(PALPA("run", "home/palpa-saved-1.json", "--seconds=0.02"), 0, "");
    session_close(&session, status_done);
}

TEST(a_message_passes_on_no_terminal_codes_and_no_half_letters)
{
    scratch_write("codes.json", "{\"version\": 1, \"\\u001b[2J\": 0}");
    expect_run(PALPA("run", "codes.json"), 1, "unknown key \"?[2J\"");
    scratch_write("cut.csv", "time,hand,joint,px,py,pz,qx,qy,qz,qw,radius,valid\n"
                             "0,left,手手手手手手手手手手手手手手,0,0,0,0,0,0,1,0,1\n");
    expect_run(PALPA("predict", "cut.csv"), 1, "手?\"");
}

TEST(a_scene_in_millimetres_and_times_in_milliseconds_get_a_warning)
{
    scratch_write("mm.json", "{\"version\": 1, \"bodies\": [{\"name\": \"brick\", "
                             "\"shape\": {\"box\": [50, 50, 50]}}]}");
    expect_run(PALPA("run", "mm.json", "--seconds=0"), 0,
               "\"brick\" is 50 m across; lengths are metres, not millimetres");
    scratch_write("ms.txt", "100\n");
    expect_run(PALPA("predict", lash, "--times=ms.txt"), 0, "expected seconds, not milliseconds");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_may_be_in_any_script_and_names_stay_text_in_a_trace),
        cmocka_unit_test(an_output_may_have_the_longest_name_that_a_file_can),
        cmocka_unit_test(names_stay_text_in_what_the_menu_exports),
        cmocka_unit_test(in_a_folder_that_cannot_be_written_the_menu_saves_and_exports_at_home),
        cmocka_unit_test(a_message_passes_on_no_terminal_codes_and_no_half_letters),
        cmocka_unit_test(a_scene_in_millimetres_and_times_in_milliseconds_get_a_warning),
    };
    return cmocka_run_group_tests(tests, set_up, scratch_leave);
}
