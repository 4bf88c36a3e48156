// Brushes, stands, the mirror, zoom, and filling meshes.
#include "measures.h"
#include "potter.h"

#include <palpa/sculpt.h>

static void dab(potter *p, palpa_brush_kind kind, vec3 point, float radius, vec3 travel)
{
    palpa_brush brush;
    palpa_brush_init(&brush, sizeof brush, kind);
    brush.point = point;
    brush.radius = radius;
    brush.travel = travel;
    brush.color = (palpa_color){0, 0, 255, 255};
    assert_ok(palpa_material_brush(p->material, &brush, NULL));
}

static uint32_t start_on_stand(potter *p, float side)
{
    potter_start(p, NULL);
    p->substance.sag = 0;
    potter_add_cube(p, side);
    uint32_t stand = potter_add_plate(p, vec3_zero, vec3_unit_y);
    p->tools[stand].hold_radius = 0.05F;
    p->tools[stand].is_stand = true;
    return stand;
}

static double top_at(const potter *p, float x)
{
    return 1000 * measure_height(p->material, x, 0.0003F);
}

TEST(dragging_pulls_and_pushes_the_surface_and_keeps_the_volume)
{
    potter p;
    start_on_stand(&p, 0.08F);
    double volume = measure_volume(p.material);
    for (int step = 0; step < 15; step++) {
        float way = 0.001F * (float)step;
        dab(&p, PALPA_BRUSH_DRAG, vec3_make(0.018F, 0.08F + way, 0), 0.018F,
            vec3_make(0, 0.001F, 0));
        dab(&p, PALPA_BRUSH_DRAG, vec3_make(-0.018F, 0.08F - way, 0), 0.018F,
            vec3_make(0, -0.001F, 0));
        potter_run(&p, potter_step_seconds);
    }
    potter_run(&p, 0.3F);
    assert_near(top_at(&p, 0.018F), 95, 4);
    assert_near(top_at(&p, -0.018F), 65, 5);
    assert_near(percent_change(measure_volume(p.material), volume), 0, 0.5);
    assert_int_equal(palpa_material_piece_count(p.material), 1);
    assert_closed_and_manifold(p.material);
    potter_finish(&p);
}

static void add_ball(potter *p, vec3 centre, float radius)
{
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    palpa_shape *ball = make_round(PALPA_SHAPE_SPHERE, radius, 0);
    desc.shape = ball;
    desc.motion.pose.position = centre;
    assert_ok(palpa_material_add_onto(p->material, potter_piece(p, 0).id, &desc, NULL));
    palpa_shape_release(ball);
}

TEST(adding_and_erasing_change_the_volume_by_what_they_cover)
{
    const double half_ball = 2.0 / 3 * half_turn_radians * 0.02 * 0.02 * 0.02;
    potter p;
    start_on_stand(&p, 0.06F);
    double volume = measure_volume(p.material);
    add_ball(&p, vec3_make(0, 0.06F, 0), 0.02F);
    assert_int_equal(palpa_material_piece_count(p.material), 1);
    assert_near((measure_volume(p.material) - volume) / half_ball, 1, 0.05);
    dab(&p, PALPA_BRUSH_ERASE, vec3_make(0.03F, 0.03F, 0), 0.02F, vec3_zero);
    assert_near((measure_volume(p.material) - volume) / half_ball, 0, 0.1);
    assert_closed_and_manifold(p.material);
    dab(&p, PALPA_BRUSH_ERASE, vec3_zero, 1, vec3_zero);
    assert_int_equal(palpa_material_piece_count(p.material), 0);
    potter_run(&p, 0.05F);
    potter_finish(&p);
}

TEST(the_smoother_levels_a_bump_and_a_pit_and_keeps_the_volume)
{
    potter p;
    start_on_stand(&p, 0.08F);
    add_ball(&p, vec3_make(0.008F, 0.078F, 0), 0.007F);
    dab(&p, PALPA_BRUSH_ERASE, vec3_make(-0.008F, 0.082F, 0), 0.007F, vec3_zero);
    double volume = measure_volume(p.material);
    assert_at_least(top_at(&p, 0.008F) - top_at(&p, -0.008F), 7);
    for (int step = 0; step < 90; step++)
        dab(&p, PALPA_BRUSH_SMOOTH, vec3_make(0, 0.08F, 0), 0.028F, vec3_zero);
    assert_at_most(fabs(top_at(&p, 0.008F) - top_at(&p, -0.008F)), 2);
    assert_near(1e6 * (measure_volume(p.material) - volume), 0, 0.15);
    assert_closed_and_manifold(p.material);
    potter_finish(&p);
}

TEST(paint_colours_only_what_it_reaches_and_the_mirror_repeats_it)
{
    potter p;
    start_on_stand(&p, 0.06F);
    assert_ok(palpa_material_set_mirror(p.material, &pose_identity, NULL));
    for (int step = 0; step < 12; step++)
        dab(&p, PALPA_BRUSH_PAINT, vec3_make(0.03F, 0.03F, 0), 0.015F, vec3_zero);
    palpa_piece_state piece = potter_piece(&p, 0);
    int painted[2] = {0};
    for (uint32_t index = 0; index < piece.vertex_count; index++) {
        vec3 point = pose_apply(piece.motion.pose, piece.vertices[index].position);
        float distance =
            vec3_distance(vec3_make(fabsf(point.x), point.y, point.z), vec3_make(0.03F, 0.03F, 0));
        uint8_t blue = piece.vertices[index].color.blue;
        assert_true(distance > 0.006F || blue == 255);
        assert_true(distance < 0.02F || blue == 75);
        painted[point.x > 0] += blue == 255;
    }
    assert_at_least(painted[0], 15);
    assert_near(painted[1], painted[0], 12);
    potter_finish(&p);
}

TEST(a_mirrored_tool_dents_both_sides)
{
    potter p;
    start_on_stand(&p, 0.06F);
    assert_ok(palpa_material_set_mirror(p.material, &pose_identity, NULL));
    uint32_t ball =
        potter_add_tool(&p, make_round(PALPA_SHAPE_SPHERE, 0.008F, 0), placed_at(0.015F, 0.07F, 0));
    p.tools[ball].mirrored = true;
    potter_move(&p, ball, vec3_make(0, -0.012F, 0), 0.1F);
    assert_at_most(top_at(&p, 0.015F), 52);
    assert_near(top_at(&p, -0.015F), top_at(&p, 0.015F), 0.7);
    potter_finish(&p);
}

TEST(a_frozen_part_does_not_move_when_pressed_until_it_is_thawed)
{
    potter p;
    start_on_stand(&p, 0.06F);
    potter_run(&p, 0.2F);
    dab(&p, PALPA_BRUSH_FREEZE, vec3_make(0.03F, 0.06F, 0), 0.032F, vec3_zero);
    double before = top_at(&p, 0.02F);
    uint32_t ball =
        potter_add_tool(&p, make_round(PALPA_SHAPE_SPHERE, 0.008F, 0), placed_at(0.02F, 0.07F, 0));
    const struct {
        float x;
        double lowest, highest;
    } presses[] = {{0.02F, -0.05, 0.05}, {-0.02F, 5, 9}, {0.02F, 5, 9}};
    for (size_t index = 0; index < COUNT_OF(presses); index++) {
        if (index == 2)
            dab(&p, PALPA_BRUSH_THAW, vec3_zero, 1, vec3_zero);
        p.tools[ball].moved_to = placed_at(presses[index].x, 0.07F, 0);
        potter_move(&p, ball, vec3_make(0, -0.01F, 0), 0.1F);
        potter_move(&p, ball, vec3_make(0, 0.01F, 0), 0.1F);
        potter_run(&p, 0.2F);
        assert_within(before - top_at(&p, presses[index].x), presses[index].lowest,
                      presses[index].highest);
    }
    potter_finish(&p);
}

TEST(a_stand_turns_its_piece_and_keeps_it_from_a_hand)
{
    potter p;
    uint32_t stand = start_on_stand(&p, 0.05F);
    potter_run(&p, 0.6F);
    p.spins[stand].y = 1;
    potter_run(&p, 1);
    p.spins[stand].y = 0;
    potter_run(&p, 0.1F);
    assert_near(quat_to_turn(potter_piece(&p, 0).motion.pose.rotation).y, 1, 0.01);
    uint32_t hand = potter_add_tool(&p, NULL, placed_at(0, 0.05F, 0));
    p.tools[hand].hold_radius = 0.012F;
    potter_move(&p, hand, vec3_make(0, 0.08F, 0), 0.1F);
    assert_int_equal(palpa_material_piece_count(p.material), 2);
    assert_at_most(potter_piece(&p, 0).centre_of_mass.y, 0.03);
    assert_at_least(potter_piece(&p, 1).centre_of_mass.y, 0.09);
    potter_finish(&p);
}

TEST(zoom_scales_a_piece_about_a_point_and_says_so)
{
    potter p;
    start_on_stand(&p, 0.04F);
    potter_run(&p, 0.1F);
    double volume = measure_volume(p.material);
    assert_ok(palpa_material_zoom(p.material, potter_piece(&p, 0).lump, vec3_zero, 3, NULL));
    potter_run(&p, 0.5F);
    assert_near(measure_volume(p.material) / volume, 27, 0.1);
    assert_near(top_at(&p, 0.001F), 120, 1);
    assert_near(potter_piece(&p, 0).zoom, 3, 1e-6);
    palpa_error error;
    assert_int_equal(
        palpa_material_zoom(p.material, potter_piece(&p, 0).lump, vec3_zero, 100, &error),
        PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "spacing");
    potter_finish(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dragging_pulls_and_pushes_the_surface_and_keeps_the_volume),
        cmocka_unit_test(adding_and_erasing_change_the_volume_by_what_they_cover),
        cmocka_unit_test(the_smoother_levels_a_bump_and_a_pit_and_keeps_the_volume),
        cmocka_unit_test(paint_colours_only_what_it_reaches_and_the_mirror_repeats_it),
        cmocka_unit_test(a_mirrored_tool_dents_both_sides),
        cmocka_unit_test(a_frozen_part_does_not_move_when_pressed_until_it_is_thawed),
        cmocka_unit_test(a_stand_turns_its_piece_and_keeps_it_from_a_hand),
        cmocka_unit_test(zoom_scales_a_piece_about_a_point_and_says_so),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
