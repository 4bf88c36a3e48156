// Rope lies on clay, metal and wood, and pulls them.
#include "harness/lumps.h"
#include "harness/ropes.h"

static const palpa_substance_preset presets[] = {PALPA_SOFTWOOD, PALPA_STEEL, PALPA_FIRM_CLAY};
static const float cord_radius = 0.005F;

static void begin(trial *t, uint64_t seed)
{
    trial_reset(t);
    t->random.state = seed + 1;
    trial_add_box(t, vec3_make(6, 0.1F, 6), vec3_make(0, -0.05F, 0), 0);
}

static palpa_rope_id add_cord(trial *t, vec3 from, vec3 to)
{
    palpa_rope_desc desc = rope_between(from, to);
    desc.radius = desc.tip_radius = cord_radius;
    return trial_add_rope(t, desc);
}

// It lies along Z.
static void add_log(trial *t, float radius, float length, palpa_substance_preset preset)
{
    palpa_shape_part log = {make_round(PALPA_SHAPE_CYLINDER, radius, length),
                            {vec3_zero, quat_from_to(vec3_unit_y, vec3_unit_z)}};
    trial_add_lump(t, make_compound(&log, 1), vec3_make(0, radius, 0), preset, 20);
}

// From the rope's axis to the drawn surface, in millimetres.
static float least_gap(trial *t, palpa_rope_id rope)
{
    palpa_rope_state state = trial_rope(t, rope);
    float least = INFINITY;
    for (uint32_t i = 0; i < 4 * (state.point_count - 1); i++) {
        vec3 point = vec3_lerp(state.points[i / 4], state.points[i / 4 + 1], (float)(i % 4) / 4);
        palpa_surface_point nearest;
        if (palpa_material_nearest(palpa_world_material(t->world), point, 0.02F, &nearest, NULL))
            least = fminf(least, nearest.distance);
    }
    return 1000 * least;
}

static void tie_to_piece(trial *t, palpa_rope_id rope, float along)
{
    assert_ok(
        palpa_world_tie_rope(t->world, rope, along, trial_piece_body(t, trial_piece(t, 0).id)));
}

SCENARIO(a_dropped_rope_lies_across_a_log)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        begin(t, seed);
        float radius = random_between(&t->random, 0.02F, 0.035F);
        add_log(t, radius, 0.1F, presets[seed % 3]);
        vec3 middle = {random_between(&t->random, -0.1F, 0.1F), seed < 3 ? 0.08F : 0.55F, 0};
        vec3 half = {0.5F, 0, random_between(&t->random, -0.1F, 0.1F)};
        palpa_rope_id rope = add_cord(t, vec3_sub(middle, half), vec3_add(middle, half));
        trial_wait(t, 1.5);
        palpa_piece_state log = trial_piece(t, 0);
        assert_at_most(
            1000 *
                trial_rope_gap(t, rope, vec3_add_scaled(log.centre_of_mass, vec3_unit_y, radius)),
            25);
        assert_near(least_gap(t, rope), 1000 * cord_radius, 2);
        assert_at_most(1000 * vec3_length(log.motion.velocity), 10);
    }
}

// Both ends are tied to a yoke that drives off, so that the bight closes round the piece.
SCENARIO(a_bight_hauls_a_piece_across_the_floor)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        begin(t, seed);
        float side = random_between(&t->random, 0.045F, 0.06F);
        float speed = seed < 3 ? 0.3F : 1;
        trial_add_lump(t, make_box(side, 0.7F * side, side), vec3_make(0, 0.35F * side, 0),
                       presets[seed % 3], 20);
        const vec3 ends[] = {{-0.3F, 0.01F, 0.05F}, {0.3F, 0.01F, 0.05F}};
        palpa_rope_id rope = add_cord(t, ends[0], ends[1]);
        palpa_body_id carts[2];
        for (int end = 0; end < 2; end++) {
            carts[end] =
                trial_add_kinematic(t, make_round(PALPA_SHAPE_SPHERE, 0.004F, 0), ends[end]);
            assert_ok(palpa_world_tie_rope(t->world, rope, end ? trial_rope(t, rope).length : 0,
                                           carts[end]));
            trial_set_velocity(t, carts[end], vec3_make(-ends[end].x * 1.8F, 0, -0.5F));
        }
        trial_wait(t, 0.5);
        for (int step = 1; trial_position(t, carts[0]).z > -0.8F; step++) {
            for (int end = 0; end < 2; end++)
                trial_set_velocity(t, carts[end],
                                   vec3_make(0, 0, -fminf(speed, 0.02F * (float)step)));
            trial_step(t);
        }
        palpa_piece_state piece = trial_piece(t, 0);
        assert_near(piece.centre_of_mass.z, trial_position(t, carts[0]).z + 0.24F, 0.05);
        assert_near(piece.motion.velocity.z / speed, -1, 0.3);
        assert_within(least_gap(t, rope), 2, 20);
    }
}

SCENARIO(a_hand_hauls_a_log_by_a_rope_that_is_tied_to_it_and_then_lifts_it)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        begin(t, seed);
        float radius = random_between(&t->random, 0.02F, 0.03F);
        add_log(t, radius, 0.1F, presets[seed]);
        const vec3 grip = {0, 0.2F, 0.5F};
        palpa_body_id handle = trial_add_cube(t, grip);
        trial_start_holding(t, handle, grip);
        palpa_rope_id rope = add_cord(t, grip, vec3_make(0, radius, 0.05F));
        float length = trial_rope(t, rope).length;
        assert_ok(palpa_world_tie_rope(t->world, rope, 0, handle));
        tie_to_piece(t, rope, length);
        t->cues[main_hand].wrist.position.z += 0.6F;
        trial_glide(t, 1.2);
        trial_wait(t, 0.2);
        assert_near(trial_piece(t, 0).centre_of_mass.z, 0.62, 0.05);
        t->cues[main_hand].wrist.position.y += 0.6F;
        t->cues[main_hand].wrist.position.z -= 0.45F;
        trial_glide(t, 1.5);
        trial_wait(t, 1);
        assert_true(trial_holds(t, main_hand, handle));
        assert_near(trial_piece(t, 0).centre_of_mass.y, 0.8 - length - 0.05, 0.03);
        assert_at_most(100 * trial_rope_stretch(t, rope), 1);
    }
}

SCENARIO(a_piece_that_swings_on_a_rope_gains_no_height)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        begin(t, seed);
        float side = random_between(&t->random, 0.015F, 0.05F);
        const vec3 start = {0.3F, 0.6F, 0};
        trial_add_lump(t, make_box(side, side, side), start, presets[seed % 3], 20);
        palpa_rope_id rope =
            add_cord(t, vec3_make(0, 1, 0), vec3_add_scaled(start, vec3_unit_y, side / 2));
        float length = trial_rope(t, rope).length;
        assert_ok(palpa_world_tie_rope(t->world, rope, 0, (palpa_body_id){0}));
        tie_to_piece(t, rope, length);
        trial_wait(t, 0.3);
        float highest = 0;
        float lowest = 1;
        for (int step = 0; step < 270; step++) {
            trial_step(t);
            highest = fmaxf(highest, trial_piece(t, 0).centre_of_mass.y);
            lowest = fminf(lowest, trial_piece(t, 0).centre_of_mass.y);
        }
        assert_at_most(highest, start.y);
        assert_near(1000 * lowest, 1000 * (1 - length - side / 2), 10);
    }
}

SCENARIO(a_taut_rope_stops_a_thrown_piece)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        begin(t, seed);
        palpa_rope_id rope = add_cord(t, vec3_make(-0.3F, 0.03F, 0), vec3_make(0.3F, 0.03F, 0));
        assert_ok(palpa_world_tie_rope(t->world, rope, 0, (palpa_body_id){0}));
        assert_ok(
            palpa_world_tie_rope(t->world, rope, trial_rope(t, rope).length, (palpa_body_id){0}));
        trial_add_lump(t, make_box(0.04F, 0.06F, 0.04F),
                       vec3_make(random_between(&t->random, -0.1F, 0.1F), 0.035F,
                                 random_between(&t->random, 0.08F, 0.12F)),
                       presets[seed % 3], 20);
        palpa_piece_state piece = trial_piece(t, 0);
        piece.motion.velocity.z = -3;
        assert_ok(palpa_material_set_piece_motion(palpa_world_material(t->world), piece.id,
                                                  piece.motion, NULL));
        trial_wait(t, 0.15);
        piece = trial_piece(t, 0);
        assert_at_least(piece.centre_of_mass.z, 0);
        assert_at_most(vec3_length(piece.motion.velocity), 3);
    }
}

SCENARIO(a_rope_holds_back_a_hand_that_carries_a_piece_and_one_that_pulls_at_a_clamped_piece)
{
    begin(t, 0);
    trial_add_lump(t, make_box(0.04F, 0.03F, 0.03F), vec3_make(0, 0.015F, 0), PALPA_SOFTWOOD, 20);
    palpa_rope_id rope = add_cord(t, vec3_make(0, 0.015F, -0.5F), vec3_make(0, 0.015F, -0.015F));
    assert_ok(palpa_world_tie_rope(t->world, rope, 0, (palpa_body_id){0}));
    tie_to_piece(t, rope, trial_rope(t, rope).length);
    const palpa_rope_options untakeable = {.size = sizeof untakeable};
    assert_ok(palpa_world_set_rope_options(t->world, rope, &untakeable));
    trial_pinch_at(t, trial_piece(t, 0).centre_of_mass);
    t->cues[main_hand].wrist.position =
        vec3_add(t->cues[main_hand].wrist.position, vec3_make(0, 0.1F, 0.08F));
    trial_glide(t, 0.5);
    assert_at_least(trial_piece(t, 0).centre_of_mass.y, 0.07);
    assert_at_most(100 * trial_rope_stretch(t, rope), 2);

    begin(t, 0);
    palpa_body_id vice =
        trial_add_box(t, vec3_make(0.06F, 0.01F, 0.06F), vec3_make(0, 0.005F, 0), 0);
    palpa_body_options options = trial_options(t, vice);
    options.stand_radius = 0.02F;
    trial_set_options(t, vice, options);
    trial_add_lump(t, make_box(0.04F, 0.03F, 0.03F), vec3_make(0, 0.025F, 0), PALPA_SOFTWOOD, 20);
    const vec3 grip = {0, 0.2F, 0.5F};
    palpa_body_id handle = trial_add_cube(t, grip);
    trial_start_holding(t, handle, grip);
    rope = add_cord(t, grip, vec3_make(0, 0.025F, 0.015F));
    assert_ok(palpa_world_tie_rope(t->world, rope, 0, handle));
    tie_to_piece(t, rope, trial_rope(t, rope).length);
    t->cues[main_hand].wrist.position.z += 0.08F;
    trial_glide(t, 0.5);
    assert_at_most(1000 * fabsf(trial_piece(t, 0).centre_of_mass.z), 1);
    assert_at_most(100 * trial_rope_stretch(t, rope), 2);
}

// The floor and the rope both stop it in the same step.
SCENARIO(a_piece_that_is_thrown_down_on_a_rope_is_not_flung_off)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        begin(t, seed);
        float side = random_between(&t->random, 0.015F, 0.05F);
        add_cord(t, vec3_make(-0.4F, cord_radius, 0), vec3_make(0.4F, cord_radius, 0));
        trial_add_lump(t, make_box(side, side, side), vec3_make(0, side / 2 + 0.02F, 0),
                       presets[seed % 3], 20);
        palpa_piece_state piece = trial_piece(t, 0);
        piece.motion.velocity.y = -3;
        assert_ok(palpa_material_set_piece_motion(palpa_world_material(t->world), piece.id,
                                                  piece.motion, NULL));
        float fastest = 0;
        for (int step = 0; step < 20; step++) {
            trial_step(t);
            fastest = fmaxf(fastest, vec3_length(trial_piece(t, 0).motion.velocity));
        }
        assert_at_most(fastest, 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_dropped_rope_lies_across_a_log),
        EITHER_HAND(a_bight_hauls_a_piece_across_the_floor),
        EITHER_HAND(a_hand_hauls_a_log_by_a_rope_that_is_tied_to_it_and_then_lifts_it),
        EITHER_HAND(a_piece_that_swings_on_a_rope_gains_no_height),
        EITHER_HAND(a_taut_rope_stops_a_thrown_piece),
        EITHER_HAND(
            a_rope_holds_back_a_hand_that_carries_a_piece_and_one_that_pulls_at_a_clamped_piece),
        EITHER_HAND(a_piece_that_is_thrown_down_on_a_rope_is_not_flung_off),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
