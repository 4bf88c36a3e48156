// Each thing in the workshop's kitchen, worked with the mouse.
#include "workshop/desktop_fixture.h"

#include "workshop/model/stations.h"
#include "workshop/script/survey.h"
#include "workshop/stage/stage_reset.h"

#include <stdlib.h>
#include <string.h>

static void go_to(sitting *s, const char *station)
{
    sitting_open(s, "workshop.json");
    local_player_go_to(&s->local_player, station_named(&s->theatre.scene, station));
    sitting_wait(s, 0.6);
}

static vec3 on(const sitting *s, const char *name, float x, float y, float z)
{
    return pose_apply(theatre_body(&s->theatre, name)->state.motion.pose, vec3_make(x, y, z));
}

static palpa_mechanism_state mechanism(const sitting *s, const char *name)
{
    const snapshot_mechanism *each = s->theatre.now->mechanisms;
    while (strcmp(each->name, name) != 0)
        each++;
    return each->state;
}

// The kitchen faces the other way from the world, so its right is -X, and its front -Z.
static vec3 moved(vec3 point, float right, float up, float forward)
{
    return vec3_add(point, vec3_make(-right, up, -forward));
}

static void take(sitting *s, const char *name, vec3 point)
{
    sitting_point(s, point, 0);
    sitting_wait(s, 0.5);
    sitting_point(s, point, desktop_left_button);
    for (int tenth = 0; tenth < 35 && !theatre_body(&s->theatre, name)->state.held_by; tenth++)
        sitting_wait(s, 0.1);
    sitting_wait(s, 0.3);
    if (!theatre_body(&s->theatre, name)->state.held_by)
        fail_msg("the hand does not hold the %s", name);
}

static void drag(sitting *s, vec3 from, vec3 to, double seconds)
{
    const int moves = 10;
    for (int move = 1; move <= moves; move++) {
        sitting_point(s, vec3_lerp(from, to, (float)move / (float)moves), desktop_left_button);
        sitting_wait(s, seconds / moves);
    }
    sitting_wait(s, 0.5);
}

static void let_go(sitting *s, vec3 point)
{
    sitting_point(s, point, 0);
    for (int tenth = 0; tenth < 30 && s->theatre.now->hands[PALPA_RIGHT].held.value; tenth++)
        sitting_wait(s, 0.1);
    sitting_wait(s, 0.7);
    assert_false(s->theatre.now->hands[PALPA_RIGHT].held.value);
}

static float uprightness(const sitting *s, const char *name)
{
    return vec3_sub(on(s, name, 0, 1, 0), on(s, name, 0, 0, 0)).y;
}

TEST(the_drawer_opens_and_a_fork_comes_out)
{
    sitting s;
    go_to(&s, "Kitchen");
    vec3 bar = on(&s, "drawer", 0, 0, 0.065F);
    take(&s, "drawer", bar);
    drag(&s, bar, moved(bar, 0, 0, 0.3F), 0.6);
    let_go(&s, moved(bar, 0, 0, 0.3F));
    assert_near(mechanism(&s, "drawer").value, 0.3, 0.02);
    vec3 fork = on(&s, "fork 2", 0, 0, 0);
    vec3 counter = moved(on(&s, "jam jar", 0, -0.045F, 0), 0, 0, 0.22F);
    take(&s, "fork 2", fork);
    drag(&s, fork, counter, 0.6);
    assert_at_least(on(&s, "fork 2", 0, 0, 0).y, 0.9);

    // While it is held, the keys show the debug lines, and keep this hold as its grip.
    assert_int_equal(s.theatre.now->debug_line_count, 0);
    sitting_type(&s, "T");
    const desktop_keystroke keep = {'g', 'g', .is_down = true, .with_control = true};
    assert_true(desktop_press(&s.desktop, &keep));
    sitting_wait(&s, 0.05);
    assert_at_least((double)s.theatre.now->debug_line_count, 3 * 24);
    assert_non_null(theatre_body(&s.theatre, "fork 2")->kept_grip);
    sitting_close(&s);
}

TEST(the_lid_unscrews_and_the_open_key_frees_the_microwaves_door)
{
    sitting s;
    go_to(&s, "Kitchen");
    vec3 lid = on(&s, "jam jar lid", 0, 0.01F, 0);
    take(&s, "jam jar lid", lid);
    drag(&s, lid, moved(lid, 0.4F, 0, 0), 1.2);
    sitting_wait(&s, 0.5);
    assert_true(mechanism(&s, "jam jar lid").unscrewed);
    assert_at_least(uprightness(&s, "jam jar"), 0.999);
    let_go(&s, moved(lid, 0.4F, 0, 0));
    for (int press = 1; press <= 2; press++) {
        assert_true(mechanism(&s, "microwave door").latched);
        const char *key = press == 1 ? "key 5" : "open key";
        sitting_click(&s, on(&s, key, 0, 0, 0.005F), 2.5);
        assert_int_equal(s.theatre.event_counts[PALPA_EVENT_PRESS], press);
        assert_int_equal(s.theatre.last_events[PALPA_EVENT_PRESS].body.value,
                         theatre_body(&s.theatre, key)->id.value);
    }
    assert_at_least(mechanism(&s, "microwave door").value, 0.3);
    sitting_close(&s);
}

TEST(the_pan_keeps_its_egg_the_tray_its_dishes_and_the_bottle_sprays)
{
    sitting s;
    go_to(&s, "Kitchen");
    const struct {
        const char *name, *load;
        vec3 point;
    } things[] = {{"pan", "egg", {0, 0.04F, 0.22F}},
                  {"spray bottle", "spray bottle", {0, 0.05F, 0}},
                  {"tray", "dish 3", {0.19F, 0.075F, 0}}};
    for (size_t index = 0; index < COUNT_OF(things); index++) {
        const char *name = things[index].name;
        vec3 point =
            on(&s, name, things[index].point.x, things[index].point.y, things[index].point.z);
        vec3 below = vec3_make(point.x, 0.9F, point.z);
        float height = on(&s, things[index].load, 0, 0, 0).y;
        take(&s, name, point);
        drag(&s, point, below, 0.3);
        assert_true(s.theatre.now->hands[PALPA_RIGHT].grip);
        assert_at_least(on(&s, things[index].load, 0, 0, 0).y - height, 0.015);
        sitting_key(&s, ' ', true);
        sitting_wait(&s, 0.3);
        assert_int_equal(s.theatre.now->hands[PALPA_RIGHT].in_use, index == 1);
        sitting_key(&s, ' ', false);
        let_go(&s, below);
        assert_at_least(uprightness(&s, name), 0.99);
        assert_at_most(vec3_distance(on(&s, name, 0, 0, 0), on(&s, things[index].load, 0, 0, 0)),
                       0.08);
    }
    sitting_close(&s);
}

TEST(the_fridge_opens_and_latches_and_the_ladder_is_climbed)
{
    sitting s;
    go_to(&s, "Larder");
    vec3 lever = on(&s, "fridge handle", 0.1F, 0, 0.058F);
    vec3 open = moved(lever, 0.5F, 0, 0.4F);
    take(&s, "fridge handle", lever);
    drag(&s, lever, open, 1.2);
    assert_at_least(mechanism(&s, "fridge door").value, 1.2);
    drag(&s, open, moved(lever, -0.1F, 0, -0.1F), 1.2);
    let_go(&s, lever);
    assert_true(mechanism(&s, "fridge door").latched);

    float eye_height = s.desktop.camera.position.y;
    vec3 rung = on(&s, "ladder", 0, 1.42F, 0);
    take(&s, "ladder", rung);
    desktop_pointer pointer = s.desktop.pointer;
    pointer.y -= 0.15F;
    desktop_point(&s.desktop, &pointer);
    sitting_wait(&s, 1.2);
    assert_near(s.desktop.camera.position.y - eye_height, 0.45, 0.08);
    sitting_close(&s);
}

static void reopen(sitting *s, sitting *again)
{
    palpa_error error;
    assert_true(autosave_queue(&s->autosave, save_asked, &error));
    const queued_save *save = s->autosave.queue;
    while (save->next)
        save = save->next;
    sitting_open(again, "workshop.json");
    if (!autosave_open(&again->autosave, save->bytes, save->size, true, &error))
        fail_msg("%s", error.message);
    again->theatre.now = stage_snapshot(again->theatre.stage);
}

static void put(sitting *s, const char *name, vec3 position, vec3 velocity)
{
    const snapshot_body *body = theatre_body(&s->theatre, name);
    const palpa_motion motion = {.pose = pose_make(position, body->state.motion.pose.rotation),
                                 .velocity = velocity};
    assert_ok(palpa_world_set_body_motion(stage_world(s->theatre.stage), body->id, motion));
}

static palpa_mechanism_id mechanism_id(sitting *s, const char *name)
{
    size_t index = 0;
    while (strcmp(s->theatre.scene.mechanisms[index].name, name) != 0)
        index++;
    return stage_parts_of(s->theatre.stage).mechanisms->ids[index];
}

static void assert_alike(const sitting *s, const sitting *again, float metres)
{
    const snapshot *now = s->theatre.now, *other = again->theatre.now;
    assert_int_equal(other->body_count, now->body_count);
    for (const snapshot_body *body = now->bodies; body < now->bodies + now->body_count; body++) {
        float apart = vec3_distance(theatre_position(&again->theatre, body->name),
                                    body->state.motion.pose.position);
        // A path starts again.
        if (apart > metres && !theatre_rides(&s->theatre, body->source))
            fail_msg("%s is %.4f m from where it should be", body->name, apart);
    }
    for (size_t index = 0; index < now->mechanism_count; index++) {
        const palpa_mechanism_state *a = &now->mechanisms[index].state,
                                    *b = &other->mechanisms[index].state;
        assert_near(b->value, a->value, 4 * metres);
        assert_true(a->locked == b->locked && a->latched == b->latched &&
                    a->unscrewed == b->unscrewed && a->upper == b->upper);
    }
    for (size_t index = 0; index < now->rope_count; index++) {
        const palpa_rope_state *a = &now->ropes[index].state, *b = &other->ropes[index].state;
        assert_int_equal(b->rolled, a->rolled);
        for (uint32_t point = 0; point < a->point_count; point++)
            assert_at_most(vec3_distance(a->points[point], b->points[point]), metres);
    }
}

TEST(the_lasting_format_leaves_nothing_out_and_goes_on_as_the_workshop_does)
{
    for (uint64_t seed = 1; seed <= (test_is_full() ? 12 : 2); seed++) {
        sitting s, again;
        go_to(&s, "Kitchen");
        random_source random = {seed};
        palpa_world *world = stage_world(s.theatre.stage);
        vec3 floor = moved(on(&s, "drawer", 0, 0, 0), random_between(&random, -0.3F, 0.3F), 0, 1);
        floor.y = 0;
        put(&s, "dish 3", moved(floor, 0, 0.2F, 0), vec3_make(0, -5, 0));
        assert_ok(palpa_world_set_mechanism_value(world, mechanism_id(&s, "fridge door"),
                                                  random_between(&random, 0.4F, 1.4F)));
        assert_ok(palpa_world_set_mechanism_limits(world, mechanism_id(&s, "drawer"), 0, 0.2F));
        assert_ok(palpa_world_set_mechanism_locked(world, mechanism_id(&s, "drawer"), true));
        put(&s, "jam jar",
            moved(on(&s, "jam jar", 0, 0, 0), 0, 0, random_between(&random, 0.1F, 0.2F)),
            vec3_zero);
        assert_ok(palpa_world_set_mechanism_value(world, mechanism_id(&s, "jam jar lid"), 2));
        if (seed > 1) {
            assert_ok(palpa_world_unscrew_mechanism(world, mechanism_id(&s, "jam jar lid")));
            put(&s, "jam jar lid", moved(on(&s, "jam jar", 0, -0.033F, 0), -0.09F, 0, 0),
                vec3_zero);
        }
        const scene_rope *whip = s.theatre.scene.ropes;
        const char *handle = s.theatre.scene.bodies[whip->attached[0]].name;
        put(&s, handle, moved(floor, 0, 1.2F, 0.8F), vec3_zero);
        assert_ok(palpa_world_set_rope_rolled(world, s.theatre.now->ropes->id, seed % 2));
        sitting_wait(&s, 2.5);
        assert_true(theatre_body(&s.theatre, "dish 3")->state.broken);
        assert_int_equal(mechanism(&s, "jam jar lid").unscrewed, seed > 1);
        // These two are in the air when it is saved.
        put(&s, "cube", moved(floor, -0.8F, 1.5F, 0), random_normal_vec3(&random, 0.6F));
        palpa_piece_state bar = sitting_piece(&s, "bar 1");
        bar.motion.pose.position.y += 0.5F;
        bar.motion.velocity = vec3_make(0, 1.5F, 0);
        assert_ok(
            palpa_material_set_piece_motion(palpa_world_material(world), bar.id, bar.motion, NULL));
        sitting_wait(&s, 0.05);

        reopen(&s, &again);
        assert_alike(&s, &again, 0.003F);
        for (int step = 0; step < 27; step++) {
            theatre_step(&s.theatre);
            theatre_step(&again.theatre);
        }
        assert_alike(&s, &again, 0.01F);
        assert_at_most(vec3_distance(sitting_piece(&again, "bar 1").centre_of_mass,
                                     sitting_piece(&s, "bar 1").centre_of_mass),
                       0.01);
        assert_int_equal(again.theatre.event_counts[PALPA_EVENT_BREAK], 0);
        sitting_close(&again);
        sitting_close(&s);
    }
}

TEST(what_is_saved_in_a_hand_stays_where_it_was_with_its_load_until_it_is_taken)
{
    const struct {
        const char *name, *load;
        vec3 point;
    } things[] = {{"tray", "dish 3", {0.19F, 0.075F, 0}},
                  {"jam jar", "jam jar lid", {0, -0.01F, 0.042F}},
                  {"pan", "egg", {0, 0.04F, 0.22F}},
                  {"dish 3", "dish 3", {0, 0.007F, 0.06F}}};
    for (size_t index = 0; index < (test_is_full() ? COUNT_OF(things) : 1); index++) {
        const char *name = things[index].name, *load = things[index].load;
        const vec3 own = things[index].point;
        sitting s, again, third;
        go_to(&s, "Kitchen");
        vec3 start = on(&s, load, 0, 0, 0), handle = on(&s, name, own.x, own.y, own.z);
        take(&s, name, handle);
        // It is saved on the move.
        sitting_point(&s, vec3_make(handle.x + 0.2F, 0.9F, 7.2F), desktop_left_button);
        sitting_wait(&s, 0.12);
        assert_at_least(vec3_distance(on(&s, load, 0, 0, 0), start), 0.04);
        reopen(&s, &again);
        sitting_wait(&again, 0.3);
        reopen(&again, &third);
        local_player_go_to(&third.local_player, station_named(&third.theatre.scene, "Kitchen"));
        sitting_wait(&third, 1);
        assert_at_most(vec3_distance(on(&third, name, 0, 0, 0), on(&s, name, 0, 0, 0)), 0.003);
        assert_at_most(vec3_distance(on(&third, load, 0, 0, 0), on(&s, load, 0, 0, 0)), 0.005);

        take(&third, name, on(&third, name, own.x, own.y, own.z));
        vec3 counter = vec3_make(handle.x, 0.9F, handle.z);
        drag(&third, counter, counter, 0.3);
        let_go(&third, counter);
        assert_near(on(&third, load, 0, 0, 0).y, start.y, 0.015);
        sitting_close(&third);
        sitting_close(&again);
        sitting_close(&s);
    }
}

TEST(a_saved_workshop_goes_on_bit_for_bit_on_another_stage)
{
    sitting s;
    go_to(&s, "Kitchen");
    vec3 bar = on(&s, "drawer", 0, 0, 0.065F);
    take(&s, "drawer", bar);
    drag(&s, bar, moved(bar, 0, 0, 0.2F), 0.2);
    const palpa_motion falling = {.pose = pose_make(moved(bar, 0, -0.4F, 0.8F), quat_identity),
                                  .velocity = {0, -5, 0}};
    assert_ok(palpa_world_set_body_motion(stage_world(s.theatre.stage),
                                          theatre_body(&s.theatre, "dish 3")->id, falling));
    sitting_wait(&s, 0.15);
    assert_true(theatre_body(&s.theatre, "dish 3")->state.broken);

    void *bytes;
    size_t size;
    palpa_error error;
    theatre other;
    theatre_open(&other, NULL);
    assert_true(stage_save(s.theatre.stage, &bytes, &size, &error));
    if (!stage_restore(other.stage, bytes, size, &error))
        fail_msg("%s", error.message);
    free(bytes);
    for (int step = 0; step < 45; step++) {
        theatre_step(&s.theatre);
        theatre_step(&other);
    }
    const snapshot *now = s.theatre.now;
    assert_int_equal(other.now->body_count, now->body_count);
    for (size_t index = 0; index < now->body_count; index++) {
        assert_string_equal(other.now->bodies[index].name, now->bodies[index].name);
        assert_memory_equal(&other.now->bodies[index].state.motion,
                            &now->bodies[index].state.motion, sizeof(palpa_motion));
    }
    theatre_close(&other);
    sitting_close(&s);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_drawer_opens_and_a_fork_comes_out),
        cmocka_unit_test(the_lid_unscrews_and_the_open_key_frees_the_microwaves_door),
        cmocka_unit_test(the_pan_keeps_its_egg_the_tray_its_dishes_and_the_bottle_sprays),
        cmocka_unit_test(the_fridge_opens_and_latches_and_the_ladder_is_climbed),
        cmocka_unit_test(the_lasting_format_leaves_nothing_out_and_goes_on_as_the_workshop_does),
        cmocka_unit_test(
            what_is_saved_in_a_hand_stays_where_it_was_with_its_load_until_it_is_taken),
        cmocka_unit_test(a_saved_workshop_goes_on_bit_for_bit_on_another_stage),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
