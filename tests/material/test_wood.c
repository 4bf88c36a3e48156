#include "measures.h"
#include "potter.h"

static const vec3 block_size = {0.05F, 0.08F, 0.04F};

static void start_bench(potter *carver, palpa_substance_preset preset, vec3 size, vec3 grain)
{
    potter_start(carver, NULL);
    palpa_substance_init(&carver->substance, sizeof carver->substance, preset);
    carver->grain = grain;
    potter_add_lump(carver, make_box(size.x, size.y, size.z),
                    (palpa_motion){.pose = placed_at(0, size.y / 2, 0)});
    potter_add_plate(carver, vec3_zero, vec3_unit_y);
    potter_run(carver, 0.1F);
}

static void clamp_at(potter *carver, vec3 point)
{
    palpa_material_body *vice =
        &carver->tools[potter_add_tool(carver, NULL, pose_make(point, quat_identity))];
    vice->hold_radius = 0.02F;
    vice->is_stand = true;
}

static uint32_t count_pieces(const potter *carver, bool shavings)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < palpa_material_piece_count(carver->material); i++)
        count += potter_piece(carver, i).is_shaving == shavings;
    return count;
}

// How far down from the top there is surface within the block, near its middle plane.
static float depth_of_cleft(const potter *carver)
{
    palpa_piece_state block = potter_piece(carver, 0);
    float lowest = block_size.y;
    for (uint32_t i = 0; i < block.vertex_count; i++) {
        vec3 point = pose_apply(block.motion.pose, block.vertices[i].position);
        if (fabsf(point.x) < 0.005F && fabsf(point.z) < block_size.z / 4 && point.y > 0.004F)
            lowest = fminf(lowest, point.y);
    }
    return block_size.y - lowest;
}

typedef struct driving {
    float most_newtons, depth, longest_lead;
} driving;

// Drives a wedge down from the top until the block is in two, or the wedge is nearly through.
static driving drive_wedge(potter *carver)
{
    const float speed = 0.06F;
    uint32_t wedge = potter_add_tool(carver, make_wedge(0.02F, 0.1F, 0.06F),
                                     placed_at(0, block_size.y + 0.002F, 0));
    carver->velocities[wedge].y = -speed;
    driving driving = {0};
    while (count_pieces(carver, false) == 1 && driving.depth < block_size.y / 2) {
        driving.longest_lead = fmaxf(driving.longest_lead, depth_of_cleft(carver) - driving.depth);
        potter_run(carver, potter_step_seconds);
        driving.depth = block_size.y - carver->tools[wedge].moved_to.position.y;
        driving.most_newtons =
            fmaxf(driving.most_newtons, carver->tools[wedge].impulse.y / potter_step_seconds);
    }
    potter_remove_last_tool(carver);
    return driving;
}

TEST(a_wedge_splits_it_along_the_grain_far_more_easily_than_it_cuts_across)
{
    for (palpa_substance_preset wood = PALPA_SOFTWOOD; wood <= PALPA_HARDWOOD; wood++) {
        potter carver;
        start_bench(&carver, wood, block_size, vec3_unit_y);
        double volume = measure_volume(carver.material);
        driving along = drive_wedge(&carver);
        assert_int_equal(palpa_material_piece_count(carver.material), 2);
        assert_within(1000 * along.depth, 3, 30);
        assert_at_least(1000 * along.longest_lead, 20);
        assert_near(potter_piece(&carver, 0).mass / potter_piece(&carver, 1).mass, 1, 0.1);
        assert_near(percent_change(measure_volume(carver.material), volume), 0, 3);
        assert_closed_and_manifold(carver.material);
        potter_finish(&carver);

        start_bench(&carver, wood, block_size, vec3_make(1, 0, 0));
        driving across = drive_wedge(&carver);
        assert_int_equal(count_pieces(&carver, false), 1);
        assert_at_most(1000 * across.longest_lead, 3);
        assert_within(along.most_newtons, 10, across.most_newtons / 5);
        assert_at_least(across.most_newtons / along.most_newtons, 5);
        assert_closed_and_manifold(carver.material);
        potter_finish(&carver);
    }
}

TEST(halves_that_are_pressed_together_stay_two_and_keep_their_shape)
{
    potter carver;
    start_bench(&carver, PALPA_SOFTWOOD, block_size, vec3_unit_y);
    drive_wedge(&carver);
    double volume = measure_volume(carver.material);
    potter_squeeze(&carver, 0, block_size.x - 0.002F, 0.05F);
    potter_run(&carver, 0.5F);
    assert_int_equal(palpa_material_piece_count(carver.material), 2);
    assert_near(percent_change(measure_volume(carver.material), volume), 0, 0.01);
    potter_finish(&carver);
}

// A wedge lying on its side, pushed along +X with its edge `depth` under the top.
static void plane_top(potter *carver, vec3 size, float depth)
{
    quat lying = quat_from_axis_angle(vec3_make(0, 0, 1), radians_from_degrees(78));
    uint32_t chisel =
        potter_add_tool(carver, make_wedge(0.006F, 0.02F, 0.02F),
                        pose_make(vec3_make(-size.x / 2 - 0.003F, size.y - depth, 0), lying));
    potter_move(carver, chisel, vec3_make(size.x + 0.03F, 0, 0), 0.2F);
    potter_remove_last_tool(carver);
    potter_run(carver, 0.2F);
}

TEST(a_blade_takes_off_shavings_and_leaves_a_flat_groove)
{
    const vec3 size = {0.12F, 0.03F, 0.04F};
    potter carver;
    start_bench(&carver, PALPA_SOFTWOOD, size, vec3_zero);
    clamp_at(&carver, vec3_make(0, 0.005F, 0));
    float mass = potter_piece(&carver, 0).mass;
    float beside = measure_height(carver.material, 0, 0.015F);
    plane_top(&carver, size, 0.002F);
    assert_int_equal(count_pieces(&carver, false), 1);
    assert_within(count_pieces(&carver, true), 2, 4);
    assert_closed_and_manifold(carver.material);
    float shavings = 0;
    for (uint32_t i = 1; i < palpa_material_piece_count(carver.material); i++) {
        palpa_piece_state shaving = potter_piece(&carver, i);
        shavings += shaving.mass;
        assert_ok(palpa_material_set_piece_motion(
            carver.material, shaving.id, (palpa_motion){.pose = placed_at(1, 1, 1)}, NULL));
    }
    assert_near(percent_change(potter_piece(&carver, 0).mass + shavings, mass), 0, 0.2);
    for (int i = -4; i <= 4; i++) {
        assert_near(1000 * measure_height(carver.material, 0.01F * (float)i, 0), 28, 0.5);
        assert_near(1000 * (measure_height(carver.material, 0.01F * (float)i, 0.015F) - beside), 0,
                    0.1);
    }
    potter_finish(&carver);
}

static void chop(potter *carver, vec3 end, float degrees, float length)
{
    quat leaning = quat_from_axis_angle(vec3_make(0, 0, 1), radians_from_degrees(degrees));
    vec3 travel = quat_rotate(leaning, vec3_make(0, -length, 0));
    uint32_t chisel = potter_add_tool(carver, make_wedge(0.004F, 0.05F, 0.06F),
                                      pose_make(vec3_sub(end, travel), leaning));
    potter_move(carver, chisel, travel, 0.1F);
    potter_move(carver, chisel, vec3_negate(travel), 0.2F);
    potter_remove_last_tool(carver);
}

TEST(two_cuts_that_meet_set_a_chip_free)
{
    potter carver;
    start_bench(&carver, PALPA_HARDWOOD, vec3_make(0.1F, 0.04F, 0.03F), vec3_zero);
    clamp_at(&carver, vec3_make(0, 0.005F, 0));
    chop(&carver, vec3_make(0.002F, 0.018F, 0), 40, 0.035F);
    assert_int_equal(count_pieces(&carver, false), 1);
    chop(&carver, vec3_make(-0.002F, 0.018F, 0), -40, 0.035F);
    assert_int_equal(count_pieces(&carver, false), 2);
    assert_closed_and_manifold(carver.material);
    potter_finish(&carver);
}

static float brightness_near(const palpa_piece_state *piece, vec3 point)
{
    const palpa_vertex *nearest = piece->vertices;
    for (uint32_t i = 0; i < piece->vertex_count; i++)
        if (vec3_distance(piece->vertices[i].position, point) <
            vec3_distance(nearest->position, point))
            nearest = &piece->vertices[i];
    return nearest->color.green;
}

// Lines of the split face keep their colour down the grain, and differ across it.
TEST(a_cut_face_shows_the_rings_that_run_through_it)
{
    potter carver;
    start_bench(&carver, PALPA_SOFTWOOD, block_size, vec3_unit_y);
    drive_wedge(&carver);
    palpa_piece_state half = potter_piece(&carver, 0);
    vec3 middle = bounds_centre(half.bounds);
    middle.x = fabsf(half.bounds.lower.x) < fabsf(half.bounds.upper.x) ? half.bounds.lower.x
                                                                       : half.bounds.upper.x;
    float along = 0;
    float across = 0;
    for (int i = -6; i <= 6; i++) {
        vec3 point = vec3_add(middle, vec3_make(0, 0, 0.0025F * (float)i));
        float here = brightness_near(&half, point);
        along +=
            fabsf(brightness_near(&half, vec3_add(point, vec3_make(0, -0.005F, 0))) - here) / 13;
        across +=
            fabsf(brightness_near(&half, vec3_add(point, vec3_make(0, 0, 0.005F))) - here) / 13;
    }
    assert_at_least(100 * across / brightness_near(&half, middle), 5);
    assert_at_most(along, across / 4);
    potter_finish(&carver);
}

TEST(neither_a_blunt_tool_nor_a_soft_edge_marks_it)
{
    for (int is_soft = 0; is_soft < 2; is_soft++) {
        potter carver;
        start_bench(&carver, PALPA_SOFTWOOD, block_size, vec3_unit_y);
        palpa_piece_state before = potter_piece(&carver, 0);
        uint32_t tool = potter_add_tool(
            &carver,
            is_soft ? make_wedge(0.02F, 0.1F, 0.06F) : make_round(PALPA_SHAPE_SPHERE, 0.01F, 0),
            placed_at(0, block_size.y + (is_soft ? 0.001F : 0.011F), 0));
        carver.tools[tool].is_soft = is_soft;
        potter_move(&carver, tool, vec3_make(0, -0.004F, 0), 0.05F);
        assert_int_equal(potter_piece(&carver, 0).surface_version, before.surface_version);
        potter_finish(&carver);
    }
}

// In a vice, and in a hand of ordinary strength.
TEST(a_stick_of_wood_or_cold_steel_that_is_held_at_one_end_stays_level)
{
    const palpa_substance_preset presets[] = {PALPA_SOFTWOOD, PALPA_HARDWOOD, PALPA_STEEL};
    for (size_t i = 0; i < 2 * COUNT_OF(presets); i++) {
        potter holder;
        potter_start(&holder, NULL);
        palpa_substance_init(&holder.substance, sizeof holder.substance, presets[i / 2]);
        potter_add_lump(&holder, make_box(0.2F, 0.015F, 0.015F),
                        (palpa_motion){.pose = pose_identity});
        float height = measure_height(holder.material, 0.095F, 0);
        clamp_at(&holder, vec3_make(-0.09F, 0, 0));
        holder.tools[0].is_stand = i & 1;
        potter_run(&holder, 3);
        assert_near(1000 * (height - measure_height(holder.material, 0.095F, 0)), 0, 1);
        potter_finish(&holder);
    }
}

TEST(so_does_one_between_jaws_however_tight_they_are)
{
    const float squeezes[] = {0, 0.0005F, 0.001F};
    for (size_t i = 0; i < 2 * COUNT_OF(squeezes); i++) {
        potter holder;
        potter_start(&holder, NULL);
        palpa_substance_init(&holder.substance, sizeof holder.substance,
                             i & 1 ? PALPA_STEEL : PALPA_SOFTWOOD);
        potter_add_lump(&holder, make_box(0.2F, 0.015F, 0.015F),
                        (palpa_motion){.pose = pose_identity});
        float height = measure_height(holder.material, 0.09F, 0);
        for (int way = -1; way <= 1; way += 2)
            potter_add_tool(&holder, make_box(0.04F, 0.02F, 0.04F),
                            placed_at(-0.085F, (float)way * (0.0175F - squeezes[i / 2]), 0));
        potter_run(&holder, 3);
        assert_near(1000 * (height - measure_height(holder.material, 0.09F, 0)), 0, 1);
        potter_finish(&holder);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_wedge_splits_it_along_the_grain_far_more_easily_than_it_cuts_across),
        cmocka_unit_test(halves_that_are_pressed_together_stay_two_and_keep_their_shape),
        cmocka_unit_test(a_blade_takes_off_shavings_and_leaves_a_flat_groove),
        cmocka_unit_test(two_cuts_that_meet_set_a_chip_free),
        cmocka_unit_test(a_cut_face_shows_the_rings_that_run_through_it),
        cmocka_unit_test(neither_a_blunt_tool_nor_a_soft_edge_marks_it),
        cmocka_unit_test(a_stick_of_wood_or_cold_steel_that_is_held_at_one_end_stays_level),
        cmocka_unit_test(so_does_one_between_jaws_however_tight_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
