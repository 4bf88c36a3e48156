// People keep files like those of tests/io/version-1, so they must always mean what they do now.
// Add samples beside them, and never change one.
#include "app/process.h"
#include "io/mesh/rig_map.h"
#include "io/recording/recording.h"
#include "io/recording/times_file.h"
#include "io/scene/scene_file.h"

#include <jansson.h>

#include <stdlib.h>
#include <string.h>

#define SAMPLE(name) SOURCE_FOLDER "/tests/io/version-1/" name

static const char scene_sample[] = SAMPLE("scene.json");
static const char hands_sample[] = SAMPLE("hands.csv");
static const double exactly = 1e-6;
static const double degree = 3.14159265358979 / 180;

static void check_bodies(const scene *read)
{
    assert_int_equal(read->body_count, 12);
    const scene_body *bodies = read->bodies;
    assert_int_equal(bodies[0].desc.type, PALPA_STATIC);
    assert_near(palpa_shape_volume(bodies[0].desc.shape), 4 * 0.04 * 2, exactly);
    assert_near(bodies[0].look.color.z, 0.6, exactly);
    assert_true(bodies[1].path.repeats && bodies[1].path.points[1].time == 2);
    assert_near(bodies[2].desc.mass, 0.05, exactly);
    assert_near(bodies[3].desc.motion.angular_velocity.y, 90 * degree, exactly);
    assert_near(palpa_shape_bounds(bodies[3].desc.shape).upper.y, 0.005, exactly);
    assert_near(palpa_shape_bounds(bodies[4].desc.shape).upper.y, 0.165, exactly);
    assert_int_equal(bodies[4].options.grabbable_by, 1U << PALPA_LEFT);
    // From the item's file, and its mesh.
    assert_near(bodies[5].desc.mass, 0.25, exactly);
    assert_near(bodies[5].options.grip.position.y, 0.03, exactly);
    assert_near(palpa_shape_bounds(bodies[5].desc.shape).upper.x, 0.06, exactly);
}

TEST(a_scene_and_its_item_keep_their_keys_and_units)
{
    scene read;
    palpa_error error;
    if (!scene_read(scene_sample, &read, &error))
        fail_msg("%s", error.message);
    check_bodies(&read);
    assert_near(read.gravity.y, -9, exactly);
    assert_near(read.player.scale, 1.25, exactly);
    assert_true(read.player.hands[PALPA_LEFT].strength == 120 &&
                read.player.hands[PALPA_RIGHT].strength == 90);
    assert_near(read.mechanisms[0].detents[1], 30 * degree, exactly);
    assert_near(read.gates[0].seconds, 2, exactly);
    assert_int_equal(read.scaffolds[0].desc.cells.y, 5);
    assert_int_equal(read.sockets[0].accepts[0], 6);
    assert_near(read.ropes[0].desc.length, 0.8, exactly);
    assert_near(read.ropes[0].desc.tip_radius, 0.002, exactly);
    assert_near(read.materials[0].desc.spacing, 0.003, exactly);
    assert_near(read.materials[0].substance.yield, 9000, exactly);
    assert_int_equal(read.stations[0].room, room_temple);
    assert_near(read.actions[0].value, 30 * degree, exactly);
    scene_free(&read);
}

TEST(metal_and_wood_keep_their_keys_and_units)
{
    scene read;
    palpa_error error;
    if (!scene_read(SAMPLE("crafts.json"), &read, &error))
        fail_msg("%s", error.message);
    assert_near(read.bodies[0].options.temperature, 1250, exactly);
    assert_near(read.bodies[0].options.heat_reach, 0.04, exactly);
    assert_near(read.materials[0].desc.temperature, 1100, exactly);
    assert_near(read.materials[0].substance.conductivity, 45, exactly);
    assert_near(read.materials[1].desc.grain.y, 1, exactly);
    assert_near(read.materials[1].substance.toughness, 400, exactly);
    scene_free(&read);
}

TEST(a_recording_keeps_its_columns_and_units)
{
    recording read;
    palpa_error error;
    assert_true(recording_read(hands_sample, &read, &error));
    const palpa_hand_sample *right = read.hands[PALPA_RIGHT].samples;
    const palpa_hand_sample *left = read.hands[PALPA_LEFT].samples;
    assert_true(read.hands[PALPA_RIGHT].count == 2 && read.hands[PALPA_LEFT].count == 2);
    assert_int_equal(right[0].tracked_joints,
                     1U << PALPA_JOINT_WRIST | 1U << PALPA_JOINT_MIDDLE_PROXIMAL);
    assert_near(right[0].pose.joints[PALPA_JOINT_MIDDLE_PROXIMAL].position.z, -0.09, exactly);
    assert_near(right[0].pose.radii[PALPA_JOINT_WRIST], 0.02, exactly);
    assert_near(right[1].time, 0.03333, exactly);
    assert_near(left[0].pose.joints[PALPA_JOINT_WRIST].rotation.y, 1, exactly);
    assert_int_equal(left[1].tracked_joints, 0);
    recording_free(&read);
}

TEST(players_keep_their_keys_and_their_column)
{
    scene read;
    palpa_error error;
    if (!scene_read(SAMPLE("players.json"), &read, &error))
        fail_msg("%s", error.message);
    assert_string_equal(read.player.name, "host");
    const scene_player *guest = scene_player_at(&read, 1);
    assert_string_equal(guest->name, "guest");
    assert_true(guest->scale == 2 && guest->path.count == 1 &&
                guest->hands[PALPA_LEFT].strength == 40);
    assert_true(read.bodies[0].holder == 1 && read.bodies[0].held_by == 1U << PALPA_LEFT);
    assert_true(read.ropes[0].grabbable_by == 1U << PALPA_RIGHT && !read.materials[0].grabbable_by);
    assert_int_equal(read.actions[0].player, 1);
    scene_free(&read);

    recording hands;
    assert_true(recording_read(SAMPLE("players.csv"), &hands, &error));
    assert_true(hands.player_count == 2 && hands.hands[PALPA_LEFT].count == 1);
    assert_string_equal(hands.players[0].name, "guest");
    assert_int_equal(hands.players[0].hands[PALPA_LEFT].count, 2);
    recording_free(&hands);
}

TEST(a_list_of_times_and_a_rig_map_keep_their_meaning)
{
    time_list times = {0};
    palpa_error error;
    assert_true(times_file_read(SAMPLE("times.txt"), &times, &error));
    assert_true(times.count == 3 && times.seconds[1] == 0.025);
    free(times.seconds);

    rig_map map = {0};
    assert_true(rig_map_read_user(&map, SAMPLE("rig-map.json"), &error));
    assert_string_equal(map.names[PALPA_RIGHT][PALPA_JOINT_INDEX_PROXIMAL], "Yubi1_R");
    assert_null(map.names[PALPA_LEFT][PALPA_JOINT_WRIST]);
    rig_map_free(&map);
}

static bool has_all_of(json_t *written, json_t *sample);

static bool has_one_like(json_t *list, json_t *sample)
{
    for (size_t index = 0; index < json_array_size(list); index++)
        if (has_all_of(json_array_get(list, index), sample))
            return true;
    return false;
}

// Numbers depend on the engine, so any will do for another. Keys and items may be added.
static bool has_all_of(json_t *written, json_t *sample)
{
    bool has_all = written && json_typeof(written) == json_typeof(sample);
    if (json_is_number(sample))
        return json_is_number(written);
    if (json_is_array(sample)) {
        for (size_t index = 0; index < json_array_size(sample); index++)
            has_all = has_all && has_one_like(written, json_array_get(sample, index));
        return has_all && json_array_size(written) >= json_array_size(sample);
    }
    if (!json_is_object(sample))
        return json_equal(written, sample);
    for (void *at = json_object_iter(sample); at; at = json_object_iter_next(sample, at))
        has_all = has_all && has_all_of(json_object_get(written, json_object_iter_key(at)),
                                        json_object_iter_value(at));
    return has_all;
}

static void assert_lines_have_all_of(const char *written_path, const char *sample_path)
{
    char *texts[2] = {scratch_read(written_path, NULL), scratch_read(sample_path, NULL)};
    char *written = texts[0];
    for (char *sample = texts[1]; *sample;) {
        assert_non_null(written);
        json_t *got = json_loads(strsep(&written, "\n"), 0, NULL);
        json_t *wanted = json_loads(strsep(&sample, "\n"), 0, NULL);
        assert_true(json_object_size(wanted) > 0);
        for (void *at = json_object_iter(wanted); at; at = json_object_iter_next(wanted, at))
            if (!has_all_of(json_object_get(got, json_object_iter_key(at)),
                            json_object_iter_value(at)))
                fail_msg("%s lacks some of \"%s\"", written_path, json_object_iter_key(at));
        json_decref(got);
        json_decref(wanted);
    }
    free(texts[0]);
    free(texts[1]);
}

TEST(traces_and_stats_keep_every_key_and_word)
{
    expect_run(PALPA("run", scene_sample, "--hands", hands_sample, "--seconds=0.05",
                     "--trace=trace.jsonl", "--stats=stats.json"),
               0, "");
    assert_lines_have_all_of("trace.jsonl", SAMPLE("trace.jsonl"));
    assert_lines_have_all_of("stats.json", SAMPLE("stats.json"));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scene_and_its_item_keep_their_keys_and_units),
        cmocka_unit_test(metal_and_wood_keep_their_keys_and_units),
        cmocka_unit_test(a_recording_keeps_its_columns_and_units),
        cmocka_unit_test(players_keep_their_keys_and_their_column),
        cmocka_unit_test(a_list_of_times_and_a_rig_map_keep_their_meaning),
        cmocka_unit_test(traces_and_stats_keep_every_key_and_word),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
