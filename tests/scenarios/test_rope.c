// Ropes among the engine's bodies, and in the hand.
#include "scenarios/harness/ropes.h"

#include <stdlib.h>

static const palpa_body_id the_world = {0};
static const vec3 down = {0, -1, 0};

// Waits, and returns the worst error in the rope's length meanwhile.
static float stretch_during(trial *t, palpa_rope_id rope, double seconds)
{
    float worst = 0;
    for (double end = t->time + seconds; t->time < end;) {
        trial_step(t);
        worst = fmaxf(worst, trial_rope_stretch(t, rope));
    }
    return worst;
}

static palpa_body_id tie_weight(trial *t, palpa_rope_id rope, float mass)
{
    vec3 tip = trial_rope_point(t, rope, -1);
    palpa_body_id weight =
        trial_add_box(t, vec3_make(0.1F, 0.1F, 0.1F), vec3_add_scaled(tip, down, 0.05F), mass);
    assert_ok(palpa_world_tie_rope(t->world, rope, trial_rope(t, rope).length, weight));
    return weight;
}

SCENARIO(two_kilograms_hang_from_a_rope_and_settle)
{
    const vec3 tips[] = {{0, -2, 0}, {1.2F, -1.6F, 0}, {0, 0, 2}};
    for (size_t i = 0; i < COUNT_OF(tips); i++) {
        trial_reset(t);
        palpa_rope_id rope = trial_add_rope(t, rope_between(vec3_zero, tips[i]));
        assert_ok(palpa_world_tie_rope(t->world, rope, 0, the_world));
        palpa_body_id weight = tie_weight(t, rope, 2);
        assert_at_most(stretch_during(t, rope, i ? 14 : 1), 0.01);
        assert_at_most(trial_speed(t, weight), 0.01);
        assert_at_most(vec3_distance(trial_position(t, weight), vec3_make(0, -2.05F, 0)), 0.01);
    }
}

SCENARIO(a_weight_on_a_rope_over_a_beam_lifts_a_lighter_one)
{
    palpa_pose across = pose_make(vec3_zero, quat_from_to(vec3_unit_y, vec3_unit_z));
    trial_add(t, make_round(PALPA_SHAPE_CYLINDER, 0.15F, 3), across, 0);
    trial_add_box(t, vec3_make(5, 0.1F, 5), vec3_make(0, -1.35F, 0), 0);
    palpa_rope_desc desc = rope_between(vec3_make(-1.2F, 0.16F, 0), vec3_make(1.2F, 0.16F, 0));
    desc.radius = desc.tip_radius = 0.006F;
    desc.friction = 0.1F;
    palpa_rope_id rope = trial_add_rope(t, desc);
    palpa_body_id heavy = tie_weight(t, rope, 2);
    palpa_body_id light =
        trial_add_box(t, vec3_make(0.1F, 0.1F, 0.1F), vec3_make(-1.2F, 0.11F, 0), 1);
    assert_ok(palpa_world_tie_rope(t->world, rope, 0, light));
    assert_at_most(stretch_during(t, rope, 6), 0.01);
    assert_near(trial_position(t, heavy).y, -1.25, 0.02);
    assert_within(trial_position(t, light).y, -0.8, -0.4);
}

SCENARIO(a_weight_that_hangs_over_a_bar_comes_to_rest)
{
    random_source random = {8};
    for (int run = 0; run < 3; run++) {
        trial_reset(t);
        palpa_pose across =
            pose_make(vec3_make(0, -0.06F, 0), quat_from_to(vec3_unit_y, vec3_unit_z));
        trial_add(t, make_round(PALPA_SHAPE_CYLINDER, 0.05F, 2), across, 0);
        float length = random_between(&random, 0.3F, 0.6F);
        palpa_rope_desc desc = rope_between(vec3_make(-0.5F, 0, 0), vec3_make(length, 0, 0));
        desc.radius = desc.tip_radius = 0.005F;
        palpa_rope_id rope = trial_add_rope(t, desc);
        assert_ok(palpa_world_tie_rope(t->world, rope, 0, (palpa_body_id){0}));
        palpa_body_id weight = tie_weight(t, rope, random_between(&random, 0.2F, 5));
        trial_wait(t, 8);
        assert_at_most(trial_speed(t, weight), 0.15);
        assert_at_most(vec3_length(trial_body(t, weight).motion.angular_velocity), 1);
    }
}

SCENARIO(a_platform_that_rises_into_a_rope_carries_it)
{
    trial_add_table(t);
    palpa_rope_id rope =
        trial_add_rope(t, rope_between(vec3_make(-1.5F, 0.02F, 0), vec3_make(1.5F, 0.02F, 0)));
    palpa_body_id platform = trial_add_kinematic(t, make_box(4, 0.01F, 1), vec3_make(0, -0.3F, 0));
    trial_wait(t, 1);
    trial_set_velocity(t, platform, vec3_make(0, 2, 0));
    float lowest = INFINITY;
    for (int step = 0; step < 90; step++) {
        trial_step(t);
        for (int i = 0; i <= 30; i++)
            lowest = fminf(lowest, trial_rope_point(t, rope, i).y - trial_rope(t, rope).radii[i] -
                                       trial_position(t, platform).y - 0.005F);
    }
    assert_at_least(lowest, -0.0005);
    assert_at_most(trial_rope_point(t, rope, 15).y - trial_position(t, platform).y, 0.02);
}

// The turns that the rope makes about an upright line.
static float turns_about(trial *t, palpa_rope_id rope, vec3 pole)
{
    float radians = 0;
    for (int i = 0; i < 30; i++) {
        vec3 a = vec3_sub(trial_rope_point(t, rope, i), pole);
        vec3 b = vec3_sub(trial_rope_point(t, rope, i + 1), pole);
        radians += atan2f(a.z * b.x - a.x * b.z, a.x * b.x + a.z * b.z);
    }
    return radians / (2 * half_turn_radians);
}

SCENARIO(a_rope_whirled_at_30_metres_a_second_is_stopped_by_a_thin_pole)
{
    for (int phase = 0; phase < 10; phase++) {
        trial_reset(t);
        palpa_rope_id rope = trial_add_rope(t, rope_between(vec3_zero, vec3_make(3, 0, 0)));
        palpa_body_id hub = trial_add_kinematic(t, make_box(0.1F, 0.1F, 0.1F), vec3_zero);
        assert_ok(palpa_world_tie_rope(t->world, rope, 0, the_world));
        assert_ok(palpa_world_tie_rope(t->world, rope, 3, hub));
        palpa_pose pose = pose_identity;
        for (int step = 1; step <= 60; step++) {
            float radians = 10.1F * (float)trial_step_seconds * fminf((float)step / 45, 1);
            pose.rotation = quat_turned(pose.rotation, vec3_make(0, radians, 0));
            assert_ok(
                palpa_world_move_body(t->world, hub, trial_mirror(t, pose), trial_step_seconds));
            trial_step(t);
        }
        assert_ok(palpa_world_remove_body(t->world, hub));
        assert_true(vec3_length(trial_rope(t, rope).velocities[30]) > 30);
        quat ahead = quat_from_axis_angle(vec3_unit_y, 0.1F + 0.013F * (float)phase);
        vec3 pole = vec3_scale(quat_rotate(ahead, trial_rope_point(t, rope, -1)),
                               0.6F + 0.031F * (float)phase);
        trial_add(t, make_round(PALPA_SHAPE_CYLINDER, 0.01F, 9), pose_make(pole, quat_identity), 0);
        // It hooks round the pole. One that went through would sweep under half a turn.
        float most_turns = 0;
        for (int step = 0; step < 30; step++) {
            trial_step(t);
            most_turns = fmaxf(most_turns, turns_about(t, rope, pole));
            assert_true(trial_rope_stretch(t, rope) < 0.01F);
        }
        assert_at_least(most_turns, 1);
    }
}

SCENARIO(a_swinging_rope_knocks_a_light_thing_over_and_not_a_heavy_one)
{
    const float masses[] = {0.03F, 10};
    for (size_t i = 0; i < COUNT_OF(masses); i++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_body_id skittle =
            trial_add_box(t, vec3_make(0.05F, 0.3F, 0.05F), vec3_make(0, 0.15F, 0), masses[i]);
        palpa_rope_desc desc = rope_between(vec3_make(0, 1.1F, 0), vec3_make(0.8F, 0.5F, 0));
        desc.radius = desc.tip_radius = 0.005F;
        assert_ok(palpa_world_tie_rope(t->world, trial_add_rope(t, desc), 0, the_world));
        trial_watch(t, skittle);
        trial_wait(t, 3);
        assert_near(trial_position(t, skittle).y, i ? 0.15 : 0.025, 0.005);
        assert_at_most(t->fastest, 3);
    }
}

SCENARIO(a_whip_dropped_on_a_table_lies_still_with_its_handle)
{
    trial_add_table(t);
    trial_whip whip = trial_wield_whip(t, vec3_make(0, 0.3F, 1.3F), quat_identity, vec3_zero);
    t->cues[main_hand].tracking = cue_silent;
    assert_at_most(stretch_during(t, whip.rope, 4), 0.01);
    trial_watch(t, whip.handle);
    vec3 tip = trial_rope_point(t, whip.rope, -1);
    trial_wait(t, 1);
    assert_at_most(t->fastest, 0.002);
    assert_at_most(vec3_distance(tip, trial_rope_point(t, whip.rope, -1)), 0.001);
    vec3 end = pose_apply(trial_body(t, whip.handle).motion.pose, vec3_make(0, 0.13F, 0));
    assert_at_most(vec3_distance(end, trial_rope_point(t, whip.rope, 0)), 0.003);
}

SCENARIO(a_whip_that_hangs_far_over_an_edge_drags_its_handle_off)
{
    trial_add_table(t);
    trial_whip whip = trial_wield_whip(t, vec3_make(0, 0.016F, -1.4F), quat_identity, vec3_zero);
    t->cues[main_hand].tracking = cue_silent;
    trial_wait(t, 2);
    assert_at_most(trial_position(t, whip.handle).y, -1);
}

SCENARIO(a_hand_cracks_a_whip)
{
    trial_whip whip = trial_wield_whip(t, vec3_zero, quat_identity, down);
    trial_wait(t, 1);
    assert_at_most(trial_hand(t, main_hand).separation, 0.005);
    assert_int_equal(trial_count(t, PALPA_EVENT_CRACK), 0);
    t->cues[main_hand] = cue_wielding(vec3_make(0, 0, -0.6F), quat_identity);
    trial_glide(t, 0.17);
    t->cues[main_hand] = cue_wielding(vec3_zero, quat_identity);
    trial_glide(t, 0.17);
    assert_at_most(stretch_during(t, whip.rope, 1.5), 0.01);
    palpa_event crack = trial_last(t, PALPA_EVENT_CRACK);
    assert_true(crack.rope.value == whip.rope.value);
    assert_at_least(crack.speed, 25);
    assert_true(trial_holds(t, main_hand, whip.handle));
}

static float farthest_from_start(trial *t, palpa_rope_id rope)
{
    float farthest = 0;
    for (int i = 0; i <= 30; i++)
        farthest = fmaxf(farthest,
                         vec3_distance(trial_rope_point(t, rope, i), trial_rope_point(t, rope, 0)));
    return farthest;
}

SCENARIO(a_held_whip_rolls_up_off_the_floor_and_goes_with_a_teleport)
{
    trial_add_box(t, vec3_make(9, 0.1F, 9), vec3_make(0, -1.25F, 0), 0);
    trial_whip whip = trial_wield_whip(t, vec3_zero, quat_identity, vec3_zero);
    trial_wait(t, 2);
    assert_ok(palpa_world_set_rope_rolled(t->world, whip.rope, true));
    assert_at_most(stretch_during(t, whip.rope, 1.5), 0.01);
    assert_at_most(farthest_from_start(t, whip.rope), 0.2);

    palpa_pose far = pose_make(vec3_make(10, 0, 0), quat_from_axis_angle(vec3_unit_y, 1));
    assert_ok(palpa_world_teleport_player(t->world, trial_mirror(t, far), 1));
    trial_step(t);
    assert_at_most(trial_rope_gap(t, whip.rope, trial_position(t, whip.handle)), 0.135);
    assert_at_most(farthest_from_start(t, whip.rope), 0.2);
    assert_at_most(vec3_length(trial_rope(t, whip.rope).velocities[30]), 1);
}

SCENARIO(a_hand_picks_a_rope_up_anywhere_and_drops_it)
{
    for (int place = 0; place < 3; place++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_rope_desc desc = rope_between(vec3_make(-1, 0.01F, 0), vec3_make(1, 0.01F, 0));
        desc.radius = desc.tip_radius = 0.008F;
        palpa_rope_id rope = trial_add_rope(t, desc);
        vec3 taken = vec3_make(-0.99F + 0.9F * (float)place, 0.012F, 0);
        trial_pinch_at(t, taken);
        assert_true(trial_last(t, PALPA_EVENT_GRAB).rope.value == rope.value);

        taken.y += 0.5F;
        t->cues[main_hand] = cue_pinching(taken, 0);
        trial_glide(t, 0.6);
        trial_wait(t, 0.5);
        assert_at_most(trial_rope_gap(t, rope, taken), 0.02);

        palpa_body_id proxy = trial_hand(t, main_hand).held;
        t->cues[main_hand].posture.pinch_gap = 0.08F;
        trial_glide(t, 0.2);
        trial_wait(t, 1.5);
        assert_true(trial_last(t, PALPA_EVENT_RELEASE).rope.value == rope.value);
        assert_at_least(trial_rope_gap(t, rope, taken), 0.45);
        palpa_body_state state;
        assert_int_equal(palpa_world_get_body(t->world, proxy, &state, sizeof state),
                         PALPA_ERROR_STALE_ID);
    }
}

SCENARIO(a_hand_hauls_a_weight_up_by_its_rope)
{
    trial_add_table(t);
    palpa_rope_id rope =
        trial_add_rope(t, rope_between(vec3_make(0, 1.5F, 0), vec3_make(0, 0.1F, 0)));
    assert_ok(palpa_world_tie_rope(t->world, rope, 0, the_world));
    palpa_body_id weight = tie_weight(t, rope, 2);
    trial_pinch_at(t, vec3_make(0, 0.6F, 0));
    t->cues[main_hand] = cue_pinching(vec3_make(0.2F, 1.1F, 0), 0);
    trial_glide(t, 1);
    assert_at_most(stretch_during(t, rope, 3), 0.01);
    assert_near(trial_position(t, weight).y, 0.55, 0.04);
}

SCENARIO(a_hand_that_pulls_a_tied_rope_too_far_is_held_back_and_lets_go)
{
    palpa_rope_id rope = trial_add_rope(t, rope_between(vec3_make(0, 1, 0), vec3_make(0, -1, 0)));
    assert_ok(palpa_world_tie_rope(t->world, rope, 0, the_world));
    trial_pinch_at(t, vec3_zero);
    t->cues[main_hand] = cue_pinching(vec3_make(0, -0.2F, 0), 0);
    trial_glide(t, 0.5);
    assert_at_most(stretch_during(t, rope, 1), 0.01);
    assert_near(trial_hand(t, main_hand).separation, 0.2, 0.03);
    t->cues[main_hand] = cue_pinching(vec3_make(0, -0.5F, 0), 0);
    trial_glide(t, 0.5);
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_STRAINED);
    assert_at_most(stretch_during(t, rope, 1), 0.01);
}

SCENARIO(a_rope_that_is_snagged_holds_the_hand_back)
{
    palpa_pose across =
        pose_make(vec3_make(0, -0.03F, -0.8F), quat_from_to(vec3_unit_y, vec3_unit_x));
    trial_add(t, make_round(PALPA_SHAPE_CYLINDER, 0.015F, 3), across, 0);
    trial_whip whip = trial_wield_whip(t, vec3_zero, quat_identity, vec3_zero);
    trial_wait(t, 2);
    assert_ok(palpa_world_tie_rope(t->world, whip.rope, 1.6F, the_world));
    t->cues[main_hand] = cue_wielding(vec3_make(0, 0, 0.25F), quat_identity);
    trial_glide(t, 0.3);
    assert_at_most(stretch_during(t, whip.rope, 1), 0.01);
    assert_at_least(trial_hand(t, main_hand).separation, 0.15);
    trial_watch(t, whip.handle);
    trial_wait(t, 0.5);
    assert_at_most(t->longest_step, 0.001);
}

SCENARIO(ropes_and_their_bodies_can_be_removed_in_any_order)
{
    palpa_body_id hook = trial_add_box(t, vec3_make(0.1F, 0.1F, 0.1F), vec3_make(0, 1, 0), 0);
    palpa_rope_id rope = trial_add_rope(t, rope_between(vec3_make(0, 1, 0), vec3_make(0, -1, 0)));
    assert_ok(palpa_world_tie_rope(t->world, rope, 0, hook));
    palpa_body_id weight = tie_weight(t, rope, 2);
    trial_pinch_at(t, vec3_zero);
    assert_ok(palpa_world_remove_body(t->world, hook));
    trial_wait(t, 1);
    assert_at_least(trial_position(t, weight).y, -1.1);
    assert_at_most(trial_rope_point(t, rope, 0).y, 0.1); // it may pile up on the hand
    assert_int_equal(palpa_world_set_rope_rolled(t->world, rope, true), PALPA_ERROR_STATE);

    assert_ok(palpa_world_remove_rope(t->world, rope));
    trial_wait(t, 1);
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_REMOVED);
    assert_at_most(trial_position(t, weight).y, -5);
    assert_int_equal(palpa_world_remove_rope(t->world, rope), PALPA_ERROR_STALE_ID);
    assert_contains(palpa_world_error(t->world), "names no rope");
}

SCENARIO(an_untied_weight_falls)
{
    palpa_rope_id rope = trial_add_rope(t, rope_between(vec3_zero, down));
    assert_ok(palpa_world_tie_rope(t->world, rope, 0, the_world));
    palpa_body_id weight = tie_weight(t, rope, 2);
    trial_wait(t, 2);
    assert_ok(palpa_world_untie_rope(t->world, rope, weight));
    trial_wait(t, 0.5);
    assert_at_most(trial_position(t, weight).y, -2);
    assert_near(trial_rope_point(t, rope, -1).y, -1, 0.01);
}

SCENARIO(a_settled_whip_allocates_nothing_and_repeats_exactly)
{
    static ledger counts;
    const palpa_hooks hooks = ledger_hooks(&counts);
    vec3 tips[2];
    for (int run = 0; run < 2; run++) {
        trial_restart(t, trial_step_seconds, &hooks);
        trial_add_table(t);
        trial_add_cube(t, vec3_make(0, 0.02F, -0.5F));
        trial_whip whip = trial_wield_whip(t, vec3_make(0, 0.5F, 1), quat_identity, vec3_zero);
        trial_wait(t, 2);
        long before = counts.allocations;
        trial_wait(t, 1);
        assert_int_equal(counts.allocations, before);
        tips[run] = trial_rope_point(t, whip.rope, -1);
    }
    assert_memory_equal(&tips[0], &tips[1], sizeof(vec3));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(two_kilograms_hang_from_a_rope_and_settle),
        EITHER_HAND(a_weight_on_a_rope_over_a_beam_lifts_a_lighter_one),
        EITHER_HAND(a_weight_that_hangs_over_a_bar_comes_to_rest),
        EITHER_HAND(a_platform_that_rises_into_a_rope_carries_it),
        EITHER_HAND(a_rope_whirled_at_30_metres_a_second_is_stopped_by_a_thin_pole),
        EITHER_HAND(a_swinging_rope_knocks_a_light_thing_over_and_not_a_heavy_one),
        EITHER_HAND(a_whip_dropped_on_a_table_lies_still_with_its_handle),
        EITHER_HAND(a_whip_that_hangs_far_over_an_edge_drags_its_handle_off),
        EITHER_HAND(a_hand_cracks_a_whip),
        EITHER_HAND(a_held_whip_rolls_up_off_the_floor_and_goes_with_a_teleport),
        EITHER_HAND(a_hand_picks_a_rope_up_anywhere_and_drops_it),
        EITHER_HAND(a_hand_hauls_a_weight_up_by_its_rope),
        EITHER_HAND(a_hand_that_pulls_a_tied_rope_too_far_is_held_back_and_lets_go),
        EITHER_HAND(a_rope_that_is_snagged_holds_the_hand_back),
        EITHER_HAND(ropes_and_their_bodies_can_be_removed_in_any_order),
        EITHER_HAND(an_untied_weight_falls),
        EITHER_HAND(a_settled_whip_allocates_nothing_and_repeats_exactly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
