// A runtime moves tracking space, so that every pose jumps.
#include "scenarios/harness/trial.h"

static const vec3 held_at = {0.2F, 1.2F, -0.4F};

static palpa_pose random_shift(random_source *random)
{
    vec3 way = quat_rotate(quat_from_axis_angle(vec3_unit_y, random_between(random, 0, 7)),
                           vec3_make(random_between(random, 0.5F, 2), 0, 0));
    return pose_make(way, quat_from_axis_angle(vec3_unit_y, random_between(random, -3, 3)));
}

// From now on, a pose in the old space is `shift` times that in the new one.
static void recentre(trial *t, palpa_pose shift, palpa_pose origin)
{
    assert_ok(palpa_world_recentre_player(t->world, trial_mirror(t, origin)));
    for (int hand = 0; hand < 2; hand++)
        t->played[hand].wrist = t->cues[hand].wrist = pose_mul(shift, t->cues[hand].wrist);
}

SCENARIO(a_recentre_carries_what_is_held_and_disturbs_nothing_on_the_way)
{
    for (uint64_t seed = 0; seed < 12; seed++) {
        trial_reset(t);
        random_source random = {seed};
        t->sample_phase = (int)(seed % 3);
        palpa_pose shift = random_shift(&random);
        vec3 arrival = pose_apply(shift, held_at);
        if (vec3_distance(arrival, held_at) < 0.5F)
            continue;
        palpa_body_id cube = trial_add_cube(t, held_at);
        palpa_body_id post = trial_add_box(t, vec3_make(0.04F, 0.6F, 0.04F),
                                           vec3_lerp(held_at, arrival, 0.5F), 0.2F);
        t->port->set_gravity_scale(t->port->user, trial_body(t, post).handle, 0);
        trial_start_holding(t, cube, held_at);
        // Between closing and opening, only the gesture's past says that it is still a pinch.
        t->cues[main_hand].posture.pinch_gap = 0.017F;
        trial_glide(t, 0.2);
        trial_wait(t, 0.2);

        recentre(t, shift, pose_identity);
        t->cues[main_hand].tracking = seed % 2 ? cue_zeros : cue_tracked;
        trial_watch(t, cube);
        trial_wait(t, 0.2);
        t->cues[main_hand].tracking = cue_tracked;
        trial_wait(t, 0.3);
        assert_true(trial_holds(t, main_hand, cube) && trial_hand(t, main_hand).solid);
        assert_at_most(vec3_distance(trial_position(t, cube), arrival), 0.003);
        assert_at_most(t->fastest, 0.05);
        assert_true(trial_speed(t, post) == 0);
    }
}

SCENARIO(letting_go_just_after_a_recentre_throws_nothing)
{
    palpa_body_id cube = trial_add_cube(t, held_at);
    trial_start_holding(t, cube, held_at);
    t->port->set_gravity_scale(t->port->user, trial_body(t, cube).handle, 0);
    recentre(t, pose_make(vec3_make(0.1F, 0, 0), quat_identity), pose_identity);
    trial_watch(t, cube);
    trial_wait(t, 0.034);
    t->cues[main_hand].posture.pinch_gap = 0.08F;
    trial_wait(t, 0.3);
    assert_false(trial_holds(t, main_hand, cube));
    assert_at_most(t->fastest, 0.01);
}

SCENARIO(with_the_origin_moved_to_match_even_a_fixed_rail_stays_in_the_hand)
{
    random_source random = {1};
    palpa_body_id rail = trial_add_box(t, vec3_make(1, 0.02F, 0.02F), held_at, 0);
    trial_start_holding(t, rail, held_at);
    palpa_pose shift = random_shift(&random);
    recentre(t, shift, pose_inverse(shift));
    for (int step = 0; step < 20; step++) {
        trial_step(t);
        assert_true(trial_holds(t, main_hand, rail) && trial_hand(t, main_hand).solid);
        assert_true(trial_hand(t, main_hand).separation < 0.001F);
    }
    recentre(t, shift, pose_inverse(shift));
    trial_wait(t, 0.2);
    assert_false(trial_holds(t, main_hand, rail));
    assert_at_most(trial_hand(t, main_hand).separation, 0.001);
}

SCENARIO(two_hands_carry_a_bar_through_a_recentre_though_one_is_lost)
{
    for (int lost = 0; lost < 3; lost++) {
        trial_reset(t);
        random_source random = {(uint64_t)lost};
        palpa_body_id bar = trial_add_box(t, vec3_make(0.6F, 0.02F, 0.02F), vec3_zero, 0.5F);
        t->cues[other_hand] = cue_mirrored(cue_pinching(vec3_make(0.25F, 0, 0), 0.06F));
        trial_start_holding(t, bar, vec3_make(0.25F, 0, 0));
        t->cues[other_hand].posture.pinch_gap = 0;
        trial_glide(t, 0.3);
        trial_wait(t, 0.4);
        palpa_pose shift = random_shift(&random);
        recentre(t, shift, pose_identity);
        trial_watch(t, bar);
        if (lost < 2)
            t->cues[lost].tracking = cue_zeros;
        trial_wait(t, 0.2);
        t->cues[main_hand].tracking = t->cues[other_hand].tracking = cue_tracked;
        trial_wait(t, 0.3);
        assert_int_equal(trial_body(t, bar).held_by, PALPA_BOTH_HANDS);
        assert_at_most(vec3_distance(trial_position(t, bar), shift.position), 0.003);
        assert_at_most(t->fastest, 0.05);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_recentre_carries_what_is_held_and_disturbs_nothing_on_the_way),
        EITHER_HAND(letting_go_just_after_a_recentre_throws_nothing),
        EITHER_HAND(with_the_origin_moved_to_match_even_a_fixed_rail_stays_in_the_hand),
        EITHER_HAND(two_hands_carry_a_bar_through_a_recentre_though_one_is_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
