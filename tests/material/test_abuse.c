// Tools of every kind, moved at random through clay of every kind, metal and wood.
#include "measures.h"
#include "potter.h"

static uint32_t count_particles(const potter *p)
{
    uint32_t count = 0;
    for (uint32_t index = 0; index < palpa_material_piece_count(p->material); index++)
        count += potter_piece(p, index).particle_count;
    return count;
}

static float random_magnitude(random_source *random, float lowest, float highest)
{
    return expf(random_between(random, logf(lowest), logf(highest)));
}

static void add_random_clay(potter *p, random_source *random, float x)
{
    palpa_substance *substance = &p->substance;
    substance->density = random_magnitude(random, 200, 10000);
    substance->squeeze_stiffness = random_magnitude(random, 2e5F, 2e7F);
    substance->shear_stiffness =
        substance->squeeze_stiffness * random_magnitude(random, 0.05F, 1.4F);
    substance->yield = substance->shear_stiffness * random_magnitude(random, 0.005F, 0.2F);
    substance->friction = random_between(random, 0, 2);
    substance->stickiness = random_magnitude(random, 1, 5000);
    substance->sag = random_between(random, 0, 1);
    potter_add_lump(p, make_box(0.035F, 0.03F, 0.04F),
                    (palpa_motion){.pose = {{x, 0.03F, 0}, random_rotation(random)}});
}

static void wave_tools(potter *p, random_source *random)
{
    float speed = random_magnitude(random, 0.1F, 10);
    for (uint32_t tool = 1; tool < p->tool_count; tool++) {
        vec3 goal = vec3_add(potter_piece(p, 0).centre_of_mass, random_normal_vec3(random, 0.015F));
        p->velocities[tool] =
            vec3_limit(vec3_scale(vec3_sub(goal, p->tools[tool].moved_to.position), 10), speed);
        p->spins[tool] = random_normal_vec3(random, 3);
        p->tools[tool].hold_radius = random_between(random, 0, 1) < 0.2F ? 0.02F : 0;
    }
    potter_run(p, 0.1F);
    assert_closed_and_manifold(p->material);
}

static void assert_nothing_flies_off(potter *p)
{
    for (uint32_t tool = 1; tool < p->tool_count; tool++) {
        p->tools[tool].moved_to.position.y = 100;
        p->tools[tool].hold_radius = 0;
    }
    potter_run(p, 0.2F);
    float fastest = 0;
    for (uint32_t index = 0; index < palpa_material_piece_count(p->material); index++)
        fastest = float_max(fastest, vec3_length(potter_piece(p, index).motion.velocity));
    assert_at_most(fastest, 30);
}

static void abuse(uint64_t seed)
{
    random_source random = {seed};
    potter p;
    potter_start(&p, NULL);
    add_random_clay(&p, &random, -0.02F);
    add_random_clay(&p, &random, 0.02F);
    uint32_t particles = count_particles(&p);
    potter_add_tool(&p, make_box(1000, 1, 1000), placed_at(0, -0.5F, 0));
    potter_add_tool(&p, make_round(PALPA_SHAPE_CAPSULE, 0.008F, 0.04F), placed_at(0, 0.1F, 0));
    potter_add_tool(&p, make_box(0.002F, 0.05F, 0.1F), placed_at(0.1F, 0.1F, 0));
    potter_add_tool(&p, make_box(0.04F, 0.03F, 0.04F), placed_at(-0.1F, 0.1F, 0));
    for (int move = 0; move < 12; move++) {
        wave_tools(&p, &random);
        assert_int_equal(count_particles(&p), particles);
    }
    assert_nothing_flies_off(&p);
    assert_near(percent_change(measure_volume(p.material), 2 * 0.035 * 0.03 * 0.04), 0, 25);
    potter_finish(&p);
}

TEST(no_abuse_loses_a_particle_or_opens_the_surface)
{
    for (uint64_t seed = 1; seed <= (test_is_full() ? 60U : 4U); seed++)
        abuse(seed);
}

// Rubs at the newest piece until its surface is only a few triangles, or it is gone.
static void whittle(potter *p, random_source *random)
{
    const uint32_t speck_vertices = 14;
    uint32_t count = palpa_material_piece_count(p->material);
    palpa_brush brush;
    palpa_brush_init(&brush, sizeof brush, PALPA_BRUSH_ERASE);
    brush.radius = 0.004F;
    while (palpa_material_piece_count(p->material) == count) {
        palpa_piece_state piece = potter_piece(p, count - 1);
        if (piece.vertex_count <= speck_vertices)
            return;
        brush.point = vec3_add(piece.centre_of_mass, random_normal_vec3(random, 0.005F));
        assert_ok(palpa_material_brush(p->material, &brush, NULL));
    }
}

TEST(the_smallest_specks_land_on_the_floor)
{
    potter p;
    potter_start(&p, NULL);
    p.gravity = vec3_make(0, -9.81F, 0);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    random_source random = {1};
    for (int row = -5; row < 5; row++)
        for (int column = -5; column < 5; column++) {
            palpa_pose pose = placed_at(0.035F * (float)row, 0.3F, 0.035F * (float)column);
            pose.rotation = random_rotation(&random);
            potter_add_lump(&p, make_box(0.016F, 0.016F, 0.016F), (palpa_motion){.pose = pose});
            whittle(&p, &random);
        }
    potter_run(&p, 0.6F);
    assert_at_least(palpa_material_piece_count(p.material), 12);
    float lowest = INFINITY;
    for (uint32_t index = 0; index < palpa_material_piece_count(p.material); index++)
        lowest = float_min(lowest, potter_piece(&p, index).centre_of_mass.y);
    assert_at_least(lowest, -0.0025);
    potter_finish(&p);
}

// Gives a hash of how it ends.
static uint64_t abuse_metal_and_wood(uint64_t seed, uint32_t thread_count)
{
    random_source random = {seed};
    palpa_material_desc desc;
    palpa_material_desc_init(&desc, sizeof desc);
    desc.thread_count = thread_count;
    potter p;
    potter_start(&p, &desc);
    p.temperature = random_between(&random, 20, 1300);
    p.grain = random_normal_vec3(&random, 1);
    for (uint64_t i = 0; i < 2; i++) {
        palpa_substance_init(&p.substance, sizeof p.substance,
                             (seed + i) & 1 ? PALPA_STEEL : PALPA_SOFTWOOD);
        potter_add_lump(
            &p, make_box(0.035F, 0.03F, 0.04F),
            (palpa_motion){.pose = {{0.06F * (float)i, 0.03F, 0}, random_rotation(&random)}});
    }
    potter_add_tool(&p, make_box(1000, 1, 1000), placed_at(0, -0.5F, 0));
    potter_add_tool(&p, make_wedge(0.015F, 0.06F, 0.03F), placed_at(0, 0.1F, 0));
    potter_add_tool(&p, make_box(0.002F, 0.05F, 0.1F), placed_at(0.1F, 0.1F, 0));
    uint32_t hammer = potter_add_tool(&p, make_box(0.04F, 0.03F, 0.04F), placed_at(-0.1F, 0.1F, 0));
    p.tools[hammer].mass = 1;
    p.tools[hammer].inertia = vec3_make(0.001F, 0.001F, 0.001F);
    for (int move = 0; move < 12; move++) {
        p.tools[hammer].added_velocity = vec3_zero;
        wave_tools(&p, &random);
    }
    assert_nothing_flies_off(&p);
    float steel = 0;
    for (uint32_t index = 0; index < palpa_material_piece_count(p.material); index++) {
        palpa_piece_state piece = potter_piece(&p, index);
        steel += piece.kind == PALPA_METAL ? piece.mass : 0;
        assert_true(piece.lowest_temperature > 19 && piece.highest_temperature < p.temperature + 1);
    }
    assert_near(percent_change(steel, 7850 * 0.035 * 0.03 * 0.04), 0, 10);
    uint64_t hash = measure_hash(p.material);
    potter_finish(&p);
    return hash;
}

TEST(nor_does_it_harm_metal_or_wood_and_threads_change_no_bit)
{
    for (uint64_t seed = 3; seed <= (test_is_full() ? 60U : 12U); seed++)
        abuse_metal_and_wood(seed, 1);
    for (uint64_t seed = 1; seed <= 2; seed++)
        assert_int_equal(abuse_metal_and_wood(seed, 1), abuse_metal_and_wood(seed, 2));
}

TEST(clay_too_faint_to_have_a_surface_is_not_left_far_from_one)
{
    potter p;
    potter_start(&p, NULL);
    potter_add_lump(&p, make_box(0.2F, 0.01F, 0.01F), (palpa_motion){.pose = pose_identity});
    // The brush takes the middle out of the bar, and most of the mass of its four corners.
    palpa_brush brush;
    palpa_brush_init(&brush, sizeof brush, PALPA_BRUSH_ERASE);
    brush.radius = 0.0055F;
    for (int millimetres = 100; millimetres > -70; millimetres--) {
        brush.point.x = 0.001F * (float)millimetres;
        assert_ok(palpa_material_brush(p.material, &brush, NULL));
    }
    palpa_piece_state piece = potter_piece(&p, 0);
    float surface_end = pose_apply(piece.motion.pose, piece.bounds.upper).x;
    assert_at_most(surface_end, -0.04);
    assert_at_most(piece.centre_of_mass.x, surface_end);
    potter_finish(&p);
}

TEST(clay_that_strays_between_a_counter_and_its_cupboard_is_not_spread_into_a_film)
{
    potter p;
    potter_start(&p, NULL);
    p.gravity = vec3_make(0, -9.81F, 0);
    potter_add_tool(&p, make_box(1, 0.8F, 1), placed_at(0, -0.4F, 0));
    potter_add_tool(&p, make_box(1, 0.04F, 1), placed_at(0, 0.02F, 0));
    potter_add_lump(&p, make_box(0.025F, 0.025F, 0.025F),
                    (palpa_motion){.pose = placed_at(0, 0.002F, 0)});
    potter_run(&p, 0.5F);
    assert_int_equal(palpa_material_piece_count(p.material), 1);
    palpa_piece_state piece = potter_piece(&p, 0);
    assert_at_most(vec3_max_abs(bounds_half_size(piece.bounds)), 0.025);
    assert_at_least(piece.centre_of_mass.y, 0.04);
    potter_finish(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clay_too_faint_to_have_a_surface_is_not_left_far_from_one),
        cmocka_unit_test(
            clay_that_strays_between_a_counter_and_its_cupboard_is_not_spread_into_a_film),
        cmocka_unit_test(the_smallest_specks_land_on_the_floor),
        cmocka_unit_test(no_abuse_loses_a_particle_or_opens_the_surface),
        cmocka_unit_test(nor_does_it_harm_metal_or_wood_and_threads_change_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
