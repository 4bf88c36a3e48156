// Soft clay at 2.5 mm, pressed, dented, kneaded and rolled.
#include "measures.h"
#include "potter.h"

static const vec3 down = {0, -1, 0};

TEST(a_cube_pressed_to_half_its_height_stays_there_and_keeps_its_volume)
{
    potter p;
    potter_start(&p, NULL);
    potter_add_cube(&p, 0.1F);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    uint32_t plate = potter_add_plate(&p, vec3_make(0, 0.101F, 0), down);
    double volume = measure_volume(p.material);
    assert_near(percent_change(volume, 0.001), 0, 0.5);
    potter_move(&p, plate, vec3_make(0, -0.051F, 0), 0.1F);
    potter_move(&p, plate, vec3_make(0, 0.03F, 0), 0.1F);
    potter_run(&p, 0.5F);
    assert_within(1000 * (measure_bounds(p.material).upper.y - 0.05), -0.5, 1.5);
    assert_near(percent_change(measure_volume(p.material), volume), 0, 1);
    assert_closed_and_manifold(p.material);
    potter_finish(&p);
}

TEST(a_kneaded_lump_keeps_its_volume_and_stays_smooth)
{
    potter p;
    potter_start(&p, NULL);
    p.gravity = vec3_zero;
    potter_add_cube(&p, 0.06F);
    double volume = measure_volume(p.material);
    double worst = 0;
    for (int press = 0; press < (test_is_full() ? 100 : 15); press++) {
        potter_squeeze(&p, press % 3, 0.03F, press % 2 ? 0.1F : 0.3F);
        worst = fmax(worst, fabs(percent_change(measure_volume(p.material), volume)));
        assert_closed_and_manifold(p.material);
    }
    assert_at_most(worst, 2);
    assert_int_equal(palpa_material_piece_count(p.material), 1);
    assert_at_most(1000 * measure_roughness(p.material), 0.1);
    potter_finish(&p);
}

static double dent_millimetres(palpa_substance_preset preset, float *newtons)
{
    const float x = 0.0013F;
    const float z = 0.0002F;
    potter p;
    potter_start(&p, NULL);
    palpa_substance_init(&p.substance, sizeof p.substance, preset);
    potter_add_cube(&p, 0.1F);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    uint32_t ball =
        potter_add_tool(&p, make_round(PALPA_SHAPE_SPHERE, 0.008F, 0), placed_at(x, 0.11F, z));
    potter_move(&p, ball, vec3_make(0, -0.017F, 0), 0.1F);
    *newtons = p.tools[ball].impulse.y / potter_step_seconds;
    potter_move(&p, ball, vec3_make(0, 0.03F, 0), 0.2F);
    potter_run(&p, 0.4F);
    double depth = 1000 * (0.1 - measure_height(p.material, x, z));
    potter_finish(&p);
    return depth;
}

TEST(a_ball_leaves_its_dent_and_firm_clay_resists_it_more)
{
    float soft_newtons;
    float firm_newtons;
    assert_within(dent_millimetres(PALPA_SOFT_CLAY, &soft_newtons), 12, 15.5);
    assert_within(dent_millimetres(PALPA_FIRM_CLAY, &firm_newtons), 12, 15.5);
    assert_within(soft_newtons, 4, 20);
    assert_within(firm_newtons / soft_newtons, 1.5, 2.5);
}

TEST(a_lump_rolled_to_a_sheet_keeps_its_volume)
{
    const float radius = 0.025F;
    const float speed = 0.25F;
    potter p;
    potter_start(&p, NULL);
    potter_add_cube(&p, 0.04F);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    double volume = measure_volume(p.material);
    uint32_t roller = potter_add_tool(
        &p, make_round(PALPA_SHAPE_CYLINDER, radius, 0.4F),
        pose_make(vec3_make(-0.13F, 0.04F + radius, 0), quat_from_to(vec3_unit_y, vec3_unit_z)));
    const float gaps[] = {0.04F, 0.03F, 0.022F, 0.016F, 0.012F, 0.009F, 0.007F, 0.006F, 0.006F};
    for (size_t pass = 1; pass < COUNT_OF(gaps); pass++) {
        float way = pass % 2 ? 1 : -1;
        potter_move(&p, roller, vec3_make(0, gaps[pass] - gaps[pass - 1] - 1e-6F, 0), 0.3F);
        p.spins[roller] = vec3_make(0, 0, -way * speed / radius);
        potter_move(&p, roller, vec3_make(way * 0.26F, 0, 0), speed);
        p.spins[roller] = vec3_zero;
    }
    vec3 middle = potter_piece(&p, 0).centre_of_mass;
    assert_within(1000 * measure_height(p.material, middle.x, middle.z), 5.5, 7.5);
    assert_near(percent_change(measure_volume(p.material), volume), 0, 3);
    assert_int_equal(palpa_material_piece_count(p.material), 1);
    assert_closed_and_manifold(p.material);
    potter_finish(&p);
}

TEST(a_lump_pressed_to_a_sheet_keeps_its_volume)
{
    potter p;
    potter_start(&p, NULL);
    potter_add_cube(&p, 0.06F);
    double volume = measure_volume(p.material);
    potter_squeeze(&p, 1, 0.006F, 0.06F);
    assert_near(percent_change(measure_volume(p.material), volume), 0, 3);
    assert_int_equal(palpa_material_piece_count(p.material), 1);
    potter_finish(&p);
}

static palpa_shape *make_tool(palpa_shape_kind kind)
{
    const vec3 points[] = {
        {0, -0.012F, 0}, {-0.014F, 0.012F, -0.01F}, {0.014F, 0.012F, -0.01F}, {0, 0.012F, 0.016F}};
    const palpa_triangle triangles[] = {{{0, 1, 2}}, {{0, 2, 3}}, {{0, 3, 1}}, {{1, 3, 2}}};
    if (kind == PALPA_SHAPE_BOX)
        return make_box(0.02F, 0.024F, 0.02F);
    if (kind == PALPA_SHAPE_COMPOUND)
        return make_compound(
            &(palpa_shape_part){make_box(0.024F, 0.02F, 0.02F),
                                {vec3_zero, quat_from_to(vec3_unit_x, vec3_unit_y)}},
            1);
    if (kind <= PALPA_SHAPE_CYLINDER)
        return make_round(kind, kind == PALPA_SHAPE_SPHERE ? 0.012F : 0.008F,
                          kind == PALPA_SHAPE_CAPSULE ? 0.008F : 0.024F);
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = kind;
    desc.points = points;
    desc.point_count = COUNT_OF(points);
    desc.triangles = triangles;
    desc.triangle_count = COUNT_OF(triangles);
    palpa_shape *shape;
    assert_ok(palpa_shape_create(&desc, &shape, NULL));
    return shape;
}

// Each reaches 12 mm below its origin, and is pressed in 15 mm. A sharp point leaves less of a
// mark.
TEST(every_kind_of_shape_dents_clay_and_is_pushed_back)
{
    for (palpa_shape_kind kind = PALPA_SHAPE_SPHERE; kind <= PALPA_SHAPE_COMPOUND; kind++) {
        potter p;
        potter_start(&p, NULL);
        potter_add_cube(&p, 0.06F);
        potter_add_plate(&p, vec3_zero, vec3_unit_y);
        uint32_t tool = potter_add_tool(&p, make_tool(kind), placed_at(0, 0.073F, 0));
        potter_move(&p, tool, vec3_make(0, -0.016F, 0), 0.1F);
        assert_at_least(p.tools[tool].impulse.y / potter_step_seconds, 1);
        potter_move(&p, tool, vec3_make(0, 0.02F, 0), 0.2F);
        assert_within(1000 * (0.06 - measure_height(p.material, 0.0002F, 0.0001F)), 5, 16);
        potter_finish(&p);
    }
}

TEST(a_finger_wakes_only_its_neighbourhood_of_a_large_cube)
{
    potter p;
    potter_start(&p, NULL);
    potter_add_cube(&p, 0.2F);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    uint32_t finger =
        potter_add_tool(&p, make_round(PALPA_SHAPE_SPHERE, 0.008F, 0), placed_at(0, 0.21F, 0));
    potter_move(&p, finger, vec3_make(0, -0.012F, 0), 0.1F);
    assert_int_equal(potter_piece(&p, 0).particle_count, 512000);
    assert_within(potter_piece(&p, 0).awake_particle_count, 1000, 64000);
    potter_move(&p, finger, vec3_make(0, 0.03F, 0), 0.2F);
    potter_run(&p, 0.6F);
    assert_within(1000 * (0.2 - measure_height(p.material, 0.0002F, 0.0001F)), 8, 10.5);
    assert_int_equal(potter_piece(&p, 0).awake_particle_count, 0);
    uint64_t version = potter_piece(&p, 0).surface_version;
    potter_run(&p, 0.1F);
    assert_int_equal(potter_piece(&p, 0).surface_version, version);
    assert_closed_and_manifold(p.material);
    potter_finish(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_pressed_to_half_its_height_stays_there_and_keeps_its_volume),
        cmocka_unit_test(a_kneaded_lump_keeps_its_volume_and_stays_smooth),
        cmocka_unit_test(a_ball_leaves_its_dent_and_firm_clay_resists_it_more),
        cmocka_unit_test(a_lump_rolled_to_a_sheet_keeps_its_volume),
        cmocka_unit_test(a_lump_pressed_to_a_sheet_keeps_its_volume),
        cmocka_unit_test(every_kind_of_shape_dents_clay_and_is_pushed_back),
        cmocka_unit_test(a_finger_wakes_only_its_neighbourhood_of_a_large_cube),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
