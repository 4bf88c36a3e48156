// The studio's tools under a pointer, its menu, and its tours.
#include "material/measures.h"
#include "workshop/desktop/mouse_hand.h"
#include "workshop/menu/menu.h"
#include "workshop/stage_fixture.h"
#include "workshop/studio/studio_keys.h"
#include "workshop/studio/studio_tools.h"
#include "workshop/tour/itinerary.h"

#include <stdlib.h>
#include <string.h>

static const vec3 stand = {2, 0.8F, 0.03F};
// The lump is a dome of this radius, twice as tall.
static const float lump_radius = 0.043F;
static const vec3 eye = {0, 0.04F, 0.6F};

typedef struct bench {
    theatre theatre;
    studio *studio;
    const palpa_material *clay;
} bench;

static void wait_for(bench *bench, double seconds)
{
    theatre_run_until(&bench->theatre, bench->theatre.now->time + seconds);
}

static void open_bench(bench *bench)
{
    char *text = scratch_read(SCENE_FOLDER "/studio.json", NULL);
    theatre_open(&bench->theatre, text);
    free(text);
    bench->studio = stage_studio(bench->theatre.stage);
    bench->clay = bench->theatre.now->material;
    wait_for(bench, 0.1);
}

// At a place in the upright plane through the turntable's middle.
static void point(bench *bench, float x, float y, bool is_down, float notches)
{
    studio_point(bench->studio,
                 &(pointer_wish){.camera = pose_make(vec3_add(stand, eye), quat_identity),
                                 .ray = vec3_direction(vec3_sub(vec3_make(x, y, 0), eye), eye),
                                 .is_down = is_down,
                                 .notches = notches});
}

static void settle(bench *bench)
{
    do
        wait_for(bench, 0.05);
    while (studio_pointer_is_busy(&bench->studio->pointer) || bench->studio->work->is_in_stroke);
}

static void command(bench *bench, studio_command command)
{
    studio_do(bench->studio, command, PALPA_SIDE_COUNT);
    settle(bench);
}

// All in one frame, as on a very slow machine.
static void stroke(bench *bench, studio_tool tool, float x, float y, float to_x, float to_y)
{
    command(bench, studio_take + tool);
    point(bench, x, y, true, 0);
    point(bench, to_x, to_y, true, 0);
    point(bench, to_x, to_y, false, 0);
    settle(bench);
}

// The vertex nearest to the eye's side, at a place in that same plane.
static palpa_vertex front_at(const bench *bench, float x, float y)
{
    palpa_vertex front = {.position.z = -INFINITY};
    for (uint32_t index = 0; index < palpa_material_piece_count(bench->clay); index++) {
        palpa_piece_state piece;
        assert_ok(palpa_material_get_piece(bench->clay, index, &piece, sizeof piece, NULL));
        for (uint32_t vertex = 0; vertex < piece.vertex_count; vertex++) {
            palpa_vertex each = piece.vertices[vertex];
            each.position = vec3_sub(pose_apply(piece.motion.pose, each.position), stand);
            if (hypotf(each.position.x - x, each.position.y - y) < 0.002F &&
                each.position.z > front.position.z)
                front = each;
        }
    }
    return front;
}

static float dent_millimetres(const bench *bench)
{
    return 1000 * (lump_radius - front_at(bench, 0, 0.04F).position.z);
}

static float height_at(const bench *bench, float x, float z)
{
    return measure_height(bench->clay, stand.x + x, stand.z + z) - stand.y;
}

TEST(left_alone_the_lump_makes_no_stroke)
{
    bench bench;
    open_bench(&bench);
    assert_within(bench.theatre.now->materials[0].particle_count, 26000, 28000);
    wait_for(&bench, 3);
    command(&bench, studio_undo);
    assert_string_equal(bench.studio->work->notice, "Nothing to undo here");
    assert_int_equal(bench.studio->work->revision, 0);
    theatre_close(&bench.theatre);
}

TEST(a_click_with_each_solid_tool_dents_it_and_is_one_stroke)
{
    bench bench;
    open_bench(&bench);
    for (studio_tool tool = tool_ball; tool <= tool_roller; tool++) {
        stroke(&bench, tool, 0, 0.04F, 0, 0.04F);
        float dent = dent_millimetres(&bench);
        assert_within(dent, 4, 12);
        command(&bench, studio_undo);
        assert_near(dent_millimetres(&bench), 0, 1);
        wait_for(&bench, 0.5);
        command(&bench, studio_redo);
        assert_near(dent_millimetres(&bench), dent, 0.1);
        command(&bench, studio_undo);
    }
    theatre_close(&bench.theatre);
}

TEST(the_wheel_sizes_the_tool_or_in_a_drag_sinks_it)
{
    bench bench;
    open_bench(&bench);
    command(&bench, studio_take + tool_ball);
    point(&bench, 0, 0.04F, true, 0);
    point(&bench, 0, 0.04F, true, 4);
    point(&bench, 0, 0.04F, false, 3);
    settle(&bench);
    assert_within(dent_millimetres(&bench), 16, 24);
    assert_near(bench.studio->radius / studio_usual_radius, 1.4, 0.01);
    theatre_close(&bench.theatre);
}

TEST(a_drag_pulls_out_the_surface_on_both_sides_of_the_mirror_and_keeps_the_volume)
{
    bench bench;
    open_bench(&bench);
    double volume = measure_volume(bench.clay);
    command(&bench, studio_toggle_mirror);
    stroke(&bench, tool_drag, 0.04F, 0.04F, 0.065F, 0.04F);
    palpa_bounds bounds = measure_bounds(bench.clay);
    assert_at_least(1000 * (bounds.upper.x - stand.x), 55);
    assert_at_least(1000 * (stand.x - bounds.lower.x), 55);
    assert_near(percent_change(measure_volume(bench.clay), volume), 0, 1);
    assert_closed_and_manifold(bench.clay);
    theatre_close(&bench.theatre);
}

TEST(a_large_knife_drawn_across_takes_the_top_off)
{
    bench bench;
    open_bench(&bench);
    command(&bench, studio_larger);
    for (int turn = 0; turn < 6; turn++)
        command(&bench, studio_roll_left);
    stroke(&bench, tool_knife, -0.07F, 0.07F, 0.07F, 0.07F);
    assert_at_least(palpa_material_piece_count(bench.clay), 2);
    theatre_close(&bench.theatre);
}

TEST(clay_is_added_in_a_colour_painted_and_removed)
{
    bench bench;
    open_bench(&bench);
    double volume = measure_volume(bench.clay);
    command(&bench, studio_next_color);
    command(&bench, studio_next_color);
    stroke(&bench, tool_coil, 0.035F, 0.04F, 0.1F, 0.06F);
    assert_int_equal(palpa_material_piece_count(bench.clay), 1);
    assert_at_least(measure_bounds(bench.clay).upper.x - stand.x, 0.095);
    assert_int_equal(front_at(&bench, 0.078F, 0.054F).color.blue, studio_color(bench.studio).blue);
    stroke(&bench, tool_lump, 0, 0.04F, 0, 0.04F);
    assert_near(dent_millimetres(&bench), -12, 2);
    assert_at_least(percent_change(measure_volume(bench.clay), volume), 3);
    assert_at_most(front_at(&bench, -0.02F, 0.015F).color.blue, 100);
    stroke(&bench, tool_brush, -0.03F, 0.015F, 0, 0.015F);
    assert_at_least(front_at(&bench, -0.02F, 0.015F).color.blue, 150);
    stroke(&bench, tool_remove, 0, 0.04F, 0, 0.04F);
    assert_near(dent_millimetres(&bench), 0, 3);
    theatre_close(&bench.theatre);
}

TEST(what_is_frozen_takes_no_dent_until_it_is_thawed_and_the_smoother_eases_a_dent)
{
    bench bench;
    open_bench(&bench);
    point(&bench, 0, 0, false, 8);
    stroke(&bench, tool_freeze, 0, 0.04F, 0, 0.04F);
    point(&bench, 0, 0, false, -8);
    stroke(&bench, tool_ball, 0, 0.04F, 0, 0.04F);
    assert_near(dent_millimetres(&bench), 0, 1);
    point(&bench, 0, 0, false, 10);
    stroke(&bench, tool_thaw, 0, 0.04F, 0, 0.04F);
    point(&bench, 0, 0, false, -14);
    stroke(&bench, tool_ball, 0, 0.04F, 0, 0.04F);
    float dent = dent_millimetres(&bench);
    assert_at_least(dent, 2.5);
    command(&bench, studio_take + tool_smoother);
    point(&bench, 0, 0.04F, false, 8);
    point(&bench, 0, 0.04F, true, 0);
    wait_for(&bench, 0.5);
    assert_at_most(dent_millimetres(&bench), 0.7 * dent);
    theatre_close(&bench.theatre);
}

TEST(the_work_turns_with_the_turntable_and_undo_leaves_it_turned)
{
    bench bench;
    open_bench(&bench);
    stroke(&bench, tool_coil, 0.035F, 0.04F, 0.1F, 0.04F);
    stroke(&bench, tool_lump, 0, 0.07F, 0, 0.07F);
    for (int turn = 0; turn < 3; turn++)
        studio_do(bench.studio, studio_turn_left, PALPA_SIDE_COUNT);
    wait_for(&bench, 1);
    assert_at_least(measure_bounds(bench.clay).upper.z - stand.z, 0.095);
    command(&bench, studio_undo);
    assert_string_equal(bench.studio->work->notice, "Undone");
    assert_at_least(measure_bounds(bench.clay).upper.z - stand.z, 0.095);
    assert_near(1000 * (measure_bounds(bench.clay).lower.z - stand.z), -43, 1.5);
    theatre_close(&bench.theatre);
}

TEST(zoomed_work_stays_on_the_turntable_and_a_reset_can_be_undone)
{
    bench bench;
    open_bench(&bench);
    command(&bench, studio_zoom_in);
    command(&bench, studio_new_lump);
    wait_for(&bench, 0.5);
    assert_int_equal(palpa_material_piece_count(bench.clay), 2);
    assert_near(height_at(&bench, 0, 0), 3 * lump_radius, 0.002);
    palpa_error error;
    assert_true(stage_reset(bench.theatre.stage, bench.theatre.scene.stations, &error));
    settle(&bench);
    assert_int_equal(palpa_material_piece_count(bench.clay), 1);
    assert_near(height_at(&bench, 0, 0), 2 * lump_radius, 0.002);
    command(&bench, studio_undo);
    assert_near(height_at(&bench, 0, 0), 3 * lump_radius, 0.002);
    theatre_close(&bench.theatre);
}

TEST(an_offcut_on_the_bench_stays_there_when_the_work_is_zoomed)
{
    bench bench;
    open_bench(&bench);
    palpa_material *clay = bench.studio->material;
    palpa_piece_state piece;
    assert_true(studio_work(bench.studio, &piece));
    assert_ok(palpa_material_remove_lump(clay, piece.lump, NULL));
    palpa_shape_part parts[] = {
        {make_box(0.04F, 0.04F, 0.04F), pose_identity},
        {make_box(0.02F, 0.02F, 0.02F), pose_make(vec3_make(0.2F, 0, 0), quat_identity)}};
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    palpa_shape *shape = make_compound(parts, 2);
    desc.shape = shape;
    desc.motion.pose.position = vec3_add_scaled(stand, vec3_unit_y, 0.02F);
    assert_ok(palpa_material_add_lump(clay, &desc, NULL, NULL));
    palpa_shape_release(shape);
    wait_for(&bench, 1);
    assert_ok(palpa_material_get_piece(clay, 1, &piece, sizeof piece, NULL));
    vec3 before = piece.centre_of_mass;
    assert_at_most(before.y, stand.y - 0.01);

    command(&bench, studio_zoom_in);
    command(&bench, studio_zoom_in);
    wait_for(&bench, 0.5);
    assert_ok(palpa_material_get_piece(clay, 1, &piece, sizeof piece, NULL));
    assert_near(piece.zoom, 2.25, 0.01);
    assert_near(piece.centre_of_mass.x, before.x, 0.005);
    assert_near(piece.centre_of_mass.y - before.y, 1.25 * 0.01, 0.003);
    theatre_close(&bench.theatre);
}

TEST(the_mouse_hand_passes_over_the_clay_without_touching_it)
{
    bench bench;
    open_bench(&bench);
    command(&bench, studio_zoom_in);
    uint64_t revision = bench.studio->work->revision;
    mouse_hand *hand = mouse_hand_create(PALPA_RIGHT);
    vec3 from = bench.theatre.scene.camera.position;
    for (int step = -90; step < 90; step++) {
        vec3 toward = vec3_sub(vec3_add_scaled(stand, vec3_unit_x, (float)step / 300), from);
        mouse_hand_wish(
            hand,
            &(mouse_wish){.eye = from, .ray = vec3_direction(toward, toward), .focus = 0.45F});
        palpa_hand_sample sample;
        if (mouse_hand_step(hand, bench.theatre.now, stage_next_time(bench.theatre.stage), &sample))
            assert_ok(palpa_world_set_hand(stage_world(bench.theatre.stage), PALPA_RIGHT, &sample));
        theatre_step(&bench.theatre);
    }
    assert_at_least(bench.theatre.now->hands[PALPA_RIGHT].pose.joints[PALPA_JOINT_PALM].position.x,
                    stand.x + 0.15);
    settle(&bench);
    assert_int_equal(bench.studio->work->revision, revision);
    mouse_hand_destroy(hand);
    theatre_close(&bench.theatre);
}

static void choose(bench *bench, local_player *local_player, const char *label)
{
    const menu_entry *offered[most_menu_entries];
    size_t count = menu_entries(local_player, offered);
    size_t index = 0;
    while (index < count && strcmp(offered[index]->label, label) != 0)
        index++;
    assert_true(index < count && count <= 16);
    palpa_error error;
    assert_true(
        offered[index]->choose(&(menu_choice){local_player, PALPA_RIGHT, &error, offered[index]}));
    const puppet hand = {pose_make(vec3_make(0.3F, 1.1F, -0.3F), quat_identity),
                         puppet_fingers_for(gesture_point)};
    for (int step = 0; step < 20; step++) {
        palpa_hand_sample sample =
            puppet_sample(&hand, PALPA_RIGHT, stage_next_time(local_player->stage));
        assert_ok(palpa_world_set_hand(stage_world(local_player->stage), PALPA_RIGHT, &sample));
        theatre_step(&bench->theatre);
    }
}

TEST(the_menu_hands_out_each_tool_and_resizes_one_in_the_hand)
{
    bench bench;
    open_bench(&bench);
    local_player local_player = {.stage = bench.theatre.stage,
                                 .station = bench.theatre.scene.stations};
    choose(&bench, &local_player, "Tools...");
    for (studio_tool tool = tool_drag; tool-- > 0;) {
        choose(&bench, &local_player, studio_tool_name(tool));
        assert_int_equal(
            bench.theatre.now->hands[PALPA_RIGHT].held.value,
            stage_body(local_player.stage, bench.theatre.scene.studio.tools[tool]).value);
    }
    choose(&bench, &local_player, "Larger");
    const snapshot_body *ball = theatre_body(&bench.theatre, "ball tool");
    assert_int_equal(ball->state.held_by, 1U << PALPA_RIGHT);
    assert_near(palpa_shape_bounds(ball->shape).upper.x, 0.015, 1e-4);
    choose(&bench, &local_player, "Bare hand");
    assert_at_most(theatre_position(&bench.theatre, "ball tool").y, 0.77);
    choose(&bench, &local_player, "Back");
    choose(&bench, &local_player, "Clay...");
    choose(&bench, &local_player, "New coil");
    assert_int_equal(palpa_material_piece_count(bench.clay), 2);
    theatre_close(&bench.theatre);
}

TEST(on_the_spinning_wheel_a_still_tool_cuts_a_groove_all_round)
{
    bench bench;
    open_bench(&bench);
    studio_do(bench.studio, studio_command_of_key(' ', false, false), PALPA_SIDE_COUNT);
    command(&bench, studio_take + tool_ball);
    wait_for(&bench, 0.6);
    point(&bench, 0, 0.03F, true, 0);
    wait_for(&bench, 4.8);
    point(&bench, 0, 0.03F, false, 0);
    command(&bench, studio_toggle_wheel);
    wait_for(&bench, 0.5);
    for (int look = 0; look < 4; look++) {
        assert_within(1000 * (lump_radius - front_at(&bench, 0, 0.03F).position.z), 2, 9);
        for (int turn = 0; turn < 3; turn++)
            studio_do(bench.studio, studio_turn_left, PALPA_SIDE_COUNT);
        wait_for(&bench, 0.7);
    }
    command(&bench, studio_undo);
    assert_near(1000 * (lump_radius - front_at(&bench, 0, 0.03F).position.z), 0, 1);
    theatre_close(&bench.theatre);
}

static void check_pot(const bench *bench)
{
    assert_within(1000 * height_at(bench, 0, 0), 4, 25);
    for (int ray = 0; ray < 12; ray++) {
        float angle = (float)ray * half_turn_radians / 6;
        float rim = 0;
        for (int millimetres = 30; millimetres < 70; millimetres += 2)
            rim = float_max(rim, height_at(bench, cosf(angle) * (float)millimetres / 1000,
                                           sinf(angle) * (float)millimetres / 1000));
        assert_at_least(1000 * rim, 55);
        assert_at_most(1000 * height_at(bench, 0.02F * cosf(angle), 0.02F * sinf(angle)), 30);
    }
}

// Each arm and leg stands clear of the body, with air between them.
static void check_bear(const bench *bench)
{
    assert_at_least(1000 * height_at(bench, 0, 0), 120);
    for (int side = -1; side <= 1; side += 2) {
        assert_true(isfinite(front_at(bench, (float)side * 0.075F, 0.075F).position.z));
        assert_false(isfinite(front_at(bench, (float)side * 0.07F, 0.045F).position.z));
        assert_at_least(front_at(bench, (float)side * 0.05F, 0.02F).position.z, 0.07);
    }
    assert_at_most(front_at(bench, 0, 0.015F).position.z, 0.05);
}

TEST(the_tour_makes_a_hollow_pot_and_a_bear_with_four_limbs)
{
    bench bench;
    open_bench(&bench);
    itinerary tour;
    palpa_error error;
    assert_true(itinerary_start(&tour, studio_visits, bench.theatre.stage, &error));
    int checked = 0;
    while (!itinerary_is_over(&tour)) {
        assert_true(itinerary_move_hands(&tour, &error));
        theatre_step(&bench.theatre);
        const tour_chapter *moment = itinerary_take_moment(&tour);
        bool is_pot = moment && strcmp(moment->name, "pot") == 0;
        if (!is_pot && !(moment && strcmp(moment->name, "bear") == 0))
            continue;
        (is_pot ? check_pot : check_bear)(&bench);
        // Fingers may knock a crumb off the pot's rim.
        palpa_piece_state work;
        assert_true(studio_work(bench.studio, &work));
        assert_at_least((double)work.particle_count /
                            bench.theatre.now->materials[0].particle_count,
                        is_pot ? 0.98 : 1);
        assert_closed_and_manifold(bench.clay);
        checked++;
    }
    assert_int_equal(checked, 2);
    itinerary_free(&tour);
    theatre_close(&bench.theatre);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(left_alone_the_lump_makes_no_stroke),
        cmocka_unit_test(a_click_with_each_solid_tool_dents_it_and_is_one_stroke),
        cmocka_unit_test(the_wheel_sizes_the_tool_or_in_a_drag_sinks_it),
        cmocka_unit_test(
            a_drag_pulls_out_the_surface_on_both_sides_of_the_mirror_and_keeps_the_volume),
        cmocka_unit_test(a_large_knife_drawn_across_takes_the_top_off),
        cmocka_unit_test(clay_is_added_in_a_colour_painted_and_removed),
        cmocka_unit_test(
            what_is_frozen_takes_no_dent_until_it_is_thawed_and_the_smoother_eases_a_dent),
        cmocka_unit_test(the_work_turns_with_the_turntable_and_undo_leaves_it_turned),
        cmocka_unit_test(zoomed_work_stays_on_the_turntable_and_a_reset_can_be_undone),
        cmocka_unit_test(an_offcut_on_the_bench_stays_there_when_the_work_is_zoomed),
        cmocka_unit_test(the_mouse_hand_passes_over_the_clay_without_touching_it),
        cmocka_unit_test(the_menu_hands_out_each_tool_and_resizes_one_in_the_hand),
        cmocka_unit_test(on_the_spinning_wheel_a_still_tool_cuts_a_groove_all_round),
        cmocka_unit_test(the_tour_makes_a_hollow_pot_and_a_bear_with_four_limbs),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
