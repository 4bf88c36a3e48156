// Metal and wood in a world: under hands, and under the tools that hands hold.
#include "harness/lumps.h"

static const vec3 bar_size = {0.12F, 0.02F, 0.02F};
static const vec3 head_size = {0.03F, 0.1F, 0.04F};

static void add_bar(trial *t, float celsius)
{
    trial_add_box(t, vec3_make(0.3F, 0.1F, 0.12F), vec3_make(0, -0.05F, 0), 0);
    trial_add_lump(t, make_box(bar_size.x, bar_size.y, bar_size.z), vec3_make(0, bar_size.y / 2, 0),
                   PALPA_STEEL, celsius);
    trial_wait(t, 0.2);
}

// Through the middle of the first piece.
static float thickness_millimetres(trial *t)
{
    palpa_piece_state bar = trial_piece(t, 0);
    float top = 0;
    float bottom = 0;
    for (uint32_t i = 0; i < bar.vertex_count; i++) {
        vec3 point = vec3_sub(bar.vertices[i].position, bounds_centre(bar.bounds));
        if (fabsf(point.x) < 0.003F && fabsf(point.z) < 0.003F)
            *(point.y > 0 ? &top : &bottom) = point.y;
    }
    return 1000 * (top - bottom);
}

// Returns soon after it has landed, at 5 m/s.
static palpa_body_id throw_hammer_down(trial *t, float height)
{
    palpa_body_id hammer = trial_add_box(t, head_size, vec3_make(0, height, 0), 1.5F);
    palpa_motion thrown = {trial_body(t, hammer).motion.pose, .velocity = {0, -4.75F, 0}};
    assert_ok(palpa_world_set_body_motion(t->world, hammer, thrown));
    trial_wait(t, 0.05);
    assert_near(trial_last(t, PALPA_EVENT_THUD).speed, 5, 0.3);
    return hammer;
}

SCENARIO(a_thrown_hammer_dents_hot_steel_and_rings_on_cold)
{
    float dents[2];
    for (int is_hot = 0; is_hot < 2; is_hot++) {
        trial_reset(t);
        add_bar(t, is_hot ? 1100 : 20);
        float before = thickness_millimetres(t);
        palpa_body_id hammer = throw_hammer_down(t, 0.2F);
        assert_int_equal(trial_last(t, PALPA_EVENT_THUD).substance, PALPA_METAL);
        assert_near(trial_last(t, PALPA_EVENT_THUD).temperature, is_hot ? 1100 : 20, 20);
        trial_wait(t, 0.3);
        dents[is_hot] = before - thickness_millimetres(t);
        assert_within(1000 * trial_position(t, hammer).y, is_hot ? 60 : 150, is_hot ? 75 : 500);
    }
    assert_within(dents[1], 2, 6);
    assert_near(dents[0], 0, dents[1] / 5);
}

// The hand goes on well past where the hammer lands, as a person's does.
SCENARIO(a_swung_hammer_spreads_hot_steel_and_stays_in_the_hand)
{
    add_bar(t, 1100);
    float before = thickness_millimetres(t);
    palpa_body_id hammer = trial_add_box(t, head_size, vec3_make(0, 0.4F, 0), 1.5F);
    trial_start_holding(t, hammer, vec3_make(0, 0.44F, 0));
    float height = t->cues[main_hand].wrist.position.y;
    for (int blow = 0; blow < 3; blow++) {
        t->cues[main_hand].wrist.position.y = height - 0.42F;
        trial_glide(t, 0.2);
        trial_wait(t, 0.1);
        assert_within(1000 * trial_position(t, hammer).y, 55, 80);
        t->cues[main_hand].wrist.position.y = height;
        trial_glide(t, 0.4);
        trial_wait(t, 0.1);
    }
    assert_true(trial_holds(t, main_hand, hammer));
    assert_int_equal(trial_count(t, PALPA_EVENT_IMPACT), 0);
    assert_within(before - thickness_millimetres(t), 2, 12);
    assert_at_most(1000 * vec3_length(trial_piece(t, 0).centre_of_mass), 30);
}

// At some heights the engine has already stopped it, on the anvil, when the steel is stepped.
SCENARIO(a_blow_is_as_hard_whenever_in_a_step_it_lands)
{
    for (int phase = 0; phase < 28; phase++) {
        trial_reset(t);
        add_bar(t, 20);
        throw_hammer_down(t, 0.18F + 0.002F * (float)phase);
    }
}

SCENARIO(neither_a_pinch_nor_a_slap_dents_hot_steel)
{
    add_bar(t, 1200);
    float before = thickness_millimetres(t);
    t->cues[main_hand] = cue_open(vec3_make(0, 0.3F, 0), quat_identity, 0);
    trial_wait(t, 0.2);
    t->cues[main_hand] = cue_open(vec3_make(0, -0.05F, 0), quat_identity, 0);
    trial_glide(t, 0.15);
    trial_wait(t, 0.3);
    assert_within(1000 * trial_joint(t, main_hand, PALPA_JOINT_PALM).y, 25, 50);
    t->cues[main_hand] = cue_open(vec3_make(0, 0.15F, 0), quat_identity, 0);
    trial_glide(t, 0.3);
    trial_pinch_at(t, trial_piece(t, 0).centre_of_mass);
    t->cues[main_hand].wrist.position.y += 0.1F;
    trial_glide(t, 0.4);
    trial_wait(t, 0.3);
    assert_near(trial_piece(t, 0).centre_of_mass.y, 0.11, 0.01);
    assert_near(thickness_millimetres(t), before, 0.01);
}

SCENARIO(a_stick_that_is_pinched_at_one_end_does_not_droop)
{
    for (int is_steel = 0; is_steel < 2; is_steel++) {
        trial_reset(t);
        trial_add_table(t);
        trial_add_lump(t, make_box(0.2F, 0.015F, 0.015F), vec3_make(0, 0.0075F, 0),
                       is_steel ? PALPA_STEEL : PALPA_SOFTWOOD, 20);
        trial_pinch_at(t, vec3_make(0.09F, 0.01F, 0));
        quat in_hand =
            quat_mul(quat_inverse(trial_hand(t, main_hand).pose.joints[PALPA_JOINT_WRIST].rotation),
                     trial_mirror(t, trial_piece(t, 0).motion.pose).rotation);
        t->cues[main_hand].wrist.position.y += 0.1F;
        trial_glide(t, 0.6);
        trial_wait(t, 2);
        assert_at_least(trial_piece(t, 0).centre_of_mass.y, 0.09);
        const vec3 far_end = {-0.2F, 0, 0};
        vec3 weightless =
            quat_rotate(quat_mul(t->cues[main_hand].wrist.rotation, in_hand), far_end);
        vec3 seen = quat_rotate(trial_mirror(t, trial_piece(t, 0).motion.pose).rotation, far_end);
        assert_near(1000 * (weightless.y - seen.y), 0, 1);
    }
}

static void add_vice(trial *t, vec3 position)
{
    palpa_body_id vice = trial_add_box(t, vec3_make(0.06F, 0.01F, 0.06F), position, 0);
    palpa_body_options options = trial_options(t, vice);
    options.stand_radius = 0.02F;
    trial_set_options(t, vice, options);
}

SCENARIO(a_chisel_in_a_noisy_hand_pares_a_clamped_block)
{
    trial_add_table(t);
    add_vice(t, vec3_make(0, 0.005F, 0));
    trial_add_lump(t, make_box(0.12F, 0.06F, 0.04F), vec3_make(0, 0.04F, 0), PALPA_SOFTWOOD, 20);
    trial_wait(t, 0.2);
    palpa_piece_state before = trial_piece(t, 0);
    palpa_pose lying = {{0.09F, 0.0675F, 0},
                        quat_from_axis_angle(vec3_unit_z, radians_from_degrees(-70))};
    palpa_body_id chisel = trial_add(t, make_wedge(0.012F, 0.1F, 0.02F), lying, 0.2F);
    trial_start_holding(t, chisel, pose_apply(lying, vec3_make(0, 0.085F, 0)));
    t->noise_metres = 0.0005F;
    t->cues[main_hand].wrist.position.y += lying.position.y - trial_position(t, chisel).y;
    t->cues[main_hand].wrist.position.x -= 0.17F;
    trial_glide(t, 1.2);
    trial_wait(t, 0.4);
    assert_true(trial_holds(t, main_hand, chisel));
    assert_at_most(1000 * trial_hand(t, main_hand).separation, 5);
    assert_within(1000 * trial_gap_to_lump(t, vec3_make(-0.02F, 0.07F, 0)), 1, 5);
    assert_true(trial_piece(t, 1).is_shaving);
    assert_at_most(
        1000 * vec3_distance(trial_piece(t, 0).motion.pose.position, before.motion.pose.position),
        0.1);
    assert_int_equal(trial_last(t, PALPA_EVENT_KNEAD).substance, PALPA_WOOD);
    assert_near(1000 * trial_last(t, PALPA_EVENT_KNEAD).point.y, 68, 4);
}

SCENARIO(a_swung_wedge_splits_a_log)
{
    trial_add_table(t);
    trial_add_lump(t, make_round(PALPA_SHAPE_CYLINDER, 0.03F, 0.09F), vec3_make(0, 0.045F, 0),
                   PALPA_SOFTWOOD, 20);
    float mass = trial_piece(t, 0).mass;
    palpa_body_id wedge = trial_add(t, make_wedge(0.025F, 0.1F, 0.07F),
                                    pose_make(vec3_make(0, 0.4F, 0), quat_identity), 0.8F);
    trial_start_holding(t, wedge, vec3_make(0, 0.49F, 0));
    t->cues[main_hand].wrist.position.y -= 0.42F;
    trial_glide(t, 0.2);
    trial_wait(t, 0.8);
    assert_at_least(trial_count(t, PALPA_EVENT_SPLIT), 1);
    int halves = 0;
    for (uint32_t i = 0; i < palpa_material_piece_count(palpa_world_material(t->world)); i++) {
        palpa_piece_state piece = trial_piece(t, i);
        if (piece.is_shaving)
            continue;
        halves++;
        assert_near(piece.mass / mass, 0.5, 0.1);
        assert_within(piece.centre_of_mass.y, 0.005, 0.06);
    }
    assert_int_equal(halves, 2);
}

SCENARIO(a_mallet_drives_a_held_wedge_that_the_hand_alone_only_leans_on)
{
    trial_add_table(t);
    trial_add_lump(t, make_round(PALPA_SHAPE_CYLINDER, 0.03F, 0.09F), vec3_make(0, 0.045F, 0),
                   PALPA_HARDWOOD, 20);
    palpa_body_id wedge = trial_add(t, make_wedge(0.025F, 0.16F, 0.07F),
                                    pose_make(vec3_make(0, 0.095F, 0), quat_identity), 0.4F);
    palpa_body_id mallet =
        trial_add_box(t, vec3_make(0.06F, 0.1F, 0.06F), vec3_make(0, 0.6F, 0), 1);
    t->cues[other_hand] =
        cue_mirrored(cue_open(vec3_make(0.04F, 0.17F, 0),
                              quat_from_axis_angle(vec3_unit_z, -half_turn_radians / 2), 0.6F));
    trial_step(t);
    assert_ok(palpa_world_grab(t->world, trial_side(t, other_hand), wedge));
    trial_start_holding(t, mallet, vec3_make(0, 0.64F, 0));
    t->cues[other_hand].wrist.position.y += 0.07F - trial_position(t, wedge).y;
    trial_glide(t, 0.3);
    trial_wait(t, 0.3);
    assert_at_least(1000 * trial_position(t, wedge).y, 80);
    float mass = trial_piece(t, 0).mass;
    float height = t->cues[main_hand].wrist.position.y;
    for (int blow = 0; blow < 6 && trial_piece(t, 0).mass > 0.9F * mass; blow++) {
        t->cues[main_hand].wrist.position.y = height - 0.38F;
        trial_glide(t, 0.11);
        t->cues[main_hand].wrist.position.y = height;
        trial_glide(t, 0.4);
    }
    assert_near(trial_piece(t, 0).mass / mass, 0.5, 0.2);
    assert_at_least(trial_count(t, PALPA_EVENT_SPLIT), 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_thrown_hammer_dents_hot_steel_and_rings_on_cold),
        EITHER_HAND(a_swung_hammer_spreads_hot_steel_and_stays_in_the_hand),
        EITHER_HAND(a_blow_is_as_hard_whenever_in_a_step_it_lands),
        EITHER_HAND(neither_a_pinch_nor_a_slap_dents_hot_steel),
        EITHER_HAND(a_stick_that_is_pinched_at_one_end_does_not_droop),
        EITHER_HAND(a_chisel_in_a_noisy_hand_pares_a_clamped_block),
        EITHER_HAND(a_swung_wedge_splits_a_log),
        EITHER_HAND(a_mallet_drives_a_held_wedge_that_the_hand_alone_only_leans_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
