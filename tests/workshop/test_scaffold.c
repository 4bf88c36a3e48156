// A scaffold on a stage: by scripted hands, by the mouse, and by a scene's own actions.
#include "io/file/text_file.h"
#include "workshop/desktop/mouse_hand.h"
#include "workshop/stage_fixture.h"
#include "workshop/tour/itinerary.h"

#include <stdlib.h>

static const palpa_scaffold_state *grid_of(const theatre *theatre)
{
    return &theatre->now->scaffolds[0].state;
}

static palpa_block_status status_of(const theatre *theatre, const char *name)
{
    return theatre_body(theatre, name)->block.status;
}

static void open_scaffold_scene(theatre *theatre)
{
    char *text;
    palpa_error error;
    assert_true(text_file_read(SCENE_FOLDER "/scaffold.json", &text, &error));
    theatre_open(theatre, text);
    free(text);
}

static void assert_on_the_slope(const theatre *theatre)
{
    vec3 up = quat_rotate(grid_of(theatre)->pose.rotation, vec3_unit_y);
    assert_true(grid_of(theatre)->active);
    assert_near(degrees_from_radians(acosf(up.y)), 15, 0.05);
    assert_near(vec3_dot(vec3_sub(grid_of(theatre)->pose.position, vec3_make(0, 0.75F, 0.11F)), up),
                0, 0.0005);
}

// By where the block really is.
static void assert_in_cell(const theatre *theatre, const char *name, vec3 cell)
{
    vec3 local = pose_unapply(grid_of(theatre)->pose, theatre_position(theatre, name));
    vec3 centre = vec3_scale(vec3_add(cell, vec3_make(0.5F, 0.5F, 0.5F)), grid_of(theatre)->unit);
    assert_int_equal(status_of(theatre, name), PALPA_BLOCK_SNAPPED);
    assert_at_most(vec3_distance(local, centre), 0.0005);
}

static void step_tour(itinerary *tour, theatre *theatre)
{
    assert_true(theatre->now->time < tour->tour.seconds);
    palpa_error error;
    assert_true(itinerary_move_hands(tour, &error));
    theatre_step(theatre);
}

static void play_until(itinerary *tour, theatre *theatre, double time)
{
    while (theatre->now->time < time)
        step_tour(tour, theatre);
}

TEST(scripted_hands_use_all_of_a_scaffold_by_motion_alone)
{
    theatre theatre;
    open_scaffold_scene(&theatre);
    itinerary tour;
    palpa_error error;
    assert_true(itinerary_start(&tour, scaffold_visits, theatre.stage, &error));
    assert_true(grid_of(&theatre)->hidden);
    play_until(&tour, &theatre, tour.tour.chapters[0].best_moment);
    assert_true(grid_of(&theatre)->has_surface);
    play_until(&tour, &theatre, tour.tour.chapters[1].best_moment);
    assert_on_the_slope(&theatre);
    assert_int_equal(grid_of(&theatre)->cells.x, 5);
    play_until(&tour, &theatre, tour.tour.chapters[3].best_moment);
    assert_int_equal(status_of(&theatre, "cube"), PALPA_BLOCK_REFUSED);
    while (grid_of(&theatre)->cells.x > 3)
        step_tour(&tour, &theatre);
    assert_int_equal(status_of(&theatre, "wedge"), PALPA_BLOCK_LOOSE);
    while (grid_of(&theatre)->cells.x < 5)
        step_tour(&tour, &theatre);
    play_until(&tour, &theatre, theatre.now->time + 1);
    assert_in_cell(&theatre, "bar", vec3_make(0, 0, 1));
    assert_in_cell(&theatre, "ell", vec3_make(2, 1, 0));
    assert_in_cell(&theatre, "wedge", vec3_make(4, 2, 2));
    assert_int_equal(status_of(&theatre, "cube"), PALPA_BLOCK_LOOSE);
    play_until(&tour, &theatre, tour.tour.seconds - 0.05);
    assert_false(grid_of(&theatre)->active);
    assert_memory_equal(&grid_of(&theatre)->cells, (&(palpa_cell){5, 3, 3}), sizeof(palpa_cell));
    assert_int_equal(theatre.event_counts[PALPA_EVENT_SNAP], 4);
    assert_int_equal(theatre.event_counts[PALPA_EVENT_UNSNAP], 4);
    itinerary_free(&tour);
    theatre_close(&theatre);
}

typedef struct desk {
    theatre theatre;
    mouse_hand *hands[PALPA_SIDE_COUNT];
    mouse_wish wishes[PALPA_SIDE_COUNT];
} desk;

static void use_mouse(desk *desk, palpa_side side, vec3 at, puppet_gesture gesture, double seconds)
{
    theatre *theatre = &desk->theatre;
    mouse_wish *wish = &desk->wishes[side];
    wish->eye = theatre->scene.camera.position;
    wish->focus = 0.7F;
    wish->ray = vec3_direction(vec3_sub(at, wish->eye), vec3_unit_z);
    wish->gesture = gesture;
    mouse_hand_wish(desk->hands[side], wish);
    for (double end = theatre->now->time + seconds; theatre->now->time < end;) {
        for (palpa_side each = 0; each < PALPA_SIDE_COUNT; each++) {
            palpa_hand_sample sample;
            if (mouse_hand_step(desk->hands[each], theatre->now, stage_next_time(theatre->stage),
                                &sample))
                assert_ok(palpa_world_set_hand(stage_world(theatre->stage), each, &sample));
        }
        theatre_step(theatre);
    }
}

static void drag(desk *desk, vec3 from, vec3 to)
{
    use_mouse(desk, PALPA_RIGHT, from, gesture_ready, 0.7);
    use_mouse(desk, PALPA_RIGHT, from, gesture_pinch, 1.5);
    assert_true(desk->theatre.now->hands[PALPA_RIGHT].held.value);
    use_mouse(desk, PALPA_RIGHT, to, gesture_pinch, 1.2);
    use_mouse(desk, PALPA_RIGHT, to, gesture_ready, 1.8);
}

static void drag_part(desk *desk, palpa_scaffold_part_name part, vec3 by_cells)
{
    const palpa_scaffold_state *grid = grid_of(&desk->theatre);
    vec3 from = grid->parts[part].shown_pose.position;
    drag(desk, from, vec3_add_scaled(from, quat_rotate(grid->pose.rotation, by_cells), grid->unit));
}

TEST(the_mouse_can_do_the_same)
{
    desk desk = {.hands = {mouse_hand_create(PALPA_LEFT), mouse_hand_create(PALPA_RIGHT)}};
    theatre *theatre = &desk.theatre;
    open_scaffold_scene(theatre);
    const vec3 aside = {-0.33F, 0.75F, 0.12F};
    mouse_wish_flip(&desk.wishes[PALPA_LEFT], PALPA_LEFT);
    use_mouse(&desk, PALPA_LEFT, aside, gesture_ready, 1);
    assert_false(grid_of(theatre)->hidden);
    desk.wishes[PALPA_LEFT].parked = true;
    use_mouse(&desk, PALPA_LEFT, aside, gesture_ready, 0.2);
    drag(&desk, grid_of(theatre)->parts[PALPA_SCAFFOLD_HANDLE_WHITE].shown_pose.position,
         vec3_make(-0.04F, 0.785F, -0.02F));
    assert_on_the_slope(theatre);

    drag_part(&desk, PALPA_SCAFFOLD_HANDLE_X, vec3_make(1, 0, 0));
    drag_part(&desk, PALPA_SCAFFOLD_HANDLE_Y, vec3_make(0, -1, 0));
    assert_memory_equal(&grid_of(theatre)->cells, (&(palpa_cell){4, 2, 3}), sizeof(palpa_cell));
    vec3 floor = pose_apply(grid_of(theatre)->pose, vec3_make(0.14F, 0, 0.06F));
    drag(&desk, theatre_position(theatre, "cube"), floor);
    assert_in_cell(theatre, "cube", vec3_make(3, 0, 1));
    drag_part(&desk, PALPA_SCAFFOLD_HANDLE_X, vec3_make(-1, 0, 0));
    assert_int_equal(status_of(theatre, "cube"), PALPA_BLOCK_LOOSE);
    drag_part(&desk, PALPA_SCAFFOLD_HANDLE_X, vec3_make(1, 0, 0));
    assert_int_equal(status_of(theatre, "cube"), PALPA_BLOCK_SNAPPED);
    drag_part(&desk, PALPA_SCAFFOLD_SWITCH, vec3_make(0, 0, -1));
    assert_false(grid_of(theatre)->active);
    assert_memory_equal(&grid_of(theatre)->cells, (&(palpa_cell){4, 2, 3}), sizeof(palpa_cell));
    assert_int_equal(grid_of(theatre)->mode, PALPA_SCAFFOLD_DEPLOYED);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        mouse_hand_destroy(desk.hands[side]);
    theatre_close(theatre);
}

TEST(a_scene_snaps_its_blocks_and_acts_on_its_scaffolds_and_mechanisms)
{
    theatre theatre;
    theatre_open(
        &theatre,
        "{\"version\": 1, \"scaffolds\": [{\"name\": \"grid\"}],"
        "\"sockets\": [{\"name\": \"seat\", \"position\": [1, 0, 0], \"accepts\": [\"nut\"]}],"
        "\"mechanisms\": [{\"name\": \"knob\", \"kind\": \"dial\", \"body\": \"cap\"}], "
        "\"bodies\": ["
        "{\"name\": \"brick\", \"shape\": {\"sphere\": 0.02}, \"position\": [0.17, 0.03, 0.02],"
        "\"footprint\": [[0, 0, 0]]},"
        "{\"name\": \"nut\", \"shape\": {\"sphere\": 0.02}, \"position\": [1, 0.02, 0]},"
        "{\"name\": \"cap\", \"shape\": {\"sphere\": 0.02}, \"position\": [2, 0, 0]}],"
        "\"actions\": [{\"time\": 1, \"do\": \"resize\", \"target\": \"grid\", \"cells\": [3, 3, "
        "3]},"
        "{\"time\": 1.1, \"do\": \"resize\", \"target\": \"grid\", \"cells\": [5, 1, 1]},"
        "{\"time\": 1.1, \"do\": \"set\", \"target\": \"knob\", \"value\": 270},"
        "{\"time\": 2, \"do\": \"deactivate\", \"target\": \"grid\"},"
        "{\"time\": 3, \"do\": \"activate\", \"target\": \"grid\"},"
        "{\"time\": 4, \"do\": \"remove\", \"target\": \"grid\"}]}");
    theatre_run_until(&theatre, 1.05);
    assert_int_equal(status_of(&theatre, "brick"), PALPA_BLOCK_LOOSE);
    assert_string_equal(theatre_body(&theatre, "nut")->holder, "seat");
    theatre_run_until(&theatre, 1.9);
    assert_in_cell(&theatre, "brick", vec3_make(3, 0, 0));
    assert_near(degrees_from_radians(theatre.now->mechanisms[0].state.value), 270, 0.001);
    theatre_run_until(&theatre, 2.5);
    assert_false(grid_of(&theatre)->active);
    theatre_run_until(&theatre, 3.5);
    assert_true(grid_of(&theatre)->active);
    theatre_run_until(&theatre, 4.1);
    assert_int_equal(theatre.now->scaffold_count, 0);
    theatre_close(&theatre);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(scripted_hands_use_all_of_a_scaffold_by_motion_alone),
        cmocka_unit_test(the_mouse_can_do_the_same),
        cmocka_unit_test(a_scene_snaps_its_blocks_and_acts_on_its_scaffolds_and_mechanisms),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
