// The world's promises: ids, errors, memory, events and repeatability.
#include "scenarios/harness/trial.h"

#include <stdlib.h>
#include <string.h>

static palpa_world_desc desc_for(const trial *t, const palpa_hooks *hooks)
{
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = t->port;
    desc.hooks = hooks;
    return desc;
}

SCENARIO(a_stale_id_is_an_error_even_when_its_place_is_reused)
{
    palpa_body_id ids[200];
    for (int i = 0; i < 200; i++)
        ids[i] = trial_add_cube(t, vec3_make((float)i, 0, 0));
    for (int i = 0; i < 200; i += 2)
        assert_ok(palpa_world_remove_body(t->world, ids[i]));
    for (int i = 0; i < 100; i++)
        trial_add_cube(t, vec3_make((float)i, 5, 0));
    for (int i = 0; i < 200; i++) {
        palpa_body_state body;
        palpa_body_id again;
        assert_int_equal(palpa_world_get_body(t->world, ids[i], &body, sizeof body),
                         i % 2 ? PALPA_OK : PALPA_ERROR_STALE_ID);
        if (i % 2) {
            assert_ok(palpa_world_find_body(t->world, body.handle, &again));
            assert_int_equal(again.value, ids[i].value);
        }
    }
    assert_int_equal(palpa_world_grab(t->world, t->side, ids[0]), PALPA_ERROR_STALE_ID);
    assert_contains(palpa_world_error(t->world), "removed");
}

static void assert_refused(trial *t, palpa_result result, const char *cause)
{
    assert_int_not_equal(result, PALPA_OK);
    assert_contains(palpa_world_error(t->world), cause);
}

SCENARIO(bad_input_names_its_cause_and_changes_nothing)
{
    palpa_body_id cube = trial_add_cube(t, vec3_zero);
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    assert_refused(t, palpa_world_add_body(t->world, &desc, NULL), "shape must not be null");
    desc.shape = make_box(1, 1, 1);
    desc.mass = -1;
    assert_refused(t, palpa_world_add_body(t->world, &desc, NULL), "mass must be from 0");
    desc.size = 0;
    assert_refused(t, palpa_world_add_body(t->world, &desc, NULL), "palpa_body_desc_init");
    palpa_shape_release(desc.shape);

    palpa_motion motion = {.pose = pose_identity, .velocity = {NAN, 0, 0}};
    assert_refused(t, palpa_world_set_body_motion(t->world, cube, motion),
                   "velocity must be finite");
    assert_refused(t, palpa_world_move_body(t->world, cube, pose_identity, 1), "kinematic");
    assert_refused(t, palpa_world_teleport_player(t->world, pose_identity, 0), "scale");
    assert_refused(t, palpa_world_move_player(t->world, (palpa_pose){0}, 1), "rotation");
    assert_refused(t, palpa_world_set_hand(t->world, 7, NULL), "side");
    assert_refused(t, palpa_world_step(t->world, 1, -1), "a step must last");
    assert_refused(t, palpa_world_advance(t->world, NAN), "display time");
    assert_refused(t, palpa_world_end_step(t->world), "no step has begun");
    assert_int_equal(palpa_world_advance(NULL, 1), PALPA_ERROR_ARGUMENT);
    assert_near(trial_speed(t, cube), 0, 0);

    palpa_port port = *t->port;
    port.list_contacts = NULL;
    palpa_world_desc world_desc = desc_for(t, NULL);
    world_desc.port = &port;
    palpa_world *world;
    palpa_error error;
    assert_int_equal(palpa_world_create(&world_desc, &world, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "no list_contacts");
}

SCENARIO(a_program_with_shorter_structs_gets_defaults_and_no_overrun)
{
    palpa_body_desc desc;
    memset(&desc, 0xFF, sizeof desc);
    palpa_body_desc_init(&desc, offsetof(palpa_body_desc, mass));
    assert_true(isnan(desc.mass) && isnan(desc.density));
    desc.shape = make_box(0.1F, 0.1F, 0.1F);
    palpa_body_id body;
    assert_ok(palpa_world_add_body(t->world, &desc, &body));
    palpa_shape_release(desc.shape);
    assert_near(trial_body(t, body).mass, 0.5, 1e-4);

    palpa_body_state shorter = {.mass = -1};
    assert_ok(palpa_world_get_body(t->world, body, &shorter, offsetof(palpa_body_state, mass)));
    assert_true(shorter.type == PALPA_DYNAMIC && shorter.mass == -1);
}

SCENARIO(a_settled_step_allocates_nothing)
{
    static ledger ledger;
    palpa_hooks hooks = ledger_hooks(&ledger);
    trial_restart(t, trial_step_seconds, &hooks);
    t->noise_metres = 0.001F;
    trial_add_table(t);
    palpa_body_id cube = trial_add_cube(t, vec3_make(0, 0.02F, 0));
    t->cues[other_hand] = cue_open(vec3_make(-0.3F, 0.01F, 0), quat_identity, 0.2F);
    trial_pinch_at(t, vec3_make(0, 0.025F, 0));
    trial_wait(t, 3);
    long before = ledger.allocations;
    trial_wait(t, 10);
    assert_true(trial_holds(t, main_hand, cube));
    assert_int_equal(ledger.allocations, before);
    trial_reset(t);
    assert_int_equal(ledger.live, 0);
}

SCENARIO(a_full_event_queue_keeps_the_newest_and_warns_once)
{
    static ledger ledger;
    palpa_hooks hooks = ledger_hooks(&ledger);
    palpa_world_desc desc = desc_for(t, &hooks);
    desc.event_capacity = 2;
    palpa_world_destroy(t->world);
    assert_ok(palpa_world_create(&desc, &t->world, NULL));
    trial_add_table(t);
    palpa_body_id highest;
    for (int i = 1; i <= 5; i++)
        highest = trial_add_cube(t, vec3_make(0.2F * (float)i, 0.1F * (float)i, 0));
    for (int step = 1; step <= 90; step++)
        assert_ok(palpa_world_step(t->world, step * trial_step_seconds, trial_step_seconds));
    trial_collect_events(t);
    assert_int_equal(t->event_count, 2);
    assert_int_equal(t->events[1].body.value, highest.value);
    assert_int_equal(ledger.warnings, 1);
    palpa_warning warning;
    assert_true(palpa_world_next_warning(t->world, &warning, sizeof warning));
    assert_int_equal(warning.code, PALPA_WARNING_EVENTS_FULL);
}

SCENARIO(a_full_event_queue_never_loses_a_grab_or_a_release)
{
    for (uint32_t capacity = 1; capacity <= 16; capacity *= 4) {
        trial_reset(t);
        palpa_world_desc desc = desc_for(t, NULL);
        desc.event_capacity = capacity;
        palpa_world_destroy(t->world);
        assert_ok(palpa_world_create(&desc, &t->world, NULL));
        trial_add_table(t);
        palpa_body_id cube = trial_add_cube(t, vec3_make(0, 0.3F, 0));
        for (int i = 1; i <= 30; i++)
            trial_add_cube(t, vec3_make(0.3F + 0.1F * (float)i, 0.03F * (float)i, 0));
        const cue open = cue_pinching(vec3_make(0, 0.3F, 0), 0.08F);
        for (int step = 1; step <= 60; step++) {
            trial_send(t, main_hand, &open, step * trial_step_seconds);
            if (step % 4 == 0)
                assert_ok(step % 8 ? palpa_world_grab(t->world, t->side, cube)
                                   : palpa_world_release(t->world, t->side));
            assert_ok(palpa_world_step(t->world, step * trial_step_seconds, trial_step_seconds));
        }
        trial_collect_events(t);
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 8);
        assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 7);
        assert_at_most(trial_count(t, PALPA_EVENT_IMPACT), 16);
        for (int i = 1; i < t->event_count; i++)
            assert_true(t->events[i].time >= t->events[i - 1].time);
    }
}

SCENARIO(a_kinematic_body_goes_where_it_is_moved_and_carries_its_load)
{
    palpa_body_desc desc;
    palpa_body_desc_init(&desc, sizeof desc);
    desc.type = PALPA_KINEMATIC;
    desc.shape = make_box(0.3F, 0.02F, 0.3F);
    palpa_body_id cart;
    assert_ok(palpa_world_add_body(t->world, &desc, &cart));
    palpa_shape_release(desc.shape);
    palpa_body_id cube = trial_add_cube(t, vec3_make(0.1F, 0.03F, 0));
    palpa_pose pose;
    for (int step = 1; step <= 180; step++) {
        float share = float_ease((float)step / 180);
        pose =
            pose_make(vec3_make(share, 0.2F * share, 0), quat_from_axis_angle(vec3_unit_y, share));
        assert_ok(palpa_world_move_body(t->world, cart, pose, trial_step_seconds));
        trial_step(t);
    }
    assert_at_most(vec3_distance(trial_position(t, cart), pose.position), 1e-5);
    assert_at_most(
        vec3_distance(trial_position(t, cube), pose_apply(pose, vec3_make(0.1F, 0.03F, 0))), 0.002);
}

SCENARIO(a_die_tumbles_with_its_own_inertia)
{
    trial_add_table(t);
    palpa_pose on_edge = {{0, 0.008F, 0}, quat_from_axis_angle(vec3_unit_z, 0.6F)};
    palpa_body_id die = trial_add(t, make_box(0.01F, 0.01F, 0.01F), on_edge, 0.001F);
    trial_wait(t, 0.4);
    assert_near(trial_position(t, die).y, 0.005, 0.0003);
}

SCENARIO(balls_at_rest_stay_at_rest)
{
    trial_add_box(t, vec3_make(1.5F, 0.05F, 0.76F), vec3_make(0, 0.725F, 0), 0);
    palpa_body_id balls[8];
    vec3 starts[8];
    for (int i = 0; i < 8; i++) {
        float radius = 0.008F * (float)(i + 1);
        starts[i] = vec3_make(0.16F * (float)i - 0.6F, 0.75F + radius,
                              random_between(&t->random, -0.3F, 0.3F));
        balls[i] = trial_add(t, make_round(PALPA_SHAPE_SPHERE, radius, 0),
                             pose_make(starts[i], quat_identity), 0.08F);
    }
    trial_wait(t, 10);
    for (int i = 0; i < 8; i++)
        assert_at_most(vec3_distance(trial_position(t, balls[i]), starts[i]), 0.001);
}

static double count_ticks(void *ticks)
{
    return ++*(double *)ticks;
}

SCENARIO(a_lent_clock_has_all_of_a_step_shared_out_among_its_stages)
{
    palpa_step_times times;
    trial_step(t);
    assert_ok(palpa_world_get_step_times(t->world, &times, sizeof times));
    assert_true(times.hands == 0 && times.engine == 0);
    double ticks = 0;
    assert_ok(palpa_world_set_clock(t->world, count_ticks, &ticks));
    trial_step(t);
    double before = ticks;
    trial_step(t);
    assert_ok(palpa_world_get_step_times(t->world, &times, sizeof times));
    assert_true(times.hands > 0 && times.mechanisms > 0 && times.engine > 0 && times.ropes > 0);
    double sum = 0;
    for (const double *stage = &times.hands; stage < (const double *)(&times + 1); stage++)
        sum += *stage;
    assert_true(sum == ticks - before - 1);
}

#define ONCE(name) cmocka_unit_test_setup_teardown(name, trial_set_up_right, trial_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ONCE(a_stale_id_is_an_error_even_when_its_place_is_reused),
        ONCE(bad_input_names_its_cause_and_changes_nothing),
        ONCE(a_program_with_shorter_structs_gets_defaults_and_no_overrun),
        ONCE(a_settled_step_allocates_nothing),
        ONCE(a_full_event_queue_keeps_the_newest_and_warns_once),
        ONCE(a_full_event_queue_never_loses_a_grab_or_a_release),
        ONCE(a_kinematic_body_goes_where_it_is_moved_and_carries_its_load),
        ONCE(a_die_tumbles_with_its_own_inertia),
        ONCE(balls_at_rest_stay_at_rest),
        ONCE(a_lent_clock_has_all_of_a_step_shared_out_among_its_stages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
