#include "io/scene/scene_file.h"
#include "io/scratch.h"

#include <stdio.h>
#include <sys/stat.h>

static scene parse(const char *text)
{
    scene read;
    palpa_error error;
    if (!scene_parse(text, "scene.json", &read, &error))
        fail_msg("%s", error.message);
    return read;
}

static void expect_rejected(const char *text, const char *message)
{
    scene read;
    palpa_error error;
    assert_false(scene_parse(text, "scene.json", &read, &error));
    assert_contains(error.message, "scene.json:");
    assert_contains(error.message, message);
}

// clang-format off
TEST(what_is_left_out_takes_its_default)
{
    scene read = parse(JSON({"version": 1, "bodies": [
        {"name": "loose", "shape": {"sphere": 0.1}},
        {"name": "fixed", "shape": {"sphere": 0.1}, "type": "static"}]}));
    assert_near(read.gravity.y, -9.81, 1e-6);
    assert_false(read.has_camera);
    assert_int_equal(read.bodies[0].desc.type, PALPA_DYNAMIC);
    assert_near(read.bodies[0].desc.density, 500, 0);
    assert_near(read.bodies[0].desc.friction, 0.6, 1e-6);
    assert_int_equal(read.bodies[0].options.grabbable_by, PALPA_BOTH_HANDS);
    assert_int_equal(read.bodies[1].options.grabbable_by, 0);
    assert_near(read.player.scale, 1, 0);
    scene_free(&read);
}

TEST(values_arrive_in_the_units_of_the_library)
{
    scene read = parse(JSON({"version": 1,
        "bodies": [
            {"name": "bat", "shape": {"capsule": [0.02, 0.5]}, "rotation": [0, 2, 0, 0], "mass": 0.9,
             "angular_velocity": [0, 180, 0], "grabbable": "left", "held_by": "left",
             "breaks_at": 4, "grip": {"position": [0, -0.2, 0]}, "turns_freely": true,
             "handle": [[0, -0.25, 0], [0, 0.1, 0]], "color": "#ff0033", "finish": "wood"},
            {"name": "cart", "shape": {"box": [1, 1, 1]}, "rotation": [1, 0, 0, 0],
             "path": [{"time": 1, "position": [5, 0, 0]}, {"time": 2, "rotation": [0, 0, 0, 1]}]}],
        "hands": {"distance_grab": 2, "left": {"distance_grab": 0, "pass_distance": 0, "can_grab": false}},
        "actions": [{"time": 3, "do": "remove", "target": "cart"},
                    {"time": 1, "do": "release", "hand": "right"},
                    {"time": 1, "do": "teleport", "scale": 2}]}));
    const scene_body *bat = &read.bodies[0];
    assert_near(bat->desc.motion.pose.rotation.y, 1, 1e-6);
    assert_near(bat->desc.motion.angular_velocity.y, half_turn_radians, 1e-6);
    assert_int_equal(bat->options.grabbable_by, 1U << PALPA_LEFT);
    assert_int_equal(bat->held_by, 1U << PALPA_LEFT);
    assert_true(bat->options.has_grip && bat->options.turns_freely);
    assert_near(bat->options.grip.position.y, -0.2, 1e-6);
    assert_near(bat->options.handle_end.y, 0.1, 1e-6);
    assert_near(bat->look.color.z, 0.2, 1e-6);
    assert_int_equal(bat->look.finish, finish_wood);

    const scene_body *cart = &read.bodies[1];
    assert_int_equal(cart->desc.type, PALPA_KINEMATIC);
    assert_near(cart->desc.motion.pose.position.x, 5, 0);
    assert_near(cart->path.points[0].pose.rotation.x, 1, 0);
    assert_near(cart->path.points[1].pose.position.x, 5, 0);

    assert_near(read.player.hands[PALPA_RIGHT].distance_grab, 2, 0);
    assert_near(read.player.hands[PALPA_LEFT].distance_grab, 0, 0);
    assert_near(read.player.hands[PALPA_LEFT].pass_distance, 0, 0);
    assert_false(read.player.hands[PALPA_LEFT].can_grab);
    assert_int_equal(read.actions[0].kind, action_release);
    assert_int_equal(read.actions[1].kind, action_teleport);
    assert_int_equal(read.actions[2].body, 1);
    scene_free(&read);
}

TEST(every_kind_of_shape_has_its_volume_and_meshes_are_found_beside_the_scene)
{
    assert_int_equal(mkdir("set", 0777), 0);
    scratch_write("set/corner.obj",
                  "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    scratch_write("set/shapes.json.gz", JSON({"version": 1, "bodies": [
        {"name": "a", "shape": {"box": [1, 2, 3]}},
        {"name": "b", "shape": {"sphere": 1}},
        {"name": "c", "shape": {"cylinder": [1, 2]}},
        {"name": "d", "shape": {"capsule": [1, 2]}},
        {"name": "e", "shape": {"hull": [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 2]]}},
        {"name": "f", "shape": {"mesh": "corner.obj"}},
        {"name": "g", "shape": {"compound": [{"box": [1, 1, 1]},
                                             {"shape": {"box": [1, 1, 1]}, "position": [3, 0, 0]}]}}]}));
    const double volumes[] = {6, 4.18879, 6.28319, 10.472, 1.0 / 3, 1.0 / 6, 2};
    scene read;
    palpa_error error;
    assert_true(scene_read("set/shapes.json.gz", &read, &error));
    for (size_t index = 0; index < COUNT_OF(volumes); index++)
        assert_near(palpa_shape_volume(read.bodies[index].desc.shape), volumes[index], 1e-3);
    assert_near(palpa_shape_bounds(read.bodies[6].desc.shape).upper.x, 3.5, 1e-5);
    scene_free(&read);
}

TEST(a_fault_is_named_with_its_line_or_key)
{
    const char *cases[][2] = {
        {"{\"version\": 1,\n\"bodies\": [", "scene.json:2:11: not valid JSON"},
        {JSON({"version": 1, "version": 1}), "duplicate"},
        {"{\"version\": 1,}", "remove the comma before it"},
        {"{\"gravity\": [0,]}", "remove the comma before it"},
        {"// mine\n{}", "JSON has no comments"},
        {"{\"gravity\": [.5]}", "a number starts with a digit"},
        {"{\"room\": \"caf\xE9 \"}", "save the file as UTF-8"},
        {"{\"item\": \"items\\mug.json\"}", "write / between folders"},
        {JSON([1]), "expected an object, got [1"},
        {JSON({}), "missing key \"version\""},
        {JSON({"version": 2, "portals": []}), "version: expected 1"},
        {JSON({"version": 1, "Gravty": 0}), "unknown key \"Gravty\"; did you mean \"gravity\"?"},
        {JSON({"version": 1, "gravity": [0, 1]}), "gravity: expected [x, y, z]"},
        {JSON({"version": 1, "gravity": [0, 1e300, 0]}), "gravity[1]: expected a number within"},
        {JSON({"version": 1, "bodies": {}}), "bodies: expected an array"},
        {JSON({"version": 1, "bodies": [{"name": "a"}]}), "missing key \"shape\""},
        {JSON({"version": 1, "bodies": [{"name": "a", "shape": {"sphere": 1}},
                                        {"name": "a", "shape": {"sphere": 1}}]}), "no other body"},
        {JSON({"version": 1, "camera": {"position": [0, 0, 0]}}), "camera: expected a position apart"},
        {JSON({"version": 1, "player": {"scale": 0}}), "player.scale: expected a number from 0.01"},
        {JSON({"version": 1, "actions": [{"time": 1, "do": "teleprt"}]}), "did you mean \"teleport\"?"},
        {JSON({"version": 1, "actions": [{"time": 1, "do": "release"}]}), "missing key \"hand\""},
        {JSON({"version": 1, "bodies": [{"name": "brick", "shape": {"sphere": 1}}],
               "actions": [{"time": 1, "do": "remove", "target": "brik"}]}),
         "actions[0].target: no body is named \"brik\"; did you mean \"brick\"?"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++)
        expect_rejected(cases[index][0], cases[index][1]);
}

TEST(a_fault_in_a_body_names_the_body)
{
    const char *cases[][2] = {
        {JSON("shape": {"sphere": -1}), "shape.sphere: expected a positive number"},
        {JSON("shape": {"cube": 1}), "unknown key \"cube\""},
        {JSON("shape": {"sphere": 1, "box": [1, 1, 1]}), "shape: expected one of box"},
        {JSON("shape": {"cylinder": [0, 1]}), "shape.cylinder: "},
        {JSON("shape": {"hull": [[0, 0, 0], [1, 0, 0]]}), "shape.hull: "},
        {JSON("shape": {"mesh": "absent.obj"}), "shape.mesh: absent.obj: cannot open"},
        {JSON("shape": {"compound": [{"sphere": 1}, {}]}), "shape.compound[1]: expected one of"},
        {JSON("shape": {"sphere": 1}, "pos": [0, 0, 0]), "did you mean \"position\"?"},
        {JSON("shape": {"sphere": 1}, "mass": "1 kg"), "mass: expected a positive number"},
        {JSON("shape": {"sphere": 1}, "rotation": [0, 0, 0, 0]), "rotation: expected a quaternion"},
        {JSON("shape": {"sphere": 1}, "rotation": [0, 1, 0, 90]),
         "an axis and an angle; 90 degrees about [0, 1, 0] is [0, 0.7071, 0, 0.7071]"},
        {JSON("shape": {"sphere": 1}, "rotation": [1, 1, 0, -5]), "an axis and an angle"},
        {JSON("shape": {"sphere": 1}, "rotation": [0, 0, 1, 1.57]), "1.57 radians about [0, 0, 1]"},
        {JSON("shape": {"sphere": 1}, "rotation": [1, 0, 0, 0.785]), "is [0.3825, 0, 0, 0.924]"},
        {JSON("shape": {"sphere": 1}, "rotation": [90, 0, 1, 0]), "looks like angles"},
        {JSON("shape": {"sphere": 1}, "rotation": [30, 45, 0, 1]), "looks like angles"},
        {JSON("shape": {"sphere": 1}, "rotation": [0, 1.57, 0, 0]), "looks like angles"},
        {JSON("shape": {"sphere": 1}, "color": "red"), "color: expected \"#rrggbb\""},
        {JSON("shape": {"sphere": 1}, "type": "static", "path": []), "path: expected a kinematic"},
        {JSON("shape": {"sphere": 1}, "path": [{"time": 1}, {"time": 1}]), "path[1].time: expected"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        char text[256];
        (void)snprintf(text, sizeof text, JSON({"version": 1, "bodies": [{"name": "jug", %s}]}),
                       cases[index][0]);
        expect_rejected(text, "bodies[0 \"jug\"]");
        expect_rejected(text, cases[index][1]);
    }
}

TEST(a_quaternion_may_be_rounded_or_in_simple_ratios)
{
    const quat simple[] = {{0, 1, 0, 1}, {1, 1, 1, 1}, {0, 2, 0, 2}, {0.5F, 0, 0, 1}, {1, 2, 3, 4}};
    random_source random = {1};
    for (size_t trial = 0; trial < 2000; trial++) {
        quat turn = trial < COUNT_OF(simple) ? simple[trial] : random_rotation(&random);
        char text[200];
        int digits = 1 + (int)(trial % 3);
        (void)snprintf(text, sizeof text,
                       JSON({"version": 1, "player": {"rotation": [%.*f, %.*f, %.*f, %.*f]}}),
                       digits, turn.x, digits, turn.y, digits, turn.z, digits, turn.w);
        scene read;
        palpa_error error;
        if (!scene_parse(text, "scene", &read, &error))
            fail_msg("%s", error.message);
        assert_true(quat_angle_between(read.player.origin.rotation, quat_normalize(turn)) < 0.21F);
        scene_free(&read);
    }
}

TEST(a_fault_in_a_mechanism_or_a_scaffold_is_named)
{
    const char *cases[][2] = {
        {JSON("mechanisms": [{"name": "m", "kind": "lever", "body": "stik"}]), "\"stick\"?"},
        {JSON("mechanisms": [{"name": "m", "kind": "dial", "body": "stick", "limits": [9, 1]}]),
         "a lower limit below the upper"},
        {JSON("mechanisms": [{"name": "m", "kind": "lever", "body": "stick", "detents": [50]}]),
         "within the limits"},
        {JSON("scaffolds": [{"name": "g", "cells": [1, 2.5, 3]}]), "a whole number"},
        {JSON("scaffolds": [{"name": "g"}, {"name": "g"}]), "no other scaffold"},
        {JSON("sockets": [{"name": "s", "accepts": []}]), "at least one"},
        {JSON("actions": [{"time": 1, "do": "set", "target": "stick", "value": 1}]),
         "no mechanism is named"},
        {JSON("scaffolds": [{"name": "g"}], "actions": [{"time": 1, "do": "resize", "target": "g"}]),
         "cells"},
    };
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        char text[512];
        (void)snprintf(text, sizeof text,
                       JSON({"version": 1, "bodies": [{"name": "stick", "shape": {"sphere": 1}}], %s}),
                       cases[index][0]);
        expect_rejected(text, cases[index][1]);
    }
}
// clang-format on

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_is_left_out_takes_its_default),
        cmocka_unit_test(values_arrive_in_the_units_of_the_library),
        cmocka_unit_test(every_kind_of_shape_has_its_volume_and_meshes_are_found_beside_the_scene),
        cmocka_unit_test(a_fault_is_named_with_its_line_or_key),
        cmocka_unit_test(a_fault_in_a_body_names_the_body),
        cmocka_unit_test(a_quaternion_may_be_rounded_or_in_simple_ratios),
        cmocka_unit_test(a_fault_in_a_mechanism_or_a_scaffold_is_named),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
