// Ropes against each other.
#include "scenarios/harness/ropes.h"
#include "support/strands.h"

static const palpa_body_id the_world = {0};

static int round_count(void)
{
    return test_is_full() ? 40 : 4;
}

static palpa_rope_id add_random_rope(trial *t, random_source *random, vec3 from, vec3 to)
{
    palpa_rope_desc desc = rope_between(from, to);
    desc.link_count = (uint32_t)random_between(random, 12, 60);
    desc.radius = random_between(random, 0.002F, 0.012F);
    desc.tip_radius = random_between(random, 0, 1) < 0.5F ? desc.radius : 0.002F;
    return trial_add_rope(t, desc);
}

// Level along X, and tied at both ends.
static palpa_rope_id add_line(trial *t, random_source *random)
{
    palpa_rope_id line = add_random_rope(t, random, vec3_make(-1, 0, 0), vec3_make(1, 0, 0));
    assert_ok(palpa_world_tie_rope(t->world, line, 0, the_world));
    assert_ok(palpa_world_tie_rope(t->world, line, trial_rope(t, line).length, the_world));
    return line;
}

typedef struct meeting {
    palpa_rope_id ropes[2];
    float jump;  // the most that the linking number changed in a step; about 1 if they pass through
    float depth; // the deepest that they were in each other, as a share of their radii
    bool has_touched;
} meeting;

static void step_meeting(trial *t, meeting *meeting)
{
    palpa_rope_state a = trial_rope(t, meeting->ropes[0]);
    palpa_rope_state b = trial_rope(t, meeting->ropes[1]);
    float before = linking_number(a.points, a.point_count, b.points, b.point_count);
    trial_step(t);
    float after = linking_number(a.points, a.point_count, b.points, b.point_count);
    meeting->jump = fmaxf(meeting->jump, fabsf(after - before));
    for (uint32_t i = 0; i + 1 < a.point_count; i++) {
        for (uint32_t j = 0; j + 1 < b.point_count; j++) {
            float gap = segments_gap(&a.points[i], &b.points[j]);
            meeting->depth = fmaxf(meeting->depth, 1 - gap / (a.radii[i + 1] + b.radii[j + 1]));
            meeting->has_touched |= gap < a.radii[i] + b.radii[j] + 0.001F;
        }
    }
}

SCENARIO(a_rope_that_is_dragged_across_another_rides_over_it)
{
    random_source random = {10 + t->side};
    meeting worst = {0};
    for (int round = 0; round < round_count(); round++) {
        trial_reset(t);
        float speed = round % 2 ? 3 : 0.2F;
        palpa_rope_id line = add_line(t, &random);
        vec3 top = {random_between(&random, -0.6F, 0.6F), random_between(&random, 0.1F, 0.3F),
                    -0.05F * speed - 0.03F};
        palpa_body_id hook = trial_add_kinematic(t, make_round(PALPA_SHAPE_SPHERE, 0.01F, 0), top);
        palpa_rope_id hung =
            add_random_rope(t, &random, top, vec3_add_scaled(top, vec3_unit_y, -2));
        assert_ok(palpa_world_tie_rope(t->world, hung, 0, hook));
        trial_set_velocity(t, hook,
                           vec3_make(random_between(&random, -0.3F, 0.3F) * speed, 0, speed));
        worst = (meeting){{line, hung}, .jump = worst.jump, .depth = worst.depth};
        for (int step = 0; step < (round % 2 ? 60 : 150); step++)
            step_meeting(t, &worst);
        assert_true(worst.has_touched);
    }
    assert_at_most(worst.jump, 0.5);
    assert_at_most(worst.depth, 0.2);
}

SCENARIO(a_rope_that_is_dropped_across_another_hangs_there_and_gains_no_energy)
{
    random_source random = {20 + t->side};
    meeting worst = {0};
    float gained = 0;
    for (int round = 0; round < round_count(); round++) {
        trial_reset(t);
        palpa_rope_id line = add_line(t, &random);
        float speed = round % 2 ? 3 : 0.2F;
        vec3 middle = {random_between(&random, -0.5F, 0.5F), 0.025F + speed * speed / 19.62F, 0};
        vec3 half = {random_between(&random, -0.3F, 0.3F), 0, 0.5F};
        palpa_rope_desc desc = rope_between(vec3_sub(middle, half), vec3_add(middle, half));
        desc.link_count = (uint32_t)random_between(&random, 12, 60);
        desc.radius = desc.tip_radius = random_between(&random, 0.002F, 0.012F);
        palpa_rope_id laid = trial_add_rope(t, desc);
        worst = (meeting){{line, laid}, .jump = worst.jump, .depth = worst.depth};
        float first = 0;
        for (int step = 0; step < 150; step++) {
            palpa_rope_state states[] = {trial_rope(t, line), trial_rope(t, laid)};
            float energy = rope_energy(&states[0]) + rope_energy(&states[1]);
            first = step ? first : energy;
            gained = fmaxf(gained, energy - first);
            step_meeting(t, &worst);
        }
        assert_within(trial_rope_point(t, laid, (int)desc.link_count / 2).y, -0.25, 0.05);
    }
    assert_at_most(worst.jump, 0.5);
    assert_at_most(worst.depth, 0.2);
    assert_at_most(1000 * gained, 0.1);
}

SCENARIO(a_line_bears_a_rope_with_a_weight_on_each_end)
{
    random_source random = {30 + t->side};
    palpa_rope_id line = add_line(t, &random);
    palpa_rope_desc desc = rope_between(vec3_make(0, 0.03F, -0.4F), vec3_make(0, 0.03F, 0.4F));
    desc.radius = desc.tip_radius = 0.005F;
    meeting met = {{line, trial_add_rope(t, desc)}, 0, 0, false};
    palpa_body_id weights[2];
    for (int end = 0; end < 2; end++) {
        weights[end] = trial_add_box(t, vec3_make(0.06F, 0.06F, 0.06F),
                                     vec3_make(0, 0, end ? 0.4F : -0.4F), 1);
        assert_ok(
            palpa_world_tie_rope(t->world, met.ropes[1], end ? desc.length : 0, weights[end]));
    }
    for (int step = 0; step < 180; step++)
        step_meeting(t, &met);
    assert_at_most(met.jump, 0.5);
    assert_at_most(met.depth, 0.2);
    assert_within(trial_position(t, weights[0]).y + trial_position(t, weights[1]).y, -1, -0.6);
}

SCENARIO(two_ropes_that_are_tied_to_one_hook_hang_still)
{
    palpa_rope_id ropes[2];
    for (int i = 0; i < 2; i++) {
        ropes[i] = trial_add_rope(t, rope_between(vec3_zero, vec3_make(0.05F * (float)i, -1, 0)));
        assert_ok(palpa_world_tie_rope(t->world, ropes[i], 0, the_world));
    }
    trial_wait(t, 4);
    float fastest = 0;
    for (int i = 0; i < 2; i++) {
        palpa_rope_state state = trial_rope(t, ropes[i]);
        for (uint32_t point = 0; point < state.point_count; point++)
            fastest = fmaxf(fastest, vec3_length(state.velocities[point]));
    }
    assert_at_most(fastest, 0.005);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_rope_that_is_dragged_across_another_rides_over_it),
        EITHER_HAND(a_rope_that_is_dropped_across_another_hangs_there_and_gains_no_energy),
        EITHER_HAND(a_line_bears_a_rope_with_a_weight_on_each_end),
        EITHER_HAND(two_ropes_that_are_tied_to_one_hook_hang_still),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
