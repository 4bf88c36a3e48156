// A save opens whole with no snapshot, as it must in another build. room.palpa is room.json after
// 1.5 s. It stands for a file that someone has kept, so never write it again.
#include "app/play/menu_files.h"
#include "app/process.h"
#include "common/puppet.h"
#include "io/file/text_file.h"
#include "io/scene/scene_file.h"

#include <string.h>
#include <unistd.h>

static const char room[] = SOURCE_FOLDER "/tests/app/room.json";

static void open_scene(session *session, const char *path)
{
    *session = (struct session){.rate = 90, .scene_path = path, .scene_name = path};
    palpa_error error;
    if (!(text_file_read(path, &session->scene_text, &error) &&
          scene_read(path, &session->scene, &error) && session_restart(session, &error)))
        fail_msg("%s", error.message);
}

static void run(session *session, int steps)
{
    palpa_error error;
    while (steps--)
        assert_true(session_step(session, &error));
}

// One step after it was opened.
static void assert_room_is_as_it_was_left(session *session)
{
    run(session, 1);
    const snapshot *now = stage_snapshot(session->stage);
    assert_true(snapshot_body_named(now, "dish")->state.broken &&
                snapshot_body_named(now, "dish.3"));
    assert_true(now->mechanisms[0].state.locked && now->mechanisms[1].state.unscrewed);
    assert_near(now->mechanisms[0].state.value, 0.2, 0.001);
    assert_near(snapshot_body_named(now, "cap")->state.motion.pose.position.y, 0.01, 0.003);
    assert_within(snapshot_body_named(now, "ball")->state.motion.velocity.y, -15, -13);
    for (uint32_t point = 0; point < now->ropes->state.point_count; point++)
        assert_at_most(now->ropes->state.points[point].y, 0.03);
    session_close(session, status_done);
}

TEST(a_saved_scene_opens_whole_without_its_snapshot)
{
    use_cache_folder("cache");
    session session;
    open_scene(&session, room);
    run(&session, 135);
    file_news news;
    palpa_error error;
    assert_true(menu_save_scene(&session, &news, &error));
    session_close(&session, status_done);
    assert_int_equal(unlink("palpa-saved-1.snapshot"), 0);
    open_scene(&session, "palpa-saved-1.json");
    assert_room_is_as_it_was_left(&session);
}

TEST(a_file_that_an_earlier_build_saved_opens_whole)
{
    session session;
    open_scene(&session, room);
    session.files.named_path = SOURCE_FOLDER "/tests/app/room.palpa";
    palpa_error error;
    assert_true(autosave_files_open(&session.files, &error));
    assert_room_is_as_it_was_left(&session);
}

// clang-format off
static const char carrying[] = JSON({"version": 1, "bodies": [
    {"name": "floor", "type": "static", "position": [0, -0.1, 0], "shape": {"box": [8, 0.2, 8]}},
    {"name": "dish", "position": [0, 0.01, 0], "shape": {"cylinder": [0.09, 0.014]}}]});
// clang-format on

static vec3 place_of_dish(session *session)
{
    return snapshot_body_named(stage_snapshot(session->stage), "dish")->state.motion.pose.position;
}

TEST(what_is_saved_in_a_hand_stays_where_it_was_with_the_snapshot_or_without)
{
    use_cache_folder("cache");
    scratch_write("carrying.json", carrying);
    session session;
    open_scene(&session, "carrying.json");
    palpa_world *world = stage_world(session.stage);
    assert_ok(palpa_world_grab(world, PALPA_RIGHT, stage_body(session.stage, 1)));
    const puppet hand = {{{0.5F, 1.2F, 0}, quat_identity}, puppet_fingers_for(gesture_fist)};
    for (int step = 0; step < 90; step++) {
        palpa_hand_sample sample =
            puppet_sample(&hand, PALPA_RIGHT, stage_next_time(session.stage));
        assert_ok(palpa_world_set_hand(world, PALPA_RIGHT, &sample));
        run(&session, 1);
    }
    vec3 held = place_of_dish(&session);
    assert_at_least(held.y, 1);
    file_news news;
    palpa_error error;
    assert_true(menu_save_scene(&session, &news, &error));
    session_close(&session, status_done);
    *strchr(news.text, ',') = 0;
    for (int resumes = 0; resumes < 2; resumes++) {
        open_scene(&session, news.text);
        assert_true(!resumes || session_resume(&session, &error));
        assert_near(stage_snapshot(session.stage)->time, resumes, 0.001);
        run(&session, 180);
        assert_at_most(vec3_distance(place_of_dish(&session), held), 0.002);
        session_close(&session, status_done);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_scene_opens_whole_without_its_snapshot),
        cmocka_unit_test(a_file_that_an_earlier_build_saved_opens_whole),
        cmocka_unit_test(what_is_saved_in_a_hand_stays_where_it_was_with_the_snapshot_or_without),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
