// Cracking, hanging and rolling up.
#include "rope/rig.h"

#include <stdlib.h>

static const vec3 down = {0, -1, 0};
static const float handle_peak_metres_a_second = 6.283F;

// The handle goes 0.6 m out and back in 0.3 s. Returns the tip's peak speed, from step to step.
static float flick(rig *rig)
{
    float start = rig->time;
    float peak = 0;
    while (rig->time < start + 1.5F) {
        float share = fminf((rig->time + rig_step_seconds - start) / 0.3F, 1);
        rig->bodies[0].to.position.x = 0.3F * (1 - cosf(2 * half_turn_radians * share));
        vec3 before = rig_tip(rig);
        rig_step(rig);
        peak = fmaxf(peak, vec3_distance(before, rig_tip(rig)) / rig_step_seconds);
    }
    return peak;
}

TEST(a_tapered_whip_cracks_and_a_uniform_rope_does_not)
{
    palpa_rope_desc desc = whip_desc(vec3_make(0, 3, 0), down);
    rig whip = rig_make_held(&desc);
    desc.tip_radius = desc.radius;
    rig uniform = rig_make_held(&desc);
    float whip_peak = flick(&whip);
    float uniform_peak = flick(&uniform);
    assert_at_least(whip_peak / handle_peak_metres_a_second, 5);
    assert_at_least(whip_peak / uniform_peak, 2);
    assert_at_most(whip.worst_stretch, 0.01);
    assert_at_most(uniform.worst_stretch, 0.01);
    assert_int_equal(whip.crack_count, 1);
    assert_within(whip.loudest_crack, whip_peak, 2 * whip_peak);
    assert_int_equal(uniform.crack_count, 0);

    rig_wait(&whip, 10);
    assert_at_most(rig_fastest(&whip), 0.005);
    assert_at_most(vec3_distance(rig_tip(&whip), vec3_make(0, 0.6F, 0)), 0.005);
    rig_free(&whip);
    rig_free(&uniform);
}

// The flick throws the whip straight up, through the place where its handle is.
TEST(a_whips_own_handle_does_not_spoil_the_crack)
{
    const float lengths[] = {0.02F, 0.2F, 0.4F};
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        palpa_rope_desc desc = whip_desc(vec3_make(0, 3, 0), down);
        rig whip = rig_make_held(&desc);
        whip.bodies[0].shape = make_round(PALPA_SHAPE_CAPSULE, 0.015F, lengths[i]);
        rig_wait(&whip, 0.1F * (float)i);
        assert_at_least(flick(&whip) / handle_peak_metres_a_second, 5);
        rig_free(&whip);
    }
}

TEST(a_large_body_stops_a_fast_rope_that_is_tied_to_it)
{
    palpa_rope_desc desc = whip_desc(vec3_make(0, 0.03F, 0), vec3_make(1, 1, 0));
    rig rig = rig_make(&desc);
    palpa_rope_body *deck = rig_add(&rig, make_box(6, 0.02F, 6), vec3_zero);
    assert_ok(palpa_rope_tie(rig.rope, 0, deck->key, desc.start, NULL));
    float lowest = INFINITY;
    float fastest = 0;
    while (rig.time < 2) {
        rig_step(&rig);
        lowest = fminf(lowest, rig_tip(&rig).y);
        fastest = fmaxf(fastest, rig_fastest(&rig));
    }
    assert_at_least(fastest, 4);
    assert_at_least(lowest, 0.01);
    rig_free(&rig);
}

TEST(a_whip_keeps_its_length_with_any_number_of_links)
{
    const uint32_t counts[] = {1, 2, 7, 100, 300};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        palpa_rope_desc desc = whip_desc(vec3_make(0, 3, 0), down);
        desc.link_count = counts[i];
        rig whip = rig_make_held(&desc);
        assert_at_most(flick(&whip), 100);
        assert_at_most(whip.worst_stretch, 0.01);
        rig_free(&whip);
    }
}

TEST(a_heavy_body_dropped_on_a_rope_hangs_from_it)
{
    palpa_rope_desc desc = whip_desc(vec3_make(0, 3, 0), vec3_unit_x);
    rig rig = rig_make_held(&desc);
    palpa_rope_body *weight = rig_add(&rig, NULL, rig_tip(&rig));
    weight->mass = 2;
    assert_ok(palpa_rope_tie(rig.rope, desc.length, weight->key, vec3_zero, NULL));
    float lowest = INFINITY;
    while (rig.time < 5) {
        rig_step(&rig);
        lowest = fminf(lowest, weight->to.position.y);
        assert_true(vec3_distance(weight->to.position, rig_tip(&rig)) < 0.001F);
    }
    assert_near(lowest, 0.6, 0.024);
    assert_at_most(rig.worst_stretch, 0.01);
    rig_free(&rig);
}

TEST(the_handle_feels_the_weight_of_the_rope)
{
    palpa_rope_desc desc = whip_desc(vec3_zero, down);
    desc.tip_radius = desc.radius;
    rig rig = rig_make_held(&desc);
    rig_wait(&rig, 1);
    double newtons = 9.81 * desc.density * 3.14159 * desc.radius * desc.radius * desc.length;
    assert_near(-rig.bodies[0].impulse.y / rig_step_seconds, newtons, 0.01 * newtons);
    assert_near(rig.state.tension, newtons, 0.03 * newtons);
    rig_free(&rig);
}

static float farthest_from_handle(const rig *rig)
{
    float farthest = 0;
    for (uint32_t i = 0; i < rig->state.point_count; i++)
        farthest = fmaxf(farthest, vec3_distance(rig->state.points[i], rig->bodies[0].to.position));
    return farthest;
}

// Whole turns that it makes about one axis. Loops that fold back or cross over cancel out.
static float turns_of(const rig *rig)
{
    const vec3 *points = rig->state.points;
    vec3 total = vec3_zero;
    for (uint32_t i = 2; i < rig->state.point_count; i++) {
        vec3 before = vec3_direction(vec3_sub(points[i - 1], points[i - 2]), vec3_zero);
        vec3 after = vec3_direction(vec3_sub(points[i], points[i - 1]), vec3_zero);
        total = vec3_add(total, quat_to_turn(quat_from_to(before, after)));
    }
    return vec3_length(total) / (2 * half_turn_radians);
}

TEST(a_whip_rolls_into_a_coil_that_swings_and_unrolls)
{
    random_source random = {5};
    for (uint32_t round = 0; round < 12; round++) {
        palpa_rope_desc desc =
            whip_desc(vec3_make(0, 3, 0), round < 3 ? down : random_normal_vec3(&random, 1));
        desc.link_count = 30 + round % 4 * 10;
        rig whip = rig_make_held(&desc);
        rig_wait(&whip, random_between(&random, 0.1F, 1));
        assert_ok(palpa_rope_set_rolled(whip.rope, true, NULL));
        rig_wait(&whip, 1.5F);
        assert_at_most(farthest_from_handle(&whip), 0.2);
        assert_at_least(turns_of(&whip), 4.5);
        rig_wait(&whip, 4);
        assert_at_most(rig_fastest(&whip), 0.02);

        for (int step = 0; step < 15; step++) {
            whip.bodies[0].to.position =
                vec3_add(whip.bodies[0].to.position, (vec3){.01F, 0, .01F});
            rig_step(&whip);
        }
        rig_wait(&whip, 0.2F);
        assert_at_least(rig_fastest(&whip), 0.1);
        assert_at_most(farthest_from_handle(&whip), 0.25);

        assert_ok(palpa_rope_set_rolled(whip.rope, false, NULL));
        rig_wait(&whip, 4);
        assert_at_least(farthest_from_handle(&whip), 2.35);
        assert_at_most(whip.worst_stretch, 0.01);
        rig_free(&whip);
    }
}

TEST(a_whip_can_start_as_a_coil)
{
    palpa_rope_desc desc = whip_desc(vec3_make(0, 3, 0), vec3_unit_x);
    rig whip = rig_make_held(&desc);
    assert_ok(palpa_rope_set_rolled(whip.rope, true, NULL));
    float fastest = 0;
    float farthest = 0;
    while (whip.time < 1) {
        rig_step(&whip);
        fastest = fmaxf(fastest, rig_fastest(&whip));
        farthest = fmaxf(farthest, farthest_from_handle(&whip));
    }
    assert_at_most(farthest, 0.2);
    assert_at_most(fastest, 1);
    assert_at_least(turns_of(&whip), 4.5);
    rig_free(&whip);
}

TEST(steps_allocate_nothing_and_repeat_exactly)
{
    ledger counts = {0};
    palpa_hooks hooks = ledger_hooks(&counts);
    palpa_rope_desc desc = whip_desc(vec3_make(0, 2, 0), vec3_unit_z);
    desc.hooks = &hooks;
    rig rigs[2];
    for (int i = 0; i < 2; i++) {
        rigs[i] = rig_make_held(&desc);
        rig_add(&rigs[i], make_box(9, 0.1F, 9), vec3_zero);
        rig_step(&rigs[i]);
        long before = counts.allocations;
        flick(&rigs[i]);
        assert_int_equal(counts.allocations, before);
    }
    assert_true(counts.allocations > 0);
    assert_memory_equal(rigs[0].state.points, rigs[1].state.points, 31 * sizeof(vec3));
    rig_free(&rigs[0]);
    rig_free(&rigs[1]);
}

TEST(bad_input_is_named_and_changes_nothing)
{
    palpa_error error;
    palpa_rope *rope;
    palpa_rope_desc desc = whip_desc(vec3_zero, down);
    desc.length = -1;
    assert_int_equal(palpa_rope_create(&desc, &rope, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "rope length must be positive, got -1");
    desc = whip_desc(vec3_zero, vec3_zero);
    assert_int_equal(palpa_rope_create(&desc, &rope, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "direction");

    desc.direction = vec3_unit_x;
    rig rig = rig_make(&desc);
    assert_int_equal(palpa_rope_set_rolled(rig.rope, true, &error), PALPA_ERROR_STATE);
    assert_contains(error.message, "handle");
    assert_int_equal(palpa_rope_tie(rig.rope, 3, 0, vec3_zero, &error), PALPA_ERROR_ARGUMENT);
    assert_ok(palpa_rope_tie(rig.rope, 1, 7, vec3_zero, &error));
    assert_int_equal(palpa_rope_step(rig.rope, 0.01, down, NULL, 0, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "key 7");
    palpa_rope_untie(rig.rope, 7);
    rig_add(&rig, NULL, vec3_make(NAN, 0, 0));
    assert_int_equal(palpa_rope_step(rig.rope, 0.01, down, rig.bodies, 1, &error),
                     PALPA_ERROR_ARGUMENT);
    assert_int_equal(palpa_rope_step(rig.rope, NAN, down, NULL, 0, &error), PALPA_ERROR_ARGUMENT);
    assert_true(rig_tip(&rig).y == 0);
    rig_free(&rig);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_tapered_whip_cracks_and_a_uniform_rope_does_not),
        cmocka_unit_test(a_whips_own_handle_does_not_spoil_the_crack),
        cmocka_unit_test(a_large_body_stops_a_fast_rope_that_is_tied_to_it),
        cmocka_unit_test(a_whip_keeps_its_length_with_any_number_of_links),
        cmocka_unit_test(a_heavy_body_dropped_on_a_rope_hangs_from_it),
        cmocka_unit_test(the_handle_feels_the_weight_of_the_rope),
        cmocka_unit_test(a_whip_rolls_into_a_coil_that_swings_and_unrolls),
        cmocka_unit_test(a_whip_can_start_as_a_coil),
        cmocka_unit_test(steps_allocate_nothing_and_repeat_exactly),
        cmocka_unit_test(bad_input_is_named_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
