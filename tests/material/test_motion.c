// Clay that stands, spins, falls, is hit, and carries things.
#include "measures.h"
#include "potter.h"

// The short run is held to the same rate of creep as the full one.
TEST(a_cube_that_never_sleeps_neither_sags_nor_creeps)
{
    const float seconds = test_is_full() ? 120 : 4;
    potter p;
    potter_start(&p, NULL);
    p.substance.sleeps = false;
    potter_add_cube(&p, 0.1F);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    potter_run(&p, 2);
    assert_int_equal(potter_piece(&p, 0).awake_particle_count, 64000);
    float height = measure_height(p.material, 0.001F, 0.002F);
    palpa_bounds before = measure_bounds(p.material);
    assert_within(1000 * (0.1 - height), 0, 0.5);
    potter_run(&p, seconds);
    palpa_bounds after = measure_bounds(p.material);
    double creep = fmaxf(
        fabsf(measure_height(p.material, 0.001F, 0.002F) - height),
        fmaxf(vec3_distance(before.lower, after.lower), vec3_distance(before.upper, after.upper)));
    assert_at_most(1000 * creep * 120 / seconds, 0.1);
    potter_finish(&p);
}

// Of a solid box, from its sizes alone.
static vec3 momentum_of_box(vec3 size, palpa_motion motion)
{
    vec3 squares = vec3_mul(size, size);
    vec3 moments = {squares.y + squares.z, squares.z + squares.x, squares.x + squares.y};
    return quat_rotate(
        motion.pose.rotation,
        vec3_mul(moments, quat_unrotate(motion.pose.rotation, motion.angular_velocity)));
}

TEST(a_spinning_piece_keeps_its_shape_momentum_and_energy)
{
    const vec3 sizes[] = {{0.1F, 0.06F, 0.04F}, {0.1F, 0.1F, 0.1F}};
    for (int index = 0; index < (test_is_full() ? 2 : 1); index++) {
        vec3 size = sizes[index];
        potter p;
        potter_start(&p, NULL);
        p.gravity = vec3_zero;
        p.substance.sleeps = false;
        vec3 spin = vec3_scale(vec3_direction(vec3_make(0.5F, 0.7F, 0.51F), vec3_zero),
                               4 * half_turn_radians);
        potter_add_lump(&p, make_box(size.x, size.y, size.z),
                        (palpa_motion){.pose = pose_identity, .angular_velocity = spin});
        palpa_piece_state before = potter_piece(&p, 0);
        potter_run(&p, 10);
        palpa_piece_state after = potter_piece(&p, 0);
        vec3 first = momentum_of_box(size, before.motion);
        vec3 last = momentum_of_box(size, after.motion);
        assert_at_most(100 * vec3_distance(first, last) / vec3_length(first), 1);
        assert_near(
            percent_change(vec3_dot(last, after.motion.angular_velocity), vec3_dot(first, spin)), 0,
            3);
        assert_at_most(1000 * vec3_distance(before.bounds.lower, after.bounds.lower), 0.1);
        assert_at_most(1000 * vec3_distance(before.bounds.upper, after.bounds.upper), 0.1);
        assert_at_most(1000 * vec3_length(after.centre_of_mass), 0.1);
        potter_finish(&p);
    }
}

static void assert_lies_whole_on_the_table(const potter *p, double volume)
{
    assert_closed_and_manifold(p->material);
    assert_near(percent_change(measure_volume(p->material), volume), 0, 5);
    assert_within(1000 * measure_bounds(p->material).lower.y, -1.5, 1);
}

TEST(a_drop_of_two_metres_onto_a_thin_shelf_flattens_a_lump_and_no_more)
{
    potter p;
    potter_start(&p, NULL);
    potter_add_lump(&p, make_round(PALPA_SHAPE_SPHERE, 0.04F, 0),
                    (palpa_motion){placed_at(0, 2.04F, 0), vec3_zero, {1, 2, 3}});
    potter_add_tool(&p, make_box(2, 0.005F, 2), placed_at(0, -0.0025F, 0));
    double volume = measure_volume(p.material);
    potter_run(&p, 4);
    assert_lies_whole_on_the_table(&p, volume);
    assert_int_equal(palpa_material_piece_count(p.material), 1);
    assert_within(1000 * measure_bounds(p.material).upper.y, 40, 75);
    assert_at_most(vec3_length(potter_piece(&p, 0).motion.velocity), 0.005);
    potter_finish(&p);
}

TEST(tools_at_ten_metres_a_second_blow_nothing_up)
{
    for (int blow = 0; blow < 3; blow++) {
        potter p;
        potter_start(&p, NULL);
        potter_add_cube(&p, 0.06F);
        potter_add_tool(&p, make_box(100, 1, 100), placed_at(0, -0.5F, 0));
        double volume = measure_volume(p.material);
        uint32_t tool = potter_add_tool(
            &p, blow == 1 ? make_box(0.2F, 0.04F, 0.2F) : make_round(PALPA_SHAPE_SPHERE, 0.015F, 0),
            blow == 2 ? placed_at(-0.2F, 0.03F, 0) : placed_at(0.003F, 0.262F, 0));
        potter_move(&p, tool, blow == 2 ? vec3_make(0.444F, 0, 0) : vec3_make(0, -0.222F, 0), 10);
        for (uint32_t index = 0; index < palpa_material_piece_count(p.material); index++)
            assert_at_most(vec3_length(potter_piece(&p, index).motion.velocity), 15);
        potter_move(&p, tool, vec3_make(0, 0.2F, 0), 1);
        potter_run(&p, 1.5F);
        assert_lies_whole_on_the_table(&p, volume);
        potter_finish(&p);
    }
}

TEST(clay_squeezed_to_nothing_comes_back)
{
    potter p;
    potter_start(&p, NULL);
    p.gravity = vec3_zero;
    potter_add_cube(&p, 0.03F);
    potter_squeeze(&p, 1, 0, 0.1F);
    potter_run(&p, 0.5F);
    uint32_t particles = 0;
    for (uint32_t index = 0; index < palpa_material_piece_count(p.material); index++) {
        particles += potter_piece(&p, index).particle_count;
        assert_at_least(potter_piece(&p, index).triangle_count, 4);
    }
    assert_int_equal(particles, 12 * 12 * 12);
    assert_closed_and_manifold(p.material);
    potter_finish(&p);
}

static float rebound_speed(float bounce)
{
    potter p;
    potter_start(&p, NULL);
    p.substance.bounce = bounce;
    potter_add_lump(&p, make_round(PALPA_SHAPE_SPHERE, 0.02F, 0),
                    (palpa_motion){placed_at(0, 0.025F, 0), {0, -2, 0}, vec3_zero});
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    float fastest = 0;
    for (int step = 0; step < 20; step++) {
        potter_run(&p, potter_step_seconds);
        fastest = float_max(fastest, potter_piece(&p, 0).motion.velocity.y);
    }
    potter_finish(&p);
    return fastest;
}

TEST(bounce_is_the_share_of_its_speed_that_it_leaves_with)
{
    assert_at_most(rebound_speed(0), 0.4);
    assert_near(rebound_speed(0.6F), 1.2, 0.15);
}

// A block, with a 2 x 2 x 8 cm arm out to one side.
static double droop_millimetres(float sag)
{
    potter p;
    potter_start(&p, NULL);
    p.substance.sleeps = false;
    p.substance.sag = sag;
    const palpa_shape_part parts[] = {{make_box(0.06F, 0.06F, 0.04F), placed_at(0, 0.03F, 0)},
                                      {make_box(0.09F, 0.02F, 0.02F), placed_at(0.065F, 0.05F, 0)}};
    potter_add_lump(&p, make_compound(parts, 2), (palpa_motion){.pose = pose_identity});
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    float height = measure_height(p.material, 0.1F, 0.001F);
    potter_run(&p, test_is_full() && sag == 0 ? 60 : 1.5F);
    double droop = 1000 * (height - float_max(measure_height(p.material, 0.1F, 0.001F), 0));
    potter_finish(&p);
    return droop;
}

TEST(an_arm_droops_under_its_own_weight_unless_it_has_no_sag)
{
    assert_at_least(droop_millimetres(1), 2);
    assert_at_most(droop_millimetres(0), 0.5);
}

static float lift_by_plate(float stickiness)
{
    potter p;
    potter_start(&p, NULL);
    p.substance.stickiness = stickiness;
    potter_add_cube(&p, 0.03F);
    p.gravity = vec3_zero;
    uint32_t thumb = potter_add_tool(&p, make_box(0.015F, 0.02F, 0.015F), placed_at(0, -0.011F, 0));
    potter_add_plate(&p, vec3_make(0, 0.0305F, 0), vec3_negate(vec3_unit_y));
    potter_move(&p, thumb, vec3_make(0, 0.005F, 0), 0.03F);
    potter_move(&p, thumb, vec3_make(0, -0.005F, 0), 0.02F);
    p.tools[thumb].moved_to.position.x = 1;
    p.gravity.y = -9.81F;
    potter_run(&p, 0.3F);
    float height = potter_piece(&p, 0).centre_of_mass.y;
    potter_finish(&p);
    return height;
}

TEST(sticky_clay_hangs_from_a_ceiling)
{
    assert_at_most(lift_by_plate(50), -0.1);
    assert_at_least(lift_by_plate(5000), 0.01);
}

static float slide_down_slope(float friction)
{
    potter p;
    potter_start(&p, NULL);
    p.substance.friction = friction;
    p.gravity = vec3_make(3.355F, -9.218F, 0); // as on a slope of 20 degrees
    potter_add_cube(&p, 0.04F);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    potter_run(&p, 0.4F);
    float slid = potter_piece(&p, 0).centre_of_mass.x;
    potter_finish(&p);
    return slid;
}

TEST(friction_holds_clay_on_a_slope)
{
    assert_at_most(slide_down_slope(0.6F), 0.001);
    assert_at_least(slide_down_slope(0.01F), 0.1);
}

TEST(one_holder_carries_a_piece_exactly_and_takes_it_along_when_it_jumps)
{
    potter p;
    potter_start(&p, NULL);
    potter_add_cube(&p, 0.06F);
    uint32_t hand = potter_add_tool(&p, NULL, placed_at(0.03F, 0.06F, 0));
    p.tools[hand].hold_radius = 0.02F;
    p.spins[hand] = vec3_make(0, 0, half_turn_radians);
    potter_move(&p, hand, vec3_make(0, 0.5F, 0), 0.5F);
    p.spins[hand] = vec3_zero;
    potter_run(&p, 0.2F);
    assert_int_equal(p.tools[hand].held.value, potter_piece(&p, 0).id.value);
    assert_near(p.tools[hand].impulse.y / potter_step_seconds, -1500 * 0.000216 * 9.81, 0.05);
    p.tools[hand].moved_to.position.x += 10;
    potter_run(&p, potter_step_seconds);
    vec3 expected = pose_apply(p.tools[hand].to, vec3_make(-0.03F, -0.03F, 0));
    assert_at_most(1000 * vec3_distance(potter_piece(&p, 0).centre_of_mass, expected), 0.5);
    potter_finish(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_that_never_sleeps_neither_sags_nor_creeps),
        cmocka_unit_test(a_spinning_piece_keeps_its_shape_momentum_and_energy),
        cmocka_unit_test(a_drop_of_two_metres_onto_a_thin_shelf_flattens_a_lump_and_no_more),
        cmocka_unit_test(tools_at_ten_metres_a_second_blow_nothing_up),
        cmocka_unit_test(clay_squeezed_to_nothing_comes_back),
        cmocka_unit_test(bounce_is_the_share_of_its_speed_that_it_leaves_with),
        cmocka_unit_test(an_arm_droops_under_its_own_weight_unless_it_has_no_sag),
        cmocka_unit_test(sticky_clay_hangs_from_a_ceiling),
        cmocka_unit_test(friction_holds_clay_on_a_slope),
        cmocka_unit_test(one_holder_carries_a_piece_exactly_and_takes_it_along_when_it_jumps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
