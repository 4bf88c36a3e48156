// A host's clock that restarts or strays, samples on another clock, and steps that cost too much.
// Real time here is a number that the engine's step adds to, so no result depends on the machine.
#include "scenarios/harness/trial.h"

#include <stdio.h>

typedef struct host {
    trial *t;
    palpa_port port;
    random_source random;
    palpa_body_id cube;
    double real_time, step_cost, drawing_cost;
    double display_offset, sample_offset, sample_factor; // from real time to each clock
    double sampled_at;
    int frame_steps, step_count, warning_count;
    char warning[512];
} host;

static host the_host;

static palpa_result step_at_a_cost(void *user, double seconds, palpa_error *error)
{
    the_host.real_time += the_host.step_cost;
    the_host.frame_steps++;
    the_host.step_count++;
    return the_host.t->port->step(user, seconds, error);
}

static double read_real_time(void *user)
{
    return ((const host *)user)->real_time;
}

static void note_warning(void *user, const char *message)
{
    host *h = user;
    h->warning_count++;
    (void)snprintf(h->warning, sizeof h->warning, "%s", message);
}

// The person swings a hand to and fro, at up to 0.6 m/s.
static cue hand_at(double real_time)
{
    return cue_pinching(vec3_make(0.3F * sinf(2 * (float)real_time), 0.3F, 0), 0.005F);
}

static float hand_miss(const host *h, double real_time)
{
    return vec3_distance(trial_joint(h->t, main_hand, PALPA_JOINT_WRIST),
                         hand_at(real_time).wrist.position);
}

// Gives how far the hand is then from the person's.
static float show_frame_as(host *h, double display_time)
{
    double start = h->real_time;
    if (start - h->sampled_at > 0.03) {
        const cue now = hand_at(h->sampled_at = start);
        trial_send(h->t, main_hand, &now, (start + h->sample_offset) * h->sample_factor);
    }
    h->frame_steps = 0;
    assert_ok(palpa_world_advance(h->t->world, display_time));
    trial_collect_events(h->t);
    h->real_time = fmax(h->real_time + h->drawing_cost, start + trial_step_seconds);
    return hand_miss(h, start);
}

static float show_frame(host *h)
{
    return show_frame_as(h, h->real_time + h->display_offset);
}

// Gives the hand's worst miss.
static float play(host *h, double seconds)
{
    float worst = 0;
    for (double end = h->real_time + seconds; h->real_time < end;)
        worst = fmaxf(worst, show_frame(h));
    return worst;
}

static host *start(trial *t, uint64_t seed)
{
    host *h = &the_host;
    trial_reset(t);
    *h = (host){.t = t, .port = *t->port, .random = {seed}, .sample_factor = 1, .sampled_at = -1};
    h->port.step = step_at_a_cost;
    h->display_offset = h->sample_offset = random_between(&h->random, 2, 5000);
    palpa_hooks hooks;
    palpa_hooks_init(&hooks, sizeof hooks);
    hooks.user = h;
    hooks.warn = note_warning;
    palpa_world_desc desc;
    palpa_world_desc_init(&desc, sizeof desc);
    desc.port = &h->port;
    desc.hooks = &hooks;
    palpa_world_destroy(t->world);
    assert_ok(palpa_world_create(&desc, &t->world, NULL));
    assert_ok(palpa_world_set_clock(t->world, read_real_time, h));
    h->cube = trial_add_cube(t, vec3_make(0, 0.3F, 0));
    assert_ok(palpa_world_grab(t->world, t->side, h->cube));
    play(h, random_between(&h->random, 0.4F, 0.9F));
    return h;
}

static void assert_carries_on(host *h, palpa_warning_code code, const char *warning)
{
    int before = h->step_count;
    play(h, 0.4);
    assert_near(h->step_count - before, 36, 3);
    assert_at_most(play(h, 0.4), 0.03);
    assert_true(trial_holds(h->t, main_hand, h->cube));
    assert_int_equal(h->warning_count, 1);
    assert_contains(h->warning, warning);
    palpa_warning polled;
    assert_true(palpa_world_next_warning(h->t->world, &polled, sizeof polled));
    assert_int_equal(polled.code, code);
    assert_int_equal(polled.count, 1);
    assert_contains(polled.message, warning);
    assert_false(palpa_world_next_warning(h->t->world, &polled, sizeof polled));
}

SCENARIO(a_clock_that_restarts_is_reported_and_nothing_stops_or_drops)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        host *h = start(t, seed);
        double setback = seed % 2 ? h->real_time + h->display_offset : 0.1 * (double)seed;
        h->display_offset = h->sample_offset = h->display_offset - setback;
        assert_carries_on(h, PALPA_WARNING_STEP_CLOCK, "carries on");
        assert_ok(palpa_world_release(t->world, t->side));
        trial_collect_events(t);
        assert_near(trial_last(t, PALPA_EVENT_RELEASE).time, h->real_time + h->display_offset,
                    0.03);
    }
}

SCENARIO(one_time_in_milliseconds_is_reported_and_ignored)
{
    for (uint64_t seed = 1; seed <= 6; seed++) {
        host *h = start(t, seed);
        if (seed % 2) {
            h->sample_factor = 1000;
            h->sampled_at = -1;
        }
        show_frame_as(h, 1000 * (h->real_time + h->display_offset));
        h->sample_factor = 1;
        assert_carries_on(h, PALPA_WARNING_STEP_CLOCK, "ignored");
    }
}

SCENARIO(times_that_are_all_in_milliseconds_are_reported)
{
    host *h = start(t, 1);
    for (int frame = 0; frame < 5; frame++)
        show_frame_as(h, 1000 * (h->real_time + h->display_offset));
    assert_contains(h->warning, "not milliseconds");
}

SCENARIO(samples_on_another_clock_are_reported_and_still_move_the_hand)
{
    const double offsets[] = {-1.7e9, -3, -0.7, 0.25, 0.9, 40, 1.7e9, 0};
    for (size_t index = 0; index < COUNT_OF(offsets); index++) {
        host *h = start(t, index + 1);
        h->sample_offset += offsets[index];
        h->sample_factor = offsets[index] == 0 ? 1000 : 1;
        assert_carries_on(h, PALPA_WARNING_SAMPLE_CLOCK, "another clock");
        h->sample_offset = h->display_offset;
        h->sample_factor = 1;
        play(h, 0.4);
        assert_at_most(play(h, 0.4), 0.015);
    }
}

SCENARIO(a_stall_or_a_late_sample_is_no_fault)
{
    host *h = start(t, 1);
    h->sample_offset -= 0.2;
    const double stalls[] = {0.3, 0.99, 1.01, 5, 600};
    for (size_t index = 0; index < COUNT_OF(stalls); index++) {
        h->real_time += stalls[index];
        int before = h->step_count;
        play(h, 0.3);
        assert_near(h->step_count - before, 27 + 22, 3);
    }
    assert_int_equal(h->warning_count, 0);
}

SCENARIO(costly_steps_slow_the_world_but_not_the_frames_or_the_hand)
{
    const double costs[] = {0.012, 0.016, 0.025, 0.04};
    for (size_t index = 0; index < COUNT_OF(costs); index++) {
        host *h = start(t, index + 1);
        h->drawing_cost = 0.003;
        float worst = 0;
        for (double end = h->real_time + 1.5; h->real_time < end;) {
            h->step_cost = costs[index] * random_between(&h->random, 0.95F, 1.2F);
            worst = fmaxf(worst, show_frame(h));
            assert_within(h->frame_steps, 1, 3);
        }
        assert_at_most(worst, 0.04);
        assert_near(palpa_world_pace(t->world, 0.1), 2 * trial_step_seconds, 1e-9);
        // What was lost is not made up in a rush.
        h->step_cost = 0.002;
        for (int frame = 0; frame < 10; frame++) {
            show_frame(h);
            assert_at_most(h->frame_steps, 3);
        }
        assert_near(palpa_world_pace(t->world, 0.1), 0.1, 0);
        assert_true(trial_holds(t, main_hand, h->cube));
    }
}

SCENARIO(a_slow_display_with_cheap_steps_runs_in_real_time)
{
    host *h = start(t, 1);
    double began = h->real_time;
    int before = h->step_count;
    for (int frame = 0; frame < 20; frame++) {
        h->step_cost = random_between(&h->random, 0.0005F, 0.003F);
        h->drawing_cost = frame == 19 ? 0 : random_between(&h->random, 0.03F, 0.17F);
        double shown = h->real_time;
        show_frame(h);
        assert_near((h->step_count - before) * trial_step_seconds, shown - began, 0.023);
    }
}

SCENARIO(a_film_that_renders_slowly_loses_no_step)
{
    host *h = start(t, 1);
    h->step_cost = 0.05;
    double shown = h->real_time + h->display_offset;
    show_frame_as(h, shown);
    for (int frame = 1; frame <= 10; frame++) {
        assert_ok(palpa_world_advance(t->world, shown + 0.1 * frame));
        assert_int_equal(h->frame_steps, 1 + 9 * frame);
    }
}

#define ONCE(name) cmocka_unit_test_setup_teardown(name, trial_set_up_right, trial_tear_down)

int main(void)
{
    const struct CMUnitTest tests[] = {
        ONCE(a_clock_that_restarts_is_reported_and_nothing_stops_or_drops),
        ONCE(one_time_in_milliseconds_is_reported_and_ignored),
        ONCE(times_that_are_all_in_milliseconds_are_reported),
        ONCE(samples_on_another_clock_are_reported_and_still_move_the_hand),
        ONCE(a_stall_or_a_late_sample_is_no_fault),
        ONCE(costly_steps_slow_the_world_but_not_the_frames_or_the_hand),
        ONCE(a_slow_display_with_cheap_steps_runs_in_real_time),
        ONCE(a_film_that_renders_slowly_loses_no_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
