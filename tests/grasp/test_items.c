#include "app/process.h"
#include "io/scene/scene_file.h"

#include <sys/stat.h>

static void assert_refused(const char *item, const char *cause)
{
    scratch_write("item.json", item);
    scene read;
    palpa_error error;
    assert_false(
        scene_parse(JSON({"version" : 1, "bodies" : [ {"name" : "it", "item" : "item.json"} ]}),
                    "scene.json", &read, &error));
    assert_contains(error.message, cause);
}

// clang-format off
TEST(a_body_takes_the_keys_that_it_lacks_from_its_item)
{
    assert_int_equal(mkdir("kit", 0700), 0);
    scratch_write("kit/wedge.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 1\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    scratch_write("kit/wedge.json", JSON({"shape": {"mesh": "wedge.obj"}, "mass": 2, "friction": 0.1,
        "grips": [{"sphere": 0.25, "position": [0, 1, 0]}]}));
    scratch_write("scene.json", JSON({"version": 1, "hands": {"left": {"wrap": false}}, "bodies": [
        {"name": "plain", "item": "kit/wedge.json"},
        {"name": "heavy", "item": "kit/wedge.json", "mass": 9, "wrap": false}]}));
    scene read;
    palpa_error error;
    if (!scene_read("scene.json", &read, &error))
        fail_msg("%s", error.message);
    assert_near(palpa_shape_volume(read.bodies[0].desc.shape), 1.0 / 6, 1e-5);
    assert_near(palpa_shape_bounds(read.bodies[0].options.wrap_shape).upper.y, 1.25, 1e-5);
    assert_near(read.bodies[0].desc.mass, 2, 0);
    assert_near(read.bodies[1].desc.mass, 9, 0);
    assert_near(read.bodies[1].desc.friction, 0.1, 1e-6);
    assert_true(!read.bodies[0].options.unwrapped && read.bodies[1].options.unwrapped);
    assert_true(!read.player.hands[PALPA_LEFT].wraps && read.player.hands[PALPA_RIGHT].wraps);
    scene_free(&read);
    assert_int_equal(remove("kit/wedge.obj") | remove("kit/wedge.json") | remove("kit"), 0);
}

TEST(a_mistake_in_an_item_names_the_items_file)
{
    assert_refused(JSON({"shape": {"sphere": 1}, "mass": -1}), "item.json: mass: expected a positive");
    assert_refused(JSON({"shape": {"sphere": 1}, "mas": 1}), "item.json: unknown key \"mas\"");
    assert_refused(JSON({"shape": {"sphere": 1}, "grips": []}), "item.json: grips");
    assert_refused(JSON({"item": "item.json"}), "cannot name another item");
    assert_refused(JSON({"mass": 1}), "missing key \"shape\"");
    assert_refused("{", "item.json:1:");
    assert_refused("[]", "item.json: expected an object");
}
// clang-format on

TEST(the_items_that_come_with_palpa_can_be_held)
{
    const char *names[] = {"pencil", "mug", "ball", "book", "staff"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        char text[1024];
        (void)snprintf(text, sizeof text,
                       "{\"version\": 1, \"bodies\": [{\"name\": \"it\", \"held_by\": \"right\", "
                       "\"item\": \"%s/items/%s.json\"}]}",
                       SCENE_FOLDER, names[i]);
        scratch_write("scene.json", text);
        const char *fist = SCENE_FOLDER "/hands/fist.csv";
        expect_run(PALPA("run", "scene.json", "--hands", fist, "--seconds", "0.02", "--trace", "-"),
                   0, "\"grab\"");
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_takes_the_keys_that_it_lacks_from_its_item),
        cmocka_unit_test(a_mistake_in_an_item_names_the_items_file),
        cmocka_unit_test(the_items_that_come_with_palpa_can_be_held),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
