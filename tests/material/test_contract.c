// What a material promises a host: clear refusals, and its memory.
#include "measures.h"
#include "potter.h"

static void start_counted(potter *p, ledger *ledger)
{
    const palpa_hooks hooks = ledger_hooks(ledger);
    potter_start(p, &(palpa_material_desc){sizeof(palpa_material_desc), &hooks, 1});
}

static size_t bytes_for_two_lumps(float metres_apart)
{
    ledger ledger = {0};
    potter p;
    start_counted(&p, &ledger);
    p.substance.sleeps = false;
    for (int index = 0; index < 2; index++) {
        float place = metres_apart * (float)index;
        potter_add_lump(&p, make_box(0.06F, 0.06F, 0.06F),
                        (palpa_motion){.pose = placed_at(place, place, place)});
    }
    potter_run(&p, 0.03F);
    size_t bytes = ledger.bytes;
    potter_finish(&p);
    assert_int_equal(ledger.bytes, 0);
    return bytes;
}

TEST(memory_follows_the_clay_and_not_the_space_between)
{
    size_t near = bytes_for_two_lumps(0.2F);
    assert_int_equal(bytes_for_two_lumps(100), near);
    assert_at_most((double)near / (2 * 24 * 24 * 24), 400);
}

TEST(a_settled_step_allocates_nothing)
{
    for (int sleeps = 0; sleeps < 2; sleeps++) {
        ledger ledger = {0};
        potter p;
        start_counted(&p, &ledger);
        p.substance.sleeps = sleeps;
        potter_add_cube(&p, 0.04F);
        potter_add_plate(&p, vec3_zero, vec3_unit_y);
        potter_run(&p, 1);
        long before = ledger.allocations;
        potter_run(&p, 0.5F);
        assert_int_equal(ledger.allocations, before);
        potter_finish(&p);
    }
}

TEST(the_memory_that_a_rush_of_contacts_took_is_given_back)
{
    ledger ledger = {0};
    potter p;
    start_counted(&p, &ledger);
    potter_add_plate(&p, vec3_zero, vec3_unit_y);
    palpa_lump_id sheet = potter_add_lump(&p, make_box(0.4F, 0.005F, 0.4F),
                                          (palpa_motion){.pose = placed_at(0, 0.003F, 0)});
    potter_run(&p, 0.1F);
    assert_ok(palpa_material_remove_lump(p.material, sheet, NULL));
    potter_add_cube(&p, 0.02F);
    potter_run(&p, 0.1F);
    size_t after_rush = ledger.bytes;
    potter_run(&p, 2);
    assert_at_least((double)after_rush - (double)ledger.bytes, 1e6);
    potter_finish(&p);
}

TEST(a_history_counts_all_that_its_states_take)
{
    ledger ledger = {0};
    potter p;
    start_counted(&p, &ledger);
    potter_add_cube(&p, 0.06F);
    palpa_history *history;
    assert_ok(palpa_history_create(p.material, UINT64_MAX, &history, NULL));
    potter_add_lump(&p, make_box(0.02F, 0.02F, 0.02F), (palpa_motion){.pose = placed_at(1, 0, 0)});
    palpa_history_state before, after;
    assert_ok(palpa_history_get_state(history, &before, sizeof before, NULL));
    size_t bytes = ledger.bytes;
    assert_ok(palpa_history_mark(history, NULL));
    assert_ok(palpa_history_get_state(history, &after, sizeof after, NULL));
    assert_int_equal(after.undo_count, 1);
    assert_int_equal(after.bytes - before.bytes, ledger.bytes - bytes);
    palpa_history_destroy(history);
    potter_finish(&p);
}

static void assert_refused(palpa_material *material, const palpa_lump_desc *desc, const char *cause)
{
    palpa_error error;
    assert_int_equal(palpa_material_add_lump(material, desc, NULL, &error), PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, cause);
    assert_int_equal(palpa_material_piece_count(material), 0);
}

TEST(a_bad_lump_is_refused_with_its_cause)
{
    potter p;
    potter_start(&p, NULL);
    palpa_lump_desc desc;
    palpa_lump_desc_init(&desc, sizeof desc);
    assert_refused(p.material, &desc, "shape");
    const struct {
        vec3 size;
        const char *cause;
    } shapes[] = {{{0.003F, 0.003F, 0.003F}, "holds only"},
                  {{10, 10, 10}, "larger spacing"},
                  {{0.2F, 0.0005F, 0.2F}, "smaller spacing"}};
    for (size_t index = 0; index < COUNT_OF(shapes); index++) {
        palpa_shape *shape =
            make_box(shapes[index].size.x, shapes[index].size.y, shapes[index].size.z);
        desc.shape = shape;
        assert_refused(p.material, &desc, shapes[index].cause);
        palpa_shape_release(shape);
    }
    desc.shape = p.tools[potter_add_tool(&p, make_box(0.03F, 0.03F, 0.03F), pose_identity)].shape;
    desc.substance = &p.substance;
    p.substance.yield = NAN;
    assert_refused(p.material, &desc, "yield");
    desc.spacing = 0;
    assert_refused(p.material, &desc, "spacing");
    potter_finish(&p);
}

TEST(a_bad_step_or_a_stale_id_changes_nothing)
{
    potter p;
    potter_start(&p, NULL);
    palpa_lump_id lump =
        potter_add_lump(&p, make_box(0.03F, 0.03F, 0.03F), (palpa_motion){.pose = pose_identity});
    uint64_t hash = measure_hash(p.material);
    palpa_error error;
    palpa_material_body *tool = &p.tools[potter_add_plate(&p, vec3_zero, vec3_unit_y)];
    tool->to.position.x = NAN;
    assert_int_equal(palpa_material_step(p.material, 0.01, p.gravity, tool, 1, &error),
                     PALPA_ERROR_ARGUMENT);
    assert_contains(error.message, "to");
    assert_int_equal(palpa_material_step(p.material, 0, p.gravity, NULL, 0, &error),
                     PALPA_ERROR_ARGUMENT);
    assert_int_equal(palpa_material_step(p.material, 0.01, p.gravity, NULL, 1, &error),
                     PALPA_ERROR_ARGUMENT);
    assert_int_equal(measure_hash(p.material), hash);
    palpa_piece_state piece = potter_piece(&p, 0);
    assert_ok(palpa_material_remove_lump(p.material, lump, NULL));
    assert_int_equal(palpa_material_remove_lump(p.material, lump, NULL), PALPA_ERROR_STALE_ID);
    assert_int_equal(palpa_material_set_substance(p.material, lump, &p.substance, NULL),
                     PALPA_ERROR_STALE_ID);
    assert_int_equal(palpa_material_set_piece_motion(p.material, piece.id, piece.motion, NULL),
                     PALPA_ERROR_STALE_ID);
    assert_int_equal(palpa_material_get_piece(p.material, 0, &piece, sizeof piece, NULL),
                     PALPA_ERROR_ARGUMENT);
    potter_finish(&p);
}

// Scattered balls of every size give the mesher most of its awkward cases.
TEST(any_tangle_of_clay_has_a_closed_and_manifold_surface)
{
    random_source random = {11};
    for (int trial = 0; trial < 4; trial++) {
        palpa_shape_part parts[150];
        for (size_t index = 0; index < COUNT_OF(parts); index++)
            parts[index] = (palpa_shape_part){
                make_round(PALPA_SHAPE_SPHERE, random_between(&random, 0.002F, 0.005F), 0),
                {random_normal_vec3(&random, 0.012F), quat_identity}};
        potter p;
        potter_start(&p, NULL);
        potter_add_lump(&p, make_compound(parts, COUNT_OF(parts)),
                        (palpa_motion){.pose = pose_identity});
        assert_closed_and_manifold(p.material);
        potter_finish(&p);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(memory_follows_the_clay_and_not_the_space_between),
        cmocka_unit_test(a_settled_step_allocates_nothing),
        cmocka_unit_test(the_memory_that_a_rush_of_contacts_took_is_given_back),
        cmocka_unit_test(a_history_counts_all_that_its_states_take),
        cmocka_unit_test(a_bad_lump_is_refused_with_its_cause),
        cmocka_unit_test(a_bad_step_or_a_stale_id_changes_nothing),
        cmocka_unit_test(any_tangle_of_clay_has_a_closed_and_manifold_surface),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
