// Clay that is torn, cut and joined.
#include "measures.h"
#include "potter.h"

static uint32_t pieces(const potter *p)
{
    return palpa_material_piece_count(p->material);
}

TEST(pulled_apart_it_is_two_pieces_and_pressed_together_one)
{
    potter p;
    potter_start(&p, NULL);
    p.gravity = vec3_zero;
    potter_add_lump(&p, make_box(0.1F, 0.03F, 0.03F), (palpa_motion){.pose = pose_identity});
    double volume = measure_volume(p.material);
    for (int end = 0; end < 2; end++)
        p.tools[potter_add_tool(&p, NULL, placed_at(end ? 0.04F : -0.04F, 0, 0))].hold_radius =
            0.021F;
    potter_move_both(&p, 1, 0, vec3_make(0.04F, 0, 0), 0.05F);
    assert_int_equal(pieces(&p), 2);
    assert_closed_and_manifold(p.material);
    potter_move_both(&p, 1, 0, vec3_make(-0.043F, 0, 0), 0.05F);
    assert_int_equal(pieces(&p), 1);
    assert_near(percent_change(measure_volume(p.material), volume), 0, 2);
    // The join is as strong as the rest: it stretches before it tears.
    potter_move_both(&p, 1, 0, vec3_make(0.003F, 0, 0), 0.05F);
    assert_int_equal(pieces(&p), 1);
    assert_closed_and_manifold(p.material);
    potter_finish(&p);
}

// A tall blade goes in and is drawn back; a narrow one passes right through.
static void cut_at_random(random_source *random, int trial)
{
    const float side = trial % 8 == 7 ? 0.1F : 0.06F;
    const bool is_tall = trial % 4 < 2;
    const float height = is_tall ? 0.25F : 0.02F;
    potter p;
    potter_start(&p, NULL);
    potter_add_cube(&p, side);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    double volume = measure_volume(p.material);
    quat turn = quat_mul(
        quat_from_axis_angle(vec3_unit_y,
                             trial % 3 ? random_between(random, 0, half_turn_radians) : 0),
        quat_from_axis_angle(vec3_unit_z, trial % 2 ? random_between(random, -0.8F, 0.8F) : 0));
    vec3 up = quat_rotate(turn, vec3_unit_y);
    vec3 through = {side * random_between(random, -0.25F, 0.25F), side / 2,
                    side * random_between(random, -0.1F, 0.1F)};
    uint32_t blade =
        potter_add_tool(&p, make_box(0.003F, height, 0.3F),
                        pose_make(vec3_add_scaled(through, up, side + height / 2), turn));
    potter_move(&p, blade, vec3_scale(up, -2 * side - (is_tall ? 0 : height)),
                random_between(random, 0.08F, 0.3F));
    if (is_tall)
        potter_move(&p, blade, vec3_scale(up, 2.5F * side), 0.3F);
    assert_int_equal(pieces(&p), 2);
    potter_run(&p, 1.5F);
    assert_int_equal(pieces(&p), 2);
    assert_near(percent_change(measure_volume(p.material), volume), 0, 2);
    assert_closed_and_manifold(p.material);
    potter_finish(&p);
}

TEST(a_blade_at_any_offset_and_angle_makes_two_pieces_that_stay_two)
{
    random_source random = {5};
    for (int trial = 0; trial < (test_is_full() ? 64 : 6); trial++)
        cut_at_random(&random, trial);
}

TEST(a_blade_that_is_moved_aside_takes_only_the_piece_that_it_pushes)
{
    potter p;
    potter_start(&p, NULL);
    potter_add_cube(&p, 0.05F);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    uint32_t blade =
        potter_add_tool(&p, make_box(0.003F, 0.06F, 0.17F), placed_at(0.008F, 0.09F, 0));
    potter_move(&p, blade, vec3_make(0, -0.061F, 0), 0.1F);
    potter_move(&p, blade, vec3_make(0.03F, 0, 0), 0.06F);
    assert_int_equal(pieces(&p), 2);
    assert_near(1000 * potter_piece(&p, 0).centre_of_mass.x, -10, 3);
    assert_at_least(1000 * potter_piece(&p, 1).centre_of_mass.x, 45);
    potter_finish(&p);
}

TEST(pieces_five_millimetres_apart_move_independently)
{
    potter p;
    potter_start(&p, NULL);
    p.gravity = vec3_zero;
    const palpa_shape_part parts[] = {{make_box(0.04F, 0.04F, 0.04F), placed_at(-0.0225F, 0, 0)},
                                      {make_box(0.04F, 0.03F, 0.04F), placed_at(0.0225F, 0, 0)}};
    potter_add_lump(&p, make_compound(parts, 2), (palpa_motion){.pose = pose_identity});
    assert_int_equal(pieces(&p), 2);
    palpa_piece_state still = potter_piece(&p, 0);
    palpa_piece_state moving = potter_piece(&p, 1);
    moving.motion.velocity.y = 0.05F;
    assert_ok(palpa_material_set_piece_motion(p.material, moving.id, moving.motion, NULL));
    potter_run(&p, 0.5F);
    assert_at_most(vec3_distance(potter_piece(&p, 0).centre_of_mass, still.centre_of_mass), 1e-6);
    assert_near(potter_piece(&p, 1).centre_of_mass.y - moving.centre_of_mass.y, 0.025, 1e-4);
    potter_finish(&p);
}

static void add_colored(potter *p, float y, palpa_color color)
{
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    palpa_shape *shape = make_box(0.04F, 0.04F, 0.04F);
    desc.shape = shape;
    desc.motion.pose = placed_at(0, y, 0);
    desc.color = color;
    desc.substance = &p->substance;
    assert_ok(palpa_material_add_lump(p->material, &desc, NULL, NULL));
    palpa_shape_release(shape);
}

static void stack_and_press(potter *p, float stickiness)
{
    potter_start(p, NULL);
    p->substance.stickiness = stickiness;
    add_colored(p, 0.02F, (palpa_color){255, 0, 0, 255});
    add_colored(p, 0.062F, (palpa_color){0, 0, 255, 255});
    potter_add_plate(p, vec3_zero, vec3_unit_y);
    potter_run(p, 1);
    assert_int_equal(pieces(p), 2);
    assert_near(1000 * measure_height(p->material, 0.001F, 0.001F), 80, 1.5);
    potter_move(p, potter_add_plate(p, vec3_make(0, 0.083F, 0), vec3_negate(vec3_unit_y)),
                vec3_make(0, -0.033F, 0), 0.1F);
}

TEST(lumps_rest_on_each_other_until_pressed_and_their_colours_travel)
{
    potter p;
    stack_and_press(&p, 50);
    assert_int_equal(pieces(&p), 1);
    palpa_piece_state piece = potter_piece(&p, 0);
    for (uint32_t index = 0; index < piece.vertex_count; index++) {
        const palpa_vertex *vertex = &piece.vertices[index];
        float height = pose_apply(piece.motion.pose, vertex->position).y;
        assert_in_range(vertex->color.red + vertex->color.blue, 253, 257);
        assert_true(height > 0.015F || vertex->color.red == 255);
        assert_true(height < 0.035F || vertex->color.blue == 255);
    }
    potter_finish(&p);
}

TEST(clay_with_no_stickiness_never_joins)
{
    potter p;
    stack_and_press(&p, 0);
    assert_int_equal(pieces(&p), 2);
    potter_finish(&p);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pulled_apart_it_is_two_pieces_and_pressed_together_one),
        cmocka_unit_test(a_blade_at_any_offset_and_angle_makes_two_pieces_that_stay_two),
        cmocka_unit_test(a_blade_that_is_moved_aside_takes_only_the_piece_that_it_pushes),
        cmocka_unit_test(pieces_five_millimetres_apart_move_independently),
        cmocka_unit_test(lumps_rest_on_each_other_until_pressed_and_their_colours_travel),
        cmocka_unit_test(clay_with_no_stickiness_never_joins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
