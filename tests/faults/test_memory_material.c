// Running out of memory in clay, metal and wood. Nothing is lost, and every surface stays closed.
#include "faults/samples.h"
#include "faults/short_world.h"
#include "material/measures.h"
#include "material/potter.h"
#include "scenarios/harness/lumps.h"

static potter bench;
static const vec3 small_cube = {0.02F, 0.02F, 0.02F};

static bool was_short_but_sound(palpa_result result, const char *cause)
{
    if (!was_short(result, cause))
        return false;
    assert_closed_and_manifold(bench.material);
    return true;
}

#define PERSIST_SOUNDLY(call) while (was_short_but_sound(call, short_error.message))

static void allow_shortage(palpa_result result, const char *cause)
{
    was_short_but_sound(result, cause);
}

static void start(palpa_substance_preset preset, uint32_t thread_count)
{
    shortage_pause();
    potter_start(&bench,
                 &(palpa_material_desc){sizeof(palpa_material_desc), short_hooks, thread_count});
    palpa_substance_init(&bench.substance, sizeof bench.substance, preset);
    bench.judge_step = allow_shortage;
    potter_add_plate(&bench, vec3_zero, vec3_unit_y);
}

static void add_block(vec3 size, float floor)
{
    potter_add_lump(&bench, make_box(size.x, size.y, size.z),
                    (palpa_motion){.pose = placed_at(0, floor + size.y / 2, 0)});
}

// Particles; but of wood, whose shavings have finer ones, kilograms.
static double total_matter(void)
{
    double total = 0;
    for (uint32_t index = 0; index < palpa_material_piece_count(bench.material); index++) {
        palpa_piece_state piece = potter_piece(&bench, index);
        total += piece.kind == PALPA_WOOD ? (double)piece.mass : piece.particle_count;
    }
    return total;
}

// Starts the shortage, and gives the matter that must outlast it.
static double begin_work(void)
{
    shortage_resume();
    return total_matter();
}

static void finish(double matter)
{
    shortage_pause();
    potter_run(&bench, potter_step_seconds);
    // An edge crushes some wood to dust, and a step that is cut short changes how much.
    assert_near(percent_change(total_matter(), matter), 0,
                bench.substance.kind == PALPA_WOOD ? 4 : 0);
    assert_closed_and_manifold(bench.material);
    potter_finish(&bench);
}

static palpa_lump_desc lump_of(const palpa_shape *shape)
{
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    desc.shape = shape;
    return desc;
}

static void add_persistently(palpa_material *material, palpa_shape *shape)
{
    palpa_lump_desc desc = lump_of(shape);
    PERSIST(palpa_material_add_lump(material, &desc, NULL, &short_error))
        assert_int_equal(palpa_material_piece_count(material), 0);
    assert_near(percent_change(measure_volume(material), palpa_shape_volume(shape)), 0, 10);
    palpa_shape_release(shape);
}

MEMORY_SCENARIO(a_lump_is_added_whole_or_not_at_all)
{
    const palpa_material_desc desc = {sizeof desc, short_hooks, 2};
    palpa_material *material;
    PERSIST(palpa_material_create(&desc, &material, &short_error))
        assert_null(material);
    palpa_shape *mesh;
    assert_ok(make_sample_shape(PALPA_SHAPE_MESH, NULL, &mesh, NULL));
    add_persistently(material, mesh);
    palpa_material_destroy(material);
}

MEMORY_SCENARIO(a_large_lump_is_given_room_to_work)
{
    start(PALPA_SOFT_CLAY, 1);
    shortage_resume();
    add_persistently(bench.material, make_box(0.0875F, 0.0875F, 0.0875F));
    potter_finish(&bench);
}

MEMORY_SCENARIO(a_blade_cuts_clay_in_two)
{
    start(PALPA_SOFT_CLAY, 1);
    add_block(vec3_make(0.03F, 0.015F, 0.015F), 0);
    double matter = begin_work();
    potter_move(&bench,
                potter_add_tool(&bench, make_box(0.003F, 0.1F, 0.1F), placed_at(0, 0.08F, 0)),
                vec3_make(0, -0.035F, 0), 0.3F);
    potter_run(&bench, 0.05F);
    assert_int_equal(palpa_material_piece_count(bench.material), 2);
    finish(matter);
}

MEMORY_SCENARIO(clay_that_is_pressed_together_on_two_threads_joins)
{
    start(PALPA_SOFT_CLAY, 2);
    add_block(vec3_make(0.02F, 0.0125F, 0.02F), 0);
    add_block(vec3_make(0.02F, 0.0125F, 0.02F), 0.013F);
    double matter = begin_work();
    potter_move(&bench, potter_add_plate(&bench, vec3_make(0, 0.027F, 0), vec3_negate(vec3_unit_y)),
                vec3_make(0, -0.012F, 0), 0.08F);
    assert_int_equal(palpa_material_piece_count(bench.material), 1);
    finish(matter);
}

MEMORY_SCENARIO(a_blow_dents_hot_steel)
{
    start(PALPA_STEEL, 1);
    bench.temperature = 1100;
    add_block(small_cube, 0);
    double matter = begin_work();
    for (int blow = 0; blow < 2; blow++) {
        palpa_material_body *hammer = &bench.tools[potter_add_tool(
            &bench, make_box(0.03F, 0.1F, 0.04F), placed_at(0, 0.08F, 0))];
        hammer->mass = 1.5F;
        hammer->inertia = vec3_make(0.002F, 0.002F, 0.002F);
        hammer->added_velocity.y = -4;
        potter_run(&bench, 0.07F);
        potter_remove_last_tool(&bench);
    }
    assert_within(measure_thickness(bench.material, 0, 0), 0.01, 0.019);
    assert_within(potter_piece(&bench, 0).mean_temperature, 1050, 1150);
    finish(matter);
}

MEMORY_SCENARIO(a_wedge_splits_wood)
{
    start(PALPA_SOFTWOOD, 1);
    bench.grain = vec3_unit_y;
    add_block(vec3_make(0.025F, 0.03F, 0.015F), 0);
    shortage_resume();
    potter_move(&bench,
                potter_add_tool(&bench, make_wedge(0.02F, 0.1F, 0.06F), placed_at(0, 0.032F, 0)),
                vec3_make(0, -0.02F, 0), 0.1F);
    assert_int_equal(palpa_material_piece_count(bench.material), 2);
    finish(as_in_first_play(total_matter()));
}

MEMORY_SCENARIO(a_chisel_takes_a_shaving_off_wood_in_a_vice)
{
    start(PALPA_SOFTWOOD, 1);
    add_block(vec3_make(0.04F, 0.015F, 0.015F), 0);
    palpa_material_body *vice = &bench.tools[potter_add_tool(&bench, NULL, pose_identity)];
    vice->hold_radius = 0.02F;
    vice->is_stand = true;
    double matter = begin_work();
    quat lying = quat_from_axis_angle(vec3_unit_z, radians_from_degrees(78));
    potter_move(&bench,
                potter_add_tool(&bench, make_wedge(0.006F, 0.02F, 0.02F),
                                pose_make(vec3_make(-0.028F, 0.013F, 0), lying)),
                vec3_make(0.07F, 0, 0), 0.25F);
    potter_remove_last_tool(&bench);
    potter_run(&bench, 0.2F);
    assert_true(potter_piece(&bench, 1).is_shaving);
    finish(matter);
}

static void dab(palpa_brush_kind kind, float radius)
{
    palpa_brush brush;
    palpa_brush_init(&brush, sizeof brush, kind);
    brush.point = vec3_make(0, small_cube.y, 0);
    brush.radius = radius;
    brush.travel.y = 0.006F;
    PERSIST_SOUNDLY(palpa_material_brush(bench.material, &brush, &short_error))
        continue;
}

MEMORY_SCENARIO(strokes_that_were_cut_short_can_be_undone)
{
    start(PALPA_SOFT_CLAY, 1);
    add_block(small_cube, 0);
    uint64_t untouched = measure_hash(bench.material);
    double matter = begin_work();
    palpa_history *history;
    PERSIST_SOUNDLY(palpa_history_create(bench.material, 1 << 24, &history, &short_error))
        continue;
    for (palpa_brush_kind kind = PALPA_BRUSH_DRAG; kind <= PALPA_BRUSH_THAW; kind++)
        dab(kind, 0.008F);
    palpa_shape *ball = make_round(PALPA_SHAPE_SPHERE, 0.008F, 0);
    palpa_lump_desc desc = lump_of(ball);
    desc.motion.pose = placed_at(0.012F, 0.01F, 0);
    PERSIST_SOUNDLY(
        palpa_material_add_onto(bench.material, potter_piece(&bench, 0).id, &desc, &short_error))
        continue;
    palpa_shape_release(ball);
    PERSIST_SOUNDLY(palpa_material_zoom(bench.material, potter_piece(&bench, 0).lump, vec3_zero, 2,
                                        &short_error))
        continue;
    assert_near(potter_piece(&bench, 0).zoom, 2, 0);
    PERSIST_SOUNDLY(palpa_history_undo(history, &short_error))
        continue;
    assert_int_equal(measure_hash(bench.material), untouched);
    palpa_history_destroy(history);
    finish(matter);
}

static bool is_that_lump(void *that, palpa_lump_id lump)
{
    return lump.value == ((const palpa_lump_id *)that)->value;
}

MEMORY_SCENARIO(one_lump_is_undone_and_then_set_aside)
{
    start(PALPA_SOFT_CLAY, 1);
    add_block(small_cube, 0);
    palpa_lump_id lump = potter_piece(&bench, 0).lump;
    uint64_t untouched = measure_hash(bench.material);
    double matter = begin_work();
    palpa_history *history;
    PERSIST_SOUNDLY(palpa_history_create_filtered(bench.material, 1 << 24, is_that_lump, &lump,
                                                  &history, &short_error))
        continue;
    dab(PALPA_BRUSH_PAINT, 0.008F);
    PERSIST_SOUNDLY(palpa_history_undo(history, &short_error))
        continue;
    assert_int_equal(measure_hash(bench.material), untouched);
    PERSIST_SOUNDLY(palpa_material_set_aside(bench.material, lump, &short_error))
        continue;
    assert_int_equal(palpa_material_piece_count(bench.material), 0);
    PERSIST_SOUNDLY(palpa_history_undo(history, &short_error))
        continue;
    palpa_history_destroy(history);
    finish(matter);
}

MEMORY_SCENARIO(a_load_that_fails_changes_nothing)
{
    start(PALPA_HARDWOOD, 1);
    add_block(small_cube, 0);
    static char bytes[1 << 16];
    size_t size;
    assert_ok(palpa_material_save(bench.material, bytes, sizeof bytes, &size, NULL));
    uint64_t saved = measure_hash(bench.material);
    double matter = total_matter();
    add_block(small_cube, 0.1F);
    uint64_t later = measure_hash(bench.material);
    shortage_resume();
    PERSIST(palpa_material_load(bench.material, bytes, size, &short_error))
        assert_int_equal(measure_hash(bench.material), later);
    assert_int_equal(measure_hash(bench.material), saved);
    finish(matter);
}

MEMORY_SCENARIO(a_hand_lifts_clay_that_has_a_cube_on_it)
{
    trial *t = short_world_start(false);
    shortage_pause();
    const vec3 middle = {0, 0.0125F, 0};
    trial_add_lump(t, make_box(0.025F, 0.025F, 0.025F), middle, PALPA_FIRM_CLAY, 20);
    palpa_body_id cube =
        trial_add_box(t, vec3_make(0.04F, 0.04F, 0.04F), vec3_make(0, 0.046F, 0), 0.05F);
    shortage_resume();
    trial_wait(t, 0.1);
    assert_at_least(trial_position(t, cube).y, 0.035);
    assert_ok(palpa_world_remove_body(t->world, cube));
    short_world_pinch(t, middle, 0.012F);
    short_world_move(t, vec3_make(0, 0.08F, 0));
    assert_at_least(trial_piece(t, 0).centre_of_mass.y, 0.07);
    assert_closed_and_manifold(palpa_world_material(t->world));
    short_world_finish(t);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lump_is_added_whole_or_not_at_all),
        cmocka_unit_test(a_large_lump_is_given_room_to_work),
        cmocka_unit_test(a_blade_cuts_clay_in_two),
        cmocka_unit_test(clay_that_is_pressed_together_on_two_threads_joins),
        cmocka_unit_test(a_blow_dents_hot_steel),
        cmocka_unit_test(a_wedge_splits_wood),
        cmocka_unit_test(a_chisel_takes_a_shaving_off_wood_in_a_vice),
        cmocka_unit_test(strokes_that_were_cut_short_can_be_undone),
        cmocka_unit_test(one_lump_is_undone_and_then_set_aside),
        cmocka_unit_test(a_load_that_fails_changes_nothing),
        cmocka_unit_test(a_hand_lifts_clay_that_has_a_cube_on_it),
    };
    return cmocka_run_group_tests(tests, short_world_set_up, short_world_tear_down);
}
