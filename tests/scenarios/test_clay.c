// Clay in a world: among hands, and under and on top of bodies.
#include "harness/lumps.h"

static palpa_material *clay_of(trial *t)
{
    return palpa_world_material(t->world);
}

static void add_clay(trial *t, palpa_shape *shape, vec3 position)
{
    trial_add_lump(t, shape, position, PALPA_SOFT_CLAY, 20);
}

static void pinch_and_lift(trial *t, vec3 point, float gap)
{
    t->cues[main_hand] = cue_pinching(vec3_add(point, vec3_make(0, 0.1F, 0)), 0.07F);
    trial_wait(t, 0.2);
    t->cues[main_hand] = cue_pinching(point, 0.07F);
    trial_glide(t, 0.5);
    t->cues[main_hand] = cue_pinching(point, gap);
    trial_glide(t, 0.4);
    trial_wait(t, 0.1);
    t->cues[main_hand].wrist.position.y += 0.15F;
    trial_glide(t, 0.6);
}

static void hold_a_pinched_lump(trial *t, float gap, double seconds)
{
    trial_add_table(t);
    add_clay(t, make_box(0.04F, 0.04F, 0.04F), vec3_make(0, 0.02F, 0));
    t->noise_metres = 0.001F;
    pinch_and_lift(t, vec3_make(0, 0.024F, 0), gap);
    trial_wait(t, 0.5);
    assert_int_equal(trial_last(t, PALPA_EVENT_GRAB).piece.value, trial_piece(t, 0).id.value);
    vec3 start = trial_piece(t, 0).centre_of_mass;
    assert_near(start.y, 0.17, 0.01);
    trial_wait(t, seconds);
    assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 0);
    assert_int_equal(palpa_material_piece_count(clay_of(t)), 1);
    assert_at_most(1000 * vec3_distance(trial_piece(t, 0).centre_of_mass, start), 8);
    // The fingers have dented it, but not gone through.
    assert_at_least(1000 * vec3_distance(trial_joint(t, main_hand, PALPA_JOINT_THUMB_TIP),
                                         trial_joint(t, main_hand, PALPA_JOINT_INDEX_TIP)),
                    25);

    t->cues[main_hand] = cue_pinching(vec3_make(0, 0.174F, 0), 0.08F);
    trial_glide(t, 0.2);
    trial_wait(t, 0.8);
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_OPENED);
    assert_at_most(trial_piece(t, 0).centre_of_mass.y, 0.035);
    assert_at_least(trial_last(t, PALPA_EVENT_THUD).speed, 0.15);
}

SCENARIO(a_pinched_lump_stays_in_a_noisy_hand)
{
    hold_a_pinched_lump(t, 0, test_is_full() ? 60 : 4);
}

SCENARIO(so_does_one_that_the_fingers_only_close_on)
{
    hold_a_pinched_lump(t, 0.028F, test_is_full() ? 60 : 2);
}

SCENARIO(fingers_that_are_not_closing_take_no_clay_that_they_poke)
{
    random_source random = {4};
    for (int attempt = 0; attempt < (test_is_full() ? 24 : 3); attempt++) {
        trial_reset(t);
        t->random.state += (uint64_t)attempt;
        t->noise_metres = attempt % 4 < 3 ? 0.001F : 0;
        trial_add_table(t);
        add_clay(t, make_box(0.07F, 0.06F, 0.07F), vec3_make(0, 0.03F, 0));
        float gap = attempt % 3 < 2 ? 0 : random_between(&random, 0.005F, 0.03F);
        vec3 point = vec3_add(vec3_make(0, 0.005F, 0), random_normal_vec3(&random, 0.003F));
        t->cues[main_hand] = cue_pinching(vec3_add(point, vec3_make(0, 0.12F, 0)), 0.05F);
        trial_wait(t, 0.1);
        t->cues[main_hand].posture.pinch_gap = gap;
        trial_glide(t, 0.2);
        trial_wait(t, 0.3);
        t->cues[main_hand] = cue_pinching(point, gap);
        trial_glide(t, random_between(&random, 0.3F, 0.8F));
        trial_wait(t, 0.7);
        assert_at_most(trial_joint(t, main_hand, PALPA_JOINT_INDEX_TIP).y, 0.06);
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 0);
    }
}

SCENARIO(noisy_fingers_that_close_on_clay_take_it_however_slowly)
{
    random_source random = {5};
    for (int attempt = 0; attempt < (test_is_full() ? 24 : 1); attempt++) {
        trial_reset(t);
        t->random.state += (uint64_t)attempt;
        t->noise_metres = attempt % 4 < 3 ? 0.001F : 0;
        trial_add_table(t);
        float width = random_between(&random, 0.025F, 0.05F);
        add_clay(t, make_box(0.04F, 0.04F, width), vec3_make(0, 0.02F, 0));
        const vec3 point = {0, 0.024F, 0};
        t->cues[main_hand] = cue_pinching(point, width + 0.02F);
        trial_wait(t, 0.2);
        float gap = attempt % 3 == 2 ? 0 : width - random_between(&random, 0.01F, 0.016F);
        float seconds = random_between(&random, 0.15F, 3);
        t->cues[main_hand] = cue_pinching(point, gap);
        trial_glide(t, seconds);
        trial_wait(t, 0.2);
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 1);
        assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 0);
    }
}

SCENARIO(a_block_rests_on_clay)
{
    trial_add_table(t);
    add_clay(t, make_box(0.08F, 0.04F, 0.08F), vec3_make(0, 0.02F, 0));
    palpa_body_id block = trial_add_cube(t, vec3_make(0.004F, 0.065F, 0.002F));
    palpa_body_id upper = trial_add_cube(t, vec3_make(0.3F, 0.02F, 0));
    trial_wait(t, 1);
    trial_watch(t, block);
    trial_wait(t, 10);
    assert_near(1000 * trial_position(t, block).y, 60, 1);
    assert_at_most(1000 * t->fastest, 1);
    assert_at_most(1000 * t->longest_step / trial_step_seconds, 1);

    palpa_motion on_top = {.pose = trial_body(t, block).motion.pose};
    on_top.pose.position.y += 0.041F;
    assert_ok(palpa_world_set_body_motion(t->world, upper, on_top));
    trial_wait(t, 2);
    trial_watch(t, upper);
    trial_wait(t, 1);
    assert_near(1000 * trial_position(t, upper).y, 100, 1.5);
    assert_at_most(1000 * t->fastest, 5);
}

SCENARIO(clay_rests_on_a_light_board_and_falls_with_it)
{
    palpa_body_id table = trial_add_table(t);
    palpa_body_id board =
        trial_add_box(t, vec3_make(0.15F, 0.01F, 0.15F), vec3_make(0, 0.005F, 0), 0.05F);
    add_clay(t, make_box(0.06F, 0.06F, 0.06F), vec3_make(0, 0.045F, 0));
    trial_wait(t, 1.5);
    trial_watch(t, board);
    trial_wait(t, 1);
    assert_near(1000 * trial_position(t, board).y, 5, 0.5);
    assert_near(1000 * trial_piece(t, 0).centre_of_mass.y, 40, 1);
    assert_at_most(1000 * t->fastest, 2);
    assert_ok(palpa_world_remove_body(t->world, table));
    trial_wait(t, 0.3);
    assert_at_most(trial_piece(t, 0).centre_of_mass.y, -0.2);
}

SCENARIO(clay_resists_a_flat_hand_and_takes_its_print)
{
    trial_add_table(t);
    add_clay(t, make_box(0.08F, 0.05F, 0.08F), vec3_make(0, 0.025F, 0));
    t->cues[main_hand] = cue_open(vec3_make(0, 0.1F, 0), quat_identity, 0);
    trial_wait(t, 0.2);
    t->cues[main_hand] = cue_open(vec3_make(0, 0.01F, 0), quat_identity, 0);
    trial_glide(t, 0.6);
    trial_wait(t, 0.5);
    vec3 palm = trial_joint(t, main_hand, PALPA_JOINT_PALM);
    assert_within(1000 * palm.y, 30, 62);
    trial_wait(t, 0.2);
    assert_at_most(1000 * vec3_distance(trial_joint(t, main_hand, PALPA_JOINT_PALM), palm), 2);
    assert_at_least(trial_count(t, PALPA_EVENT_KNEAD), 1);
    t->cues[main_hand] = cue_open(vec3_make(0, 0.15F, 0), quat_identity, 0);
    trial_glide(t, 0.4);
    trial_wait(t, 0.2);
    assert_at_most(1000 * trial_hand(t, main_hand).separation, 2);
    assert_at_least(1000 * trial_gap_to_lump(t, vec3_make(0, 0.05F, 0)), 2);
    assert_at_most(vec3_distance(trial_piece(t, 0).centre_of_mass, vec3_make(0, 0.025F, 0)), 0.01);
}

SCENARIO(a_held_piece_is_turned_and_dented_by_the_other_hand)
{
    const vec3 grip = {0.02F, 0.3F, 0};
    t->cues[main_hand] = cue_pinching(grip, 0.07F);
    trial_wait(t, 0.2);
    t->cues[main_hand] = cue_pinching(grip, 0);
    trial_glide(t, 0.1);
    add_clay(t, make_box(0.08F, 0.04F, 0.03F), vec3_make(0, 0.285F, 0));
    trial_wait(t, 0.3);
    assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 1);
    quat before = trial_piece(t, 0).motion.pose.rotation;
    palpa_pose turn = {vec3_zero, quat_from_axis_angle(vec3_unit_y, 0.5F)};
    t->cues[main_hand].wrist = pose_mul(turn, t->cues[main_hand].wrist);
    trial_glide(t, 0.4);
    trial_wait(t, 0.2);
    assert_near(quat_angle_between(trial_piece(t, 0).motion.pose.rotation, before), 0.5, 0.03);

    vec3 middle = trial_piece(t, 0).centre_of_mass;
    vec3 spot = vec3_add(middle, quat_rotate(turn.rotation, vec3_make(-0.036F, 0, 0)));
    cue poke = cue_mirrored(
        cue_open(vec3_zero, quat_from_axis_angle(vec3_unit_y, half_turn_radians / 2 - 0.5F), 0));
    vec3 away = quat_rotate(turn.rotation, vec3_make(-0.05F, 0, 0));
    poke.wrist.position =
        vec3_add(poke.wrist.position,
                 vec3_sub(vec3_add(spot, away), cue_joint(&poke, PALPA_JOINT_MIDDLE_TIP)));
    t->cues[other_hand] = poke;
    trial_wait(t, 0.2);
    assert_at_most(trial_gap_to_lump(t, spot), 0);
    t->cues[other_hand].wrist.position = vec3_sub(poke.wrist.position, away);
    trial_glide(t, 0.5);
    t->cues[other_hand] = poke;
    trial_glide(t, 0.4);
    assert_at_least(1000 * trial_gap_to_lump(t, spot), 1);
    assert_at_most(1000 * vec3_distance(trial_piece(t, 0).centre_of_mass, middle), 5);
}

SCENARIO(two_hands_tear_a_coil_in_two)
{
    trial_add_table(t);
    add_clay(t, make_box(0.16F, 0.02F, 0.02F), vec3_make(0, 0.01F, 0));
    const struct {
        vec3 point;
        float gap;
        double seconds;
    } moves[] = {{{0.06F, 0.1F, 0}, 0.06F, 0.2},
                 {{0.06F, 0.014F, 0}, 0.06F, 0.5},
                 {{0.06F, 0.014F, 0}, 0, 0.3},
                 {{0.06F, 0.1F, 0}, 0, 0.5},
                 {{0.14F, 0.1F, 0}, 0, 1}};
    for (size_t index = 0; index < COUNT_OF(moves); index++) {
        assert_int_equal(palpa_material_piece_count(clay_of(t)), 1);
        t->cues[main_hand] = cue_pinching(moves[index].point, moves[index].gap);
        t->cues[other_hand] = cue_mirrored(t->cues[main_hand]);
        trial_glide(t, moves[index].seconds);
    }
    trial_wait(t, 0.3);
    assert_int_equal(palpa_material_piece_count(clay_of(t)), 2);
    assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 0);
    assert_at_least(fabsf(trial_piece(t, 0).centre_of_mass.x - trial_piece(t, 1).centre_of_mass.x),
                    0.18);
}

SCENARIO(held_clay_comes_along_on_a_teleport)
{
    trial_add_table(t);
    add_clay(t, make_box(0.04F, 0.04F, 0.04F), vec3_make(0, 0.02F, 0));
    pinch_and_lift(t, vec3_make(0, 0.024F, 0), 0);
    trial_wait(t, 0.3);
    vec3 before = trial_piece(t, 0).centre_of_mass;
    const palpa_pose origin = {{0, 0, 10}, quat_from_axis_angle(vec3_unit_y, 0.8F)};
    assert_ok(palpa_world_teleport_player(t->world, trial_mirror(t, origin), 1));
    trial_wait(t, 0.2);
    assert_at_most(
        1000 * vec3_distance(trial_piece(t, 0).centre_of_mass, pose_apply(origin, before)), 2);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_pinched_lump_stays_in_a_noisy_hand),
        EITHER_HAND(so_does_one_that_the_fingers_only_close_on),
        RIGHT_HAND(fingers_that_are_not_closing_take_no_clay_that_they_poke),
        RIGHT_HAND(noisy_fingers_that_close_on_clay_take_it_however_slowly),
        EITHER_HAND(a_block_rests_on_clay),
        EITHER_HAND(clay_rests_on_a_light_board_and_falls_with_it),
        EITHER_HAND(clay_resists_a_flat_hand_and_takes_its_print),
        EITHER_HAND(a_held_piece_is_turned_and_dented_by_the_other_hand),
        EITHER_HAND(two_hands_tear_a_coil_in_two),
        EITHER_HAND(held_clay_comes_along_on_a_teleport),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
