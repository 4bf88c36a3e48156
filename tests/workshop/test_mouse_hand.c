#include "workshop/desktop/mouse_hand.h"
#include "workshop/stage_fixture.h"

typedef struct desk {
    theatre theatre;
    palpa_side side;
    mouse_hand *hand;
    mouse_wish wish;
} desk;

static const vec3 clear_spot = {0.1F, 0.754F, 0.15F};

static void wait_seconds(desk *desk, double seconds)
{
    theatre *theatre = &desk->theatre;
    for (double end = theatre->now->time + seconds; theatre->now->time < end;) {
        palpa_hand_sample sample;
        assert_true(
            mouse_hand_step(desk->hand, theatre->now, stage_next_time(theatre->stage), &sample));
        assert_ok(palpa_world_set_hand(stage_world(theatre->stage), desk->side, &sample));
        theatre_step(theatre);
    }
}

static void point_at(desk *desk, vec3 point)
{
    desk->wish.ray = vec3_direction(vec3_sub(point, desk->wish.eye), vec3_unit_z);
    mouse_hand_wish(desk->hand, &desk->wish);
}

static void make_gesture(desk *desk, puppet_gesture gesture)
{
    desk->wish.gesture = gesture;
    mouse_hand_wish(desk->hand, &desk->wish);
}

static void sit_down(desk *desk, palpa_side side)
{
    theatre_open(&desk->theatre, NULL);
    desk->side = side;
    desk->hand = mouse_hand_create(side);
    desk->wish = (mouse_wish){.eye = desk->theatre.scene.camera.position, .focus = 0.7F};
    point_at(desk, clear_spot);
    wait_seconds(desk, 0.2);
}

static void get_up(desk *desk)
{
    mouse_hand_destroy(desk->hand);
    theatre_close(&desk->theatre);
}

static void take(desk *desk, const char *name, puppet_gesture gesture)
{
    point_at(desk, theatre_position(&desk->theatre, name));
    make_gesture(desk, gesture);
    wait_seconds(desk, 2);
    if (!theatre_body(&desk->theatre, name)->state.held_by)
        fail_msg("the %s hand does not hold the %s", palpa_side_name(desk->side), name);
}

// With no pause, a whole drag arrives between two steps, as on a very slow display.
TEST(dragging_builds_a_tower_with_either_hand_however_slow_the_frames)
{
    const char *blocks[] = {"red block", "yellow block", "blue block", "white block"};
    const double pauses[] = {0, 0.25, 1};
    for (size_t trial = 0; trial < PALPA_SIDE_COUNT * COUNT_OF(pauses); trial++) {
        desk desk;
        sit_down(&desk, (palpa_side)(trial % PALPA_SIDE_COUNT));
        double pause = pauses[trial / PALPA_SIDE_COUNT];
        for (size_t index = 1; index < COUNT_OF(blocks); index++) {
            point_at(&desk, theatre_position(&desk.theatre, blocks[index]));
            wait_seconds(&desk, pause);
            make_gesture(&desk, gesture_pinch);
            wait_seconds(&desk, pause);
            point_at(&desk, theatre_position(&desk.theatre, blocks[index - 1]));
            wait_seconds(&desk, pause);
            make_gesture(&desk, gesture_ready);
            point_at(&desk, clear_spot);
            wait_seconds(&desk, 4 - 2 * pause);
        }
        for (size_t index = 1; index < COUNT_OF(blocks); index++)
            assert_stacked(&desk.theatre, blocks[index], blocks[index - 1]);
        get_up(&desk);
    }
}

TEST(everything_loose_can_be_picked_up_and_set_down_unbroken)
{
    const struct {
        const char *name;
        puppet_gesture gesture;
    } cases[] = {{"ball", gesture_pinch},     {"plate", gesture_pinch}, {"plank", gesture_pinch},
                 {"weight", gesture_pinch},   {"pot", gesture_pinch},   {"tall tin", gesture_pinch},
                 {"red block", gesture_fist}, {"ball", gesture_fist},   {"weight", gesture_fist}};
    for (size_t index = 0; index < COUNT_OF(cases); index++) {
        desk desk;
        sit_down(&desk, PALPA_RIGHT);
        take(&desk, cases[index].name, cases[index].gesture);
        point_at(&desk, clear_spot);
        wait_seconds(&desk, 1);
        make_gesture(&desk, gesture_ready);
        wait_seconds(&desk, 0.6);
        assert_at_most(
            vec3_distance(theatre_position(&desk.theatre, cases[index].name), clear_spot), 0.13);
        assert_int_equal(desk.theatre.event_counts[PALPA_EVENT_RELEASE], 1);
        assert_int_equal(desk.theatre.event_counts[PALPA_EVENT_BREAK], 0);
        get_up(&desk);
    }
}

TEST(sweeping_the_pointer_about_knocks_nothing_over)
{
    desk desk;
    sit_down(&desk, PALPA_RIGHT);
    random_source random = {3};
    for (int jump = 0; jump < 60; jump++) {
        point_at(&desk, vec3_make(random_between(&random, -0.45F, 0.45F),
                                  random_between(&random, 0.75F, 0.85F),
                                  random_between(&random, -0.45F, 0.2F)));
        wait_seconds(&desk, random_between(&random, 0.05F, 0.5F));
    }
    for (size_t index = 0; index < desk.theatre.scene.body_count; index++) {
        const scene_body *body = &desk.theatre.scene.bodies[index];
        if (!theatre_rides(&desk.theatre, index) &&
            vec3_distance(theatre_position(&desk.theatre, body->name),
                          body->desc.motion.pose.position) > 0.01F)
            fail_msg("the %s was moved", body->name);
    }
    get_up(&desk);
}

TEST(letting_go_in_mid_sweep_throws)
{
    desk desk;
    sit_down(&desk, PALPA_RIGHT);
    take(&desk, "ball", gesture_pinch);
    for (int step = 0; step < 25; step++) {
        point_at(&desk, vec3_make(0.29F - 0.02F * (float)step, 0.754F, 0.17F));
        if (step == 16)
            make_gesture(&desk, gesture_ready);
        wait_seconds(&desk, 0.01);
    }
    assert_at_least(desk.theatre.last_events[PALPA_EVENT_RELEASE].speed, 1);
    get_up(&desk);
}

TEST(the_wheel_moves_the_hand_along_the_line_of_sight_until_the_bench_stops_it)
{
    desk desk;
    sit_down(&desk, PALPA_LEFT);
    const palpa_hand_state *hand = &desk.theatre.now->hands[PALPA_LEFT];
    vec3 start = hand->pose.joints[PALPA_JOINT_WRIST].position;
    desk.wish.depth = -0.1F;
    point_at(&desk, clear_spot);
    wait_seconds(&desk, 1);
    vec3 expected = vec3_add_scaled(start, desk.wish.ray, desk.wish.depth);
    assert_at_most(vec3_distance(hand->pose.joints[PALPA_JOINT_WRIST].position, expected), 0.003);
    desk.wish.depth = 0.3F;
    point_at(&desk, clear_spot);
    wait_seconds(&desk, 1);
    assert_at_least(hand->separation, 0.04);
    get_up(&desk);
}

TEST(a_finger_lowered_by_the_wheel_pushes_a_block_along)
{
    desk desk;
    sit_down(&desk, PALPA_RIGHT);
    vec3 start = theatre_position(&desk.theatre, "red block");
    make_gesture(&desk, gesture_point);
    point_at(&desk, vec3_make(0, 0.754F, 0.15F));
    wait_seconds(&desk, 1);
    desk.wish.depth = 0.07F;
    for (int step = 0; step < 100; step++) {
        point_at(&desk, vec3_make(0, 0.754F, 0.15F - 0.001F * (float)step));
        wait_seconds(&desk, 0.01);
    }
    assert_at_least(start.z - theatre_position(&desk.theatre, "red block").z, 0.02);
    assert_int_equal(desk.theatre.event_counts[PALPA_EVENT_GRAB], 0);
    get_up(&desk);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dragging_builds_a_tower_with_either_hand_however_slow_the_frames),
        cmocka_unit_test(everything_loose_can_be_picked_up_and_set_down_unbroken),
        cmocka_unit_test(sweeping_the_pointer_about_knocks_nothing_over),
        cmocka_unit_test(a_finger_lowered_by_the_wheel_pushes_a_block_along),
        cmocka_unit_test(letting_go_in_mid_sweep_throws),
        cmocka_unit_test(the_wheel_moves_the_hand_along_the_line_of_sight_until_the_bench_stops_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
