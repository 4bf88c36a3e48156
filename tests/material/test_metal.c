#include "measures.h"
#include "potter.h"

#include <palpa/sculpt.h>

static const float hammer_kilograms = 1.5F;
static const vec3 hammer_size = {0.03F, 0.1F, 0.04F};

static void start_smithy(potter *smith, vec3 bar, float celsius)
{
    potter_start(smith, NULL);
    palpa_substance_init(&smith->substance, sizeof smith->substance, PALPA_STEEL);
    smith->temperature = celsius;
    potter_add_lump(smith, make_box(bar.x, bar.y, bar.z),
                    (palpa_motion){.pose = placed_at(0, bar.y / 2, 0)});
    potter_add_plate(smith, vec3_zero, vec3_unit_y);
    potter_run(smith, 0.1F);
}

// Gives how fast it leaves.
static float strike(potter *smith, palpa_shape *shape, vec3 from, float speed)
{
    uint32_t index = potter_add_tool(smith, shape, pose_make(from, quat_identity));
    palpa_material_body *hammer = &smith->tools[index];
    hammer->mass = hammer_kilograms;
    hammer->inertia = vec3_make(0.002F, 0.002F, 0.002F);
    hammer->added_velocity.y = -speed;
    float fastest_rise = 0;
    for (int step = 0; step < 14; step++) {
        potter_run(smith, potter_step_seconds);
        fastest_rise = fmaxf(fastest_rise, hammer->added_velocity.y);
    }
    potter_remove_last_tool(smith);
    potter_run(smith, 0.06F);
    return fastest_rise;
}

static float hammer_at(potter *smith, float x, float z, float speed)
{
    float height = measure_bounds(smith->material).upper.y + hammer_size.y / 2 + 0.01F;
    return strike(smith, make_box(hammer_size.x, hammer_size.y, hammer_size.z),
                  vec3_make(x, height, z), speed);
}

static float dent_millimetres(float celsius, float *rebound)
{
    potter smith;
    start_smithy(&smith, vec3_make(0.12F, 0.02F, 0.02F), celsius);
    float before = measure_thickness(smith.material, 0, 0);
    *rebound = hammer_at(&smith, 0, 0, 5);
    float dent = before - measure_thickness(smith.material, 0, 0);
    assert_closed_and_manifold(smith.material);
    potter_finish(&smith);
    return 1000 * dent;
}

TEST(the_same_blow_dents_hot_steel_and_rebounds_from_cold)
{
    float hot_rebound, warm_rebound, cold_rebound;
    float hot = dent_millimetres(1100, &hot_rebound);
    float warm = dent_millimetres(800, &warm_rebound);
    float cold = dent_millimetres(20, &cold_rebound);
    assert_within(hot, 2, 6);
    assert_within(cold, -0.05, hot / 5);
    assert_within(warm, cold + 0.1, hot / 2);
    assert_at_most(hot_rebound, 0.5);
    assert_within(cold_rebound, 1, 3);
}

static float mean_thickness(const potter *smith, float half_width)
{
    float sum = 0;
    for (int x = -1; x <= 1; x++)
        for (int z = -1; z <= 1; z++)
            sum += measure_thickness(smith->material, half_width * (float)x, half_width * (float)z);
    return sum / 9;
}

// A blow's energy goes into flow at the yield stress. The billet is only five cells across.
TEST(a_blow_upsets_a_billet_as_far_as_its_energy_pays_for)
{
    const float side = 0.025F;
    potter smith;
    start_smithy(&smith, vec3_make(side, side, side), 1100);
    float before = mean_thickness(&smith, side / 4);
    hammer_at(&smith, 0, 0, 5);
    double strain = logf(before / mean_thickness(&smith, side / 4));
    double joules = strain * side * side * side * 0.02 * smith.substance.yield;
    assert_within(joules / (hammer_kilograms * 25 / 2), 0.8, 1.2);
    potter_finish(&smith);
}

static float length_of(const potter *smith)
{
    return 2 * bounds_half_size(potter_piece(smith, 0).bounds).x;
}

// As a smith does: along the bar, with a quarter turn between passes.
TEST(twenty_blows_draw_a_hot_bar_out)
{
    potter smith;
    start_smithy(&smith, vec3_make(0.1F, 0.02F, 0.02F), 1100);
    float length = length_of(&smith);
    double volume = measure_volume(smith.material);
    for (int pass = 0; pass < 4; pass++) {
        for (int blow = 0; blow < 5; blow++) {
            palpa_bounds bounds = measure_bounds(smith.material);
            hammer_at(&smith, float_lerp(bounds.lower.x, bounds.upper.x, 0.1F + 0.2F * (float)blow),
                      bounds_centre(bounds).z, 5);
        }
        palpa_piece_state bar = potter_piece(&smith, 0);
        palpa_motion turned = {
            .pose = {vec3_zero,
                     quat_from_axis_angle(vec3_make(1, 0, 0),
                                          radians_from_degrees(90.0F * (float)(pass + 1)))}};
        palpa_bounds bounds = bounds_transform(turned.pose, bar.bounds);
        turned.pose.position = vec3_negate(
            vec3_make(bounds_centre(bounds).x, bounds.lower.y, bounds_centre(bounds).z));
        assert_ok(palpa_material_set_piece_motion(smith.material, bar.id, turned, NULL));
        potter_run(&smith, 0.05F);
    }
    assert_int_equal(palpa_material_piece_count(smith.material), 1);
    assert_at_least(percent_change(length_of(&smith), length), 20);
    assert_near(percent_change(measure_volume(smith.material), volume), 0, 2);
    assert_closed_and_manifold(smith.material);
    potter_finish(&smith);
}

static void heat_beyond(potter *smith, float x, float celsius)
{
    palpa_brush brush;
    palpa_brush_init(&brush, sizeof brush, PALPA_BRUSH_HEAT);
    brush.radius = 10;
    brush.point.x = x + brush.radius;
    brush.temperature = celsius;
    assert_ok(palpa_material_brush(smith->material, &brush, NULL));
}

static float temperature_at(const potter *smith, vec3 point)
{
    float celsius;
    assert_ok(palpa_material_get_temperature(smith->material, potter_piece(smith, 0).id, point,
                                             &celsius, NULL));
    return celsius;
}

TEST(only_the_hot_end_of_a_bar_gives_way)
{
    potter smith;
    start_smithy(&smith, vec3_make(0.08F, 0.02F, 0.02F), 20);
    heat_beyond(&smith, 0, 1100);
    float before = measure_thickness(smith.material, -0.015F, 0);
    // A ball on the hot end, close to the cold one.
    strike(&smith, make_round(PALPA_SHAPE_SPHERE, 0.012F, 0), vec3_make(0.015F, 0.04F, 0), 4);
    assert_at_most(1000 * measure_thickness(smith.material, 0.015F, 0), 16);
    assert_near(1000 * (measure_thickness(smith.material, -0.015F, 0) - before), 0, 0.2);
    potter_finish(&smith);
}

// Fourier's series, for a bar whose halves start 1 apart about 0.
static double analytic_share(double x, double length, double diffusivity, double seconds)
{
    const double pi = acos(-1);
    double sum = 0;
    for (int n = 1; n < 200; n += 2)
        sum += 2 / (n * pi) * sin(n * pi * x / length) *
               exp(-diffusivity * seconds * pow(n * pi / length, 2));
    return sum;
}

TEST(heat_spreads_along_an_insulated_bar_as_fourier_has_it)
{
    const float length = 0.1F;
    potter smith;
    potter_start(&smith, NULL);
    smith.gravity = vec3_zero;
    palpa_substance_init(&smith.substance, sizeof smith.substance, PALPA_STEEL);
    smith.substance.air_loss = 0;
    potter_add_lump(&smith, make_box(length, 0.015F, 0.015F),
                    (palpa_motion){.pose = pose_identity});
    heat_beyond(&smith, 0, 1020);
    double diffusivity =
        smith.substance.conductivity / (smith.substance.density * smith.substance.heat_capacity);
    float seconds = 0;
    for (int round = 0; round < 3; round++) {
        potter_run(&smith, 10 + seconds);
        seconds += 10 + seconds;
        double worst = 0;
        for (int i = 0; i < 40; i++) {
            float x = length * (((float)i + 0.5F) / 40 - 0.5F);
            float celsius = temperature_at(&smith, vec3_make(x, 0, 0));
            worst = fmax(worst, fabs(celsius - 520 -
                                     1000 * analytic_share(x, length, diffusivity, seconds)));
        }
        assert_at_most(100 * worst / 1000, 5);

        assert_near(percent_change(potter_piece(&smith, 0).mean_temperature - 20, 500), 0, 0.2);
    }
    // Once it has evened out, any point tells how much heat it has kept.
    smith.substance.conductivity = 700;
    assert_ok(palpa_material_set_substance(smith.material, potter_piece(&smith, 0).lump,
                                           &smith.substance, NULL));
    potter_run(&smith, 50);
    assert_near(percent_change(temperature_at(&smith, vec3_make(0.04F, 0, 0)) - 20, 500), 0, 1);
    potter_finish(&smith);
}

// A small ball is all of one temperature, so it cools as its area over its volume says.
TEST(the_air_takes_heat_by_radiation_and_convection)
{
    const double radius = 0.015;
    potter smith;
    potter_start(&smith, NULL);
    smith.gravity = vec3_zero;
    smith.temperature = 1100;
    palpa_substance_init(&smith.substance, sizeof smith.substance, PALPA_STEEL);
    smith.substance.conductivity = 400;
    potter_add_lump(&smith, make_round(PALPA_SHAPE_SPHERE, (float)radius, 0),
                    (palpa_motion){.pose = pose_identity});
    potter_run(&smith, 20);
    double kelvin = 1373.15;
    for (int i = 0; i < 20000; i++)
        kelvin -= 0.001 * 3 / radius *
                  (15 * (kelvin - 293.15) + 0.8 * 5.67e-8 * (pow(kelvin, 4) - pow(293.15, 4))) /
                  (7850 * 600);
    assert_near(percent_change(1100 - potter_piece(&smith, 0).mean_temperature, 1373.15 - kelvin),
                0, 5);
    potter_finish(&smith);
}

static palpa_color color_at_end(const potter *smith, float way)
{
    palpa_piece_state bar = potter_piece(smith, 0);
    const palpa_vertex *furthest = bar.vertices;
    for (uint32_t i = 0; i < bar.vertex_count; i++)
        if (way * bar.vertices[i].position.x > way * furthest->position.x)
            furthest = &bar.vertices[i];
    return furthest->color;
}

TEST(a_fire_makes_one_end_glow_and_water_quenches_it)
{
    potter smith;
    start_smithy(&smith, vec3_make(0.15F, 0.015F, 0.015F), 20);
    palpa_color cold = color_at_end(&smith, 1);
    palpa_material_body *fire = &smith.tools[potter_add_tool(&smith, make_box(0.06F, 0.01F, 0.06F),
                                                             placed_at(0.07F, -0.01F, 0))];
    fire->temperature = 1300;
    fire->heat_transfer = 5000;
    fire->heat_reach = 0.03F;
    potter_run(&smith, 10);
    assert_within(temperature_at(&smith, vec3_make(0.06F, 0.007F, 0)), 1100, 1300);
    assert_at_most(temperature_at(&smith, vec3_make(-0.06F, 0.007F, 0)), 40);
    palpa_color hot = color_at_end(&smith, 1);
    assert_true(hot.red > 240 && hot.green > 150 && hot.alpha < 40);
    palpa_color far = color_at_end(&smith, -1);
    assert_memory_equal(&far, &cold, sizeof cold);

    fire->temperature = 20;
    fire->heat_reach = 0.2F;
    potter_run(&smith, 1);
    assert_at_least(potter_piece(&smith, 0).quenching_watts, 2000);
    potter_run(&smith, 19);
    assert_at_most(potter_piece(&smith, 0).highest_temperature, 100);
    hot = color_at_end(&smith, 1);
    assert_memory_equal(&hot, &cold, sizeof cold);
    potter_finish(&smith);
}

TEST(a_bar_that_is_wholly_in_a_fire_heats_evenly_along_its_length)
{
    potter smith;
    start_smithy(&smith, vec3_make(0.12F, 0.02F, 0.02F), 20);
    palpa_material_body *fire =
        &smith
             .tools[potter_add_tool(&smith, make_box(0.2F, 0.01F, 0.06F), placed_at(0, -0.01F, 0))];
    fire->temperature = 1300;
    fire->heat_transfer = 30000;
    fire->heat_reach = 0.05F;
    potter_run(&smith, 1);
    float lowest = INFINITY;
    float highest = 0;
    for (int i = -12; i <= 12; i++) {
        float celsius = temperature_at(&smith, vec3_make(0.0025F * (float)i, 0.019F, 0));
        lowest = float_min(lowest, celsius);
        highest = float_max(highest, celsius);
    }
    assert_at_least(lowest, 500);
    assert_at_most(highest - lowest, 20);
    potter_finish(&smith);
}

TEST(a_soft_body_never_dents_it_and_a_press_does)
{
    for (int is_soft = 0; is_soft < 2; is_soft++) {
        potter smith;
        start_smithy(&smith, vec3_make(0.04F, 0.02F, 0.04F), 1200);
        uint64_t particles = potter_piece(&smith, 0).particle_count;
        uint32_t press = potter_add_tool(&smith, make_round(PALPA_SHAPE_SPHERE, 0.01F, 0),
                                         placed_at(0, 0.031F, 0));
        smith.tools[press].is_soft = is_soft;
        potter_move(&smith, press, vec3_make(0, -0.006F, 0), 0.05F);
        potter_move(&smith, press, vec3_make(0, 0.01F, 0), 0.05F);
        float dent = 20 - 1000 * measure_thickness(smith.material, 0, 0);
        assert_within(dent, is_soft ? -0.1 : 3, is_soft ? 0.1 : 6);
        assert_int_equal(potter_piece(&smith, 0).particle_count, particles);
        potter_finish(&smith);
    }
}

TEST(a_bar_with_nothing_behind_it_is_knocked_away_undented)
{
    potter smith;
    start_smithy(&smith, vec3_make(0.06F, 0.02F, 0.02F), 1100);
    potter_remove_tools(&smith);
    smith.gravity = vec3_zero;
    double volume = measure_volume(smith.material);
    hammer_at(&smith, 0, 0, 5);
    assert_within(potter_piece(&smith, 0).motion.velocity.y, -9, -4);
    assert_near(percent_change(measure_volume(smith.material), volume), 0, 0.01);
    potter_finish(&smith);
}

TEST(a_chisel_cuts_a_hot_bar_in_two_that_do_not_weld)
{
    potter smith;
    start_smithy(&smith, vec3_make(0.06F, 0.015F, 0.015F), 1100);
    for (int blow = 0; blow < 6 && palpa_material_piece_count(smith.material) == 1; blow++)
        strike(&smith, make_box(0.003F, 0.06F, 0.04F), vec3_make(0, 0.05F, 0), 4);
    assert_int_equal(palpa_material_piece_count(smith.material), 2);
    potter_run(&smith, 0.6F);
    potter_squeeze(&smith, 0, 0.05F, 0.1F);
    assert_int_equal(palpa_material_piece_count(smith.material), 2);
    potter_finish(&smith);
}

static void throw_crumb(potter *smith, vec3 from, vec3 velocity)
{
    start_smithy(smith, vec3_make(0.1F, 0.02F, 0.1F), 20);
    potter_add_lump(smith, make_box(0.01F, 0.01F, 0.01F),
                    (palpa_motion){.pose = pose_make(from, quat_identity), .velocity = velocity});
}

TEST(a_crumb_lands_on_a_slab_without_sinking_in)
{
    for (int fall = 0; fall < 12; fall++) {
        potter smith;
        throw_crumb(&smith, vec3_make(0, 0.05F + 0.0013F * (float)fall, 0),
                    vec3_make(0, -0.25F * (float)fall, 0));
        float lowest = INFINITY;
        for (int step = 0; step < 60; step++) {
            potter_run(&smith, potter_step_seconds);
            lowest = float_min(lowest, potter_piece(&smith, 1).centre_of_mass.y);
        }
        assert_within(lowest, 0.023, 0.026);
        assert_near(potter_piece(&smith, 1).centre_of_mass.y, 0.025, 0.001);
        potter_finish(&smith);
    }
}

TEST(a_crumb_that_misses_a_slab_by_a_cell_flies_straight_on)
{
    for (int speed = 1; speed <= 3; speed++) {
        potter smith;
        throw_crumb(&smith, vec3_make(-0.08F, 0.03F, 0), vec3_make((float)speed, 0, 0));
        smith.gravity = vec3_zero;
        potter_run(&smith, 0.2F);
        assert_near(potter_piece(&smith, 1).motion.velocity.x, speed, 0.05);
        potter_finish(&smith);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_blow_dents_hot_steel_and_rebounds_from_cold),
        cmocka_unit_test(a_blow_upsets_a_billet_as_far_as_its_energy_pays_for),
        cmocka_unit_test(twenty_blows_draw_a_hot_bar_out),
        cmocka_unit_test(only_the_hot_end_of_a_bar_gives_way),
        cmocka_unit_test(heat_spreads_along_an_insulated_bar_as_fourier_has_it),
        cmocka_unit_test(the_air_takes_heat_by_radiation_and_convection),
        cmocka_unit_test(a_fire_makes_one_end_glow_and_water_quenches_it),
        cmocka_unit_test(a_bar_that_is_wholly_in_a_fire_heats_evenly_along_its_length),
        cmocka_unit_test(a_soft_body_never_dents_it_and_a_press_does),
        cmocka_unit_test(a_bar_with_nothing_behind_it_is_knocked_away_undented),
        cmocka_unit_test(a_chisel_cuts_a_hot_bar_in_two_that_do_not_weld),
        cmocka_unit_test(a_crumb_lands_on_a_slab_without_sinking_in),
        cmocka_unit_test(a_crumb_that_misses_a_slab_by_a_cell_flies_straight_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
