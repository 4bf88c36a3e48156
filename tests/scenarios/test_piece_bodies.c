// Each piece of material has a body in the engine, which rays, blocks and the host can meet.
#include "harness/lumps.h"
#include "harness/ropes.h"
#include "harness/scaffolds.h"

static const palpa_substance_preset presets[] = {PALPA_SOFT_CLAY, PALPA_STEEL, PALPA_SOFTWOOD};

static void begin(trial *t, uint64_t seed)
{
    trial_reset(t);
    t->random.state = seed + 1;
}

// A box, a ball, a log, a sheet, or a trough, lying at any angle to the piece's own grid.
static palpa_shape *make_specimen(trial *t, uint64_t seed)
{
    float size = random_between(&t->random, 0.03F, 0.09F);
    palpa_shape_part parts[3] = {{.pose = {vec3_zero, random_rotation(&t->random)}}};
    uint32_t count = 1;
    if (seed % 5 == 0)
        parts[0].shape = make_box(size, 0.7F * size, 1.2F * size);
    else if (seed % 5 == 1)
        parts[0].shape = make_round(PALPA_SHAPE_SPHERE, size / 2, 0);
    else if (seed % 5 == 2)
        parts[0].shape = make_round(PALPA_SHAPE_CYLINDER, size / 3, 2 * size);
    else
        parts[0].shape = make_box(1.5F * size, 0.008F, size);
    for (float side = -1; seed % 5 == 4 && count < COUNT_OF(parts); side = 1)
        parts[count++] = (palpa_shape_part){
            make_box(0.01F, size / 2, size),
            pose_mul(parts[0].pose,
                     pose_make(vec3_make(side * 0.7F * size, size / 4, 0), quat_identity))};
    return make_compound(parts, count);
}

// The engine's own copy of the shape of a piece's body, in the piece's frame.
static palpa_shape *shape_in_engine(trial *t, const palpa_piece_state *piece)
{
    palpa_body_state body;
    assert_ok(palpa_world_get_body(t->world, trial_piece_body(t, piece->id), &body, sizeof body));
    assert_true(vec3_distance(body.motion.pose.position, piece->motion.pose.position) < 0.00011F);
    const palpa_bounds everywhere = {{-9, -9, -9}, {9, 9, 9}};
    palpa_shape *shape = NULL;
    bool is_whole = true;
    assert_ok(t->port->describe_shape(t->port->user, body.handle, &everywhere, NULL, &shape,
                                      &is_whole, NULL));
    assert_non_null(shape);
    return shape;
}

// The furthest that the drawn surface is from the engine's, in millimetres.
static float worst_miss(trial *t, uint32_t index)
{
    palpa_piece_state piece = trial_piece(t, index);
    palpa_shape *shape = shape_in_engine(t, &piece);
    float worst = 0;
    for (uint32_t i = 0; i < piece.vertex_count; i += 3)
        worst =
            fmaxf(worst, fabsf(palpa_shape_nearest(shape, piece.vertices[i].position).distance));
    palpa_shape_release(shape);
    return 1000 * worst;
}

SCENARIO(the_engine_has_a_coarse_copy_of_each_surface_with_no_holes)
{
    float worst = 0;
    uint32_t most_triangles = 0;
    int tried = 0;
    int missed = 0;
    int inside_out = 0;
    for (uint64_t seed = 0; seed < 20; seed++) {
        begin(t, seed);
        trial_add_lump(t, make_specimen(t, seed), vec3_make(0, 1, 0), presets[seed % 3], 20);
        worst = fmaxf(worst, worst_miss(t, 0));
        palpa_piece_state piece = trial_piece(t, 0);
        palpa_shape *shape = shape_in_engine(t, &piece);
        palpa_shape_desc desc;
        palpa_shape_describe(shape, &desc, sizeof desc);
        while (desc.part_count)
            palpa_shape_describe(desc.parts[0].shape, &desc, sizeof desc);
        most_triangles =
            desc.triangle_count > most_triangles ? desc.triangle_count : most_triangles;
        for (uint32_t i = 0; i < piece.vertex_count; i += 3) {
            const palpa_vertex *vertex = &piece.vertices[i];
            vec3 outside = vec3_add_scaled(vertex->position, vertex->normal, 0.004F);
            vec3 inside = vec3_add_scaled(vertex->position, vertex->normal, -0.004F);
            tried++;
            missed += !palpa_shape_cast(shape, outside, inside, 0, NULL);
            inside_out += palpa_shape_nearest(shape, outside).distance < 0;
        }
        palpa_shape_release(shape);
    }
    assert_at_most(worst, 2.5);
    assert_within(most_triangles, 100, 1000);
    // A short ray can graze a rim.
    assert_at_most(100.0 * missed / tried, 0.02);
    assert_at_most(inside_out, 0);
}

static float height_by_ray(trial *t, vec3 above, palpa_piece_id *piece)
{
    palpa_body_id met;
    palpa_surface_point hit;
    above = trial_mirror_vector(t, above);
    assert_ok(palpa_world_cast(t->world, above, vec3_make(above.x, -1, above.z), 0, &met, &hit));
    assert_ok(palpa_world_find_body_piece(t->world, met, piece));
    return 1000 * hit.point.y;
}

SCENARIO(a_ray_finds_a_piece_wherever_it_is_added_put_or_falls_and_not_once_it_is_gone)
{
    for (uint64_t seed = 0; seed < 3; seed++) {
        begin(t, seed);
        trial_add_table(t);
        trial_add_lump(t, make_box(0.04F, 0.03F, 0.04F), vec3_make(0.1F, 0.5F, 0), presets[seed],
                       20);
        palpa_piece_state piece = trial_piece(t, 0);
        palpa_piece_id met;
        assert_near(height_by_ray(t, vec3_make(0.1F, 1, 0), &met), 515, 1);
        assert_true(met.value == piece.id.value);
        palpa_motion motion = piece.motion;
        motion.pose.position =
            vec3_add(motion.pose.position, trial_mirror_vector(t, vec3_make(-0.2F, -0.47F, 0)));
        palpa_material *material = palpa_world_material(t->world);
        assert_ok(palpa_material_set_piece_motion(material, piece.id, motion, NULL));
        assert_near(height_by_ray(t, vec3_make(-0.1F, 1, 0), &met), 45, 1);
        for (int step = 0; step < 20; step++) {
            trial_step(t);
            assert_near(height_by_ray(t, vec3_make(-0.1F, 1, 0), &met),
                        1000 * trial_piece(t, 0).centre_of_mass.y + 15, 1.5);
        }
        palpa_body_id body = trial_piece_body(t, piece.id);
        assert_int_equal(palpa_world_remove_body(t->world, body), PALPA_ERROR_ARGUMENT);
        assert_contains(palpa_world_error(t->world), "piece of material");
        assert_int_equal(palpa_world_grab(t->world, t->side, body), PALPA_ERROR_ARGUMENT);
        palpa_handle handle = trial_body(t, body).handle;
        assert_ok(palpa_material_remove_lump(material, piece.lump, NULL));
        assert_near(height_by_ray(t, vec3_make(-0.1F, 1, 0), &met), 0, 0.1);
        assert_true(met.value == 0);
        palpa_port_state state = {.size = sizeof state};
        assert_false(t->port->get_state(t->port->user, handle, &state));
    }
}

SCENARIO(the_bodies_follow_clay_that_is_flattened_and_then_cut)
{
    trial_add_table(t);
    trial_add_lump(t, make_box(0.04F, 0.04F, 0.04F), vec3_make(0, 0.02F, 0), PALPA_SOFT_CLAY, 20);
    palpa_body_id board =
        trial_add_kinematic(t, make_box(0.2F, 0.02F, 0.2F), vec3_make(0, 0.051F, 0));
    trial_set_velocity(t, board, vec3_make(0, -0.05F, 0));
    trial_wait(t, 0.4);
    assert_ok(palpa_world_remove_body(t->world, board));
    trial_wait(t, 0.4);
    palpa_piece_id met;
    assert_near(height_by_ray(t, vec3_make(0, 1, 0), &met), 21, 2);
    assert_at_most(worst_miss(t, 0), 2.5);
    palpa_body_id blade =
        trial_add_kinematic(t, make_box(0.003F, 0.06F, 0.2F), vec3_make(0, 0.055F, 0));
    trial_set_velocity(t, blade, vec3_make(0, -0.1F, 0));
    trial_wait(t, 0.35);
    trial_set_velocity(t, blade, vec3_zero);
    trial_wait(t, 0.4);
    assert_int_equal(palpa_material_piece_count(palpa_world_material(t->world)), 2);
    for (uint32_t i = 0; i < 2; i++)
        assert_at_most(worst_miss(t, i), 2.5);
}

SCENARIO(a_piece_hides_a_cube_from_a_hand_that_points_at_it)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        begin(t, seed);
        trial_add_table(t);
        const vec3 palm = {0, 0.05F, 0.8F};
        palpa_body_id cube = trial_add_cube(t, vec3_make(0, 0.02F, -0.2F));
        bool hides = seed < 3;
        trial_add_lump(
            t, make_box(0.06F, 0.05F, 0.03F),
            vec3_make(hides ? 0.01F : 0.1F, 0.025F, random_between(&t->random, -0.1F, 0)),
            presets[seed % 3], 20);
        palpa_hand_options settings = trial_settings(t);
        settings.distance_grab = 2;
        trial_set_settings(t, settings);
        vec3 toward = vec3_direction(vec3_sub(trial_position(t, cube), palm), vec3_zero);
        t->cues[main_hand] =
            cue_open(palm, quat_from_to(vec3_make(0, -0.342F, -0.94F), toward), 0.1F);
        trial_wait(t, 0.4);
        palpa_event hover = trial_last(t, PALPA_EVENT_HOVER);
        assert_true(hover.body.value == (hides ? 0 : cube.value));
        assert_true(hover.piece.value == (hides ? trial_piece(t, 0).id.value : 0));
    }
}

SCENARIO(a_block_cannot_snap_into_a_piece_and_a_piece_rests_on_a_snapped_block)
{
    for (uint64_t seed = 0; seed < 6; seed++) {
        begin(t, seed);
        trial_add_table(t);
        palpa_scaffold_desc desc = scaffold_of((palpa_cell){5, 5, 5});
        desc.meets_loose_bodies = seed >= 3;
        trial_add_scaffold(t, desc);
        float side = random_between(&t->random, 0.02F, 0.03F);
        palpa_substance_preset preset = presets[seed % 3];
        palpa_body_id under = trial_add_snapped(t, cell_at(0, 2, 0));
        float height = preset == PALPA_STEEL ? 0.01F : side;
        trial_add_lump(t, make_box(side, height, side), vec3_make(0, 0.125F + height / 2, 0),
                       preset, 20);
        trial_add_lump(t, make_box(side, side, side), vec3_make(0.08F, side / 2, 0), preset, 20);
        palpa_body_id refused = trial_add_block(t, pose_make(cell_at(2, 0, 0), quat_identity));
        assert_int_equal(palpa_world_snap_block(t->world, refused), PALPA_ERROR_STATE);
        assert_ok(palpa_world_remove_body(t->world, refused));
        trial_wait(t, 1);
        assert_near(1000 * trial_position(t, under).y, 100, 1);
        assert_near(1000 * trial_piece(t, 0).centre_of_mass.y, 120 + 500 * height, 2);
        assert_at_most(1000 * vec3_length(trial_piece(t, 0).motion.velocity), 5);
    }
}

// In some steps the engine takes it through the pad to the table, before the clay has had its turn.
SCENARIO(a_glass_that_lands_on_a_piece_does_not_break_on_the_table_beneath)
{
    for (uint64_t seed = 0; seed < 8; seed++) {
        begin(t, seed);
        trial_add_table(t);
        trial_add_lump(t, make_box(0.05F, 0.015F, 0.05F), vec3_make(0, 0.0075F, 0), PALPA_FIRM_CLAY,
                       20);
        palpa_body_id glass = trial_add_cube(t, vec3_make(0, 0.1F + 0.004F * (float)seed, 0));
        palpa_body_options options = trial_options(t, glass);
        options.breaks_at = 2;
        trial_set_options(t, glass, options);
        trial_set_velocity(t, glass, vec3_make(0, -3, 0));
        trial_wait(t, 0.1);
        assert_int_equal(trial_count(t, PALPA_EVENT_BREAK) + trial_count(t, PALPA_EVENT_IMPACT), 0);
        assert_at_least(1000 * trial_position(t, glass).y, 30);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(the_engine_has_a_coarse_copy_of_each_surface_with_no_holes),
        EITHER_HAND(a_ray_finds_a_piece_wherever_it_is_added_put_or_falls_and_not_once_it_is_gone),
        EITHER_HAND(the_bodies_follow_clay_that_is_flattened_and_then_cut),
        EITHER_HAND(a_piece_hides_a_cube_from_a_hand_that_points_at_it),
        EITHER_HAND(a_block_cannot_snap_into_a_piece_and_a_piece_rests_on_a_snapped_block),
        EITHER_HAND(a_glass_that_lands_on_a_piece_does_not_break_on_the_table_beneath),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
