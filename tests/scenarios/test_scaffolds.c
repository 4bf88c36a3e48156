// A scaffold as a whole: landing, resizing, switching, and what it keeps track of.
#include "scenarios/harness/mechanisms.h"
#include "scenarios/harness/scaffolds.h"

#include <stdlib.h>

static const palpa_cell five_cubed = {5, 5, 5};

// Where a part is, as the trial's hand sees it.
static vec3 part_at(trial *t, palpa_scaffold_id scaffold, palpa_scaffold_part_name part)
{
    return trial_mirror(t, trial_scaffold(t, scaffold).parts[part].shown_pose).position;
}

static void move_hand(trial *t, vec3 by, double seconds)
{
    t->cues[main_hand].wrist.position = vec3_add(t->cues[main_hand].wrist.position, by);
    trial_glide(t, seconds);
    trial_wait(t, 0.3);
}

static bool is_snapped(trial *t, palpa_body_id block)
{
    return trial_block(t, block).status == PALPA_BLOCK_SNAPPED;
}

SCENARIO(it_lands_only_on_its_own_layers_and_otherwise_returns)
{
    const struct {
        uint32_t layer;
        float slope_degrees;
        bool lands;
    } cases[] = {{0, 0, true}, {0, 15, true}, {1, 0, false}, {0, 50, false}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trial_reset(t);
        quat tilt = quat_from_axis_angle(vec3_unit_x, radians_from_degrees(cases[i].slope_degrees));
        palpa_body_id ground = trial_add(t, make_box(3, 0.02F, 3), pose_make(vec3_zero, tilt), 0);
        palpa_body_options options = trial_options(t, ground);
        options.layer = cases[i].layer;
        trial_set_options(t, ground, options);
        palpa_scaffold_desc desc = scaffold_of(five_cubed);
        desc.mode = PALPA_SCAFFOLD_ANCHORED;
        const vec3 slot = desc.pose.position = vec3_make(0, 0.4F, 0);
        palpa_scaffold_id id = trial_add_scaffold(t, desc);
        trial_pinch_at(t, slot);
        move_hand(t, vec3_make(0.2F, 0, 0), 0.5);
        palpa_scaffold_state held = trial_scaffold(t, id);
        assert_int_equal(held.mode, PALPA_SCAFFOLD_HELD);
        assert_int_equal(held.has_surface, cases[i].lands);
        trial_open_pinch(t);
        trial_wait(t, 1.5);
        palpa_scaffold_state state = trial_scaffold(t, id);
        assert_int_equal(state.active, cases[i].lands);
        if (!cases[i].lands) {
            assert_at_most(vec3_distance(part_at(t, id, PALPA_SCAFFOLD_HANDLE_WHITE), slot), 0.001);
            continue;
        }
        vec3 normal = quat_rotate(tilt, vec3_unit_y);
        assert_near(vec3_dot(state.pose.position, normal), 0.01, 0.0001);
        assert_at_most(vec3_distance(quat_rotate(state.pose.rotation, vec3_unit_y), normal), 0.001);
        assert_at_most(vec3_distance(state.pose.position, held.pose.position), 0.002);

        palpa_body_id block = trial_add_block(
            t, trial_mirror(t, pose_mul(state.pose, pose_make(cell_at(3, 2, 3), quat_identity))));
        assert_ok(palpa_world_snap_block(t->world, block));
        trial_pinch_at(t, part_at(t, id, PALPA_SCAFFOLD_HANDLE_WHITE));
        assert_int_equal(trial_scaffold(t, id).mode, PALPA_SCAFFOLD_HELD);
        assert_false(is_snapped(t, block));
    }
}

SCENARIO(handles_are_dragged_and_pushed_along_their_own_axes)
{
    trial_add_table(t);
    palpa_scaffold_id id = trial_add_scaffold(t, scaffold_of(five_cubed));
    vec3 blue = part_at(t, id, PALPA_SCAFFOLD_HANDLE_Z);
    trial_pinch_at(t, blue);
    move_hand(t, vec3_make(0.03F, 0.05F, 2.2F * trial_unit), 0.5);
    trial_open_pinch(t);
    move_hand(t, vec3_make(0, 0.4F, 0), 0.5);
    blue.z += 2 * trial_unit;
    assert_at_most(vec3_distance(part_at(t, id, PALPA_SCAFFOLD_HANDLE_Z), blue), 0.0001);

    t->cues[main_hand] =
        cue_poking(vec3_add(part_at(t, id, PALPA_SCAFFOLD_HANDLE_Y), vec3_make(0, 0.05F, 0)), -1);
    trial_glide(t, 0.7);
    move_hand(t, vec3_make(0, -0.03F - 2 * trial_unit, 0), 0.7);
    move_hand(t, vec3_make(0, 0.2F, 0), 0.4);
    palpa_cell cells = trial_scaffold(t, id).cells;
    assert_memory_equal(&cells, (&(palpa_cell){5, 3, 7}), sizeof cells);
}

SCENARIO(shrinking_drops_blocks_and_growing_takes_back_those_left_alone)
{
    trial_add_table(t);
    palpa_scaffold_id id = trial_add_scaffold(t, scaffold_of(five_cubed));
    palpa_body_id kept = trial_add_snapped(t, cell_at(2, 1, -2));
    palpa_body_id returning = trial_add_snapped(t, cell_at(-1, 3, 2));
    palpa_body_id grabbed = trial_add_snapped(t, cell_at(1, 2, 2));
    palpa_body_id ousted = trial_add_bar(t, pose_make(cell_at(-1, 4, -1), quat_identity), 3);
    assert_ok(palpa_world_snap_block(t->world, ousted));
    assert_ok(palpa_world_resize_scaffold(t->world, id, (palpa_cell){5, 5, 3}));
    trial_wait(t, 1);
    assert_int_equal(trial_count(t, PALPA_EVENT_UNSNAP), 3);
    assert_near(trial_position(t, returning).y, 0.02, 0.001);
    trial_add_snapped(t, cell_at(-1, 4, -1));
    trial_start_holding(t, grabbed, vec3_make(0, 0.1F, 0.5F));
    assert_ok(palpa_world_release(t->world, t->side));
    trial_wait(t, 0.5);

    assert_ok(palpa_world_resize_scaffold(t->world, id, five_cubed));
    trial_wait(t, 0.7);
    assert_true(is_snapped(t, kept) && !is_snapped(t, grabbed) && !is_snapped(t, ousted));
    assert_at_most(vec3_distance(trial_position(t, returning), cell_at(-1, 3, 2)), 0.0005);
}

SCENARIO(switching_off_under_a_full_grid_moves_no_block)
{
    trial_add_table(t);
    palpa_scaffold_id id = trial_add_scaffold(t, scaffold_of(five_cubed));
    palpa_body_id blocks[125];
    for (int i = 0; i < 125; i++)
        blocks[i] = trial_add_snapped(t, cell_at(i % 5 - 2, i / 25, i / 5 % 5 - 2));
    trial_wait(t, 0.7);
    assert_ok(palpa_world_switch_scaffold(t->world, id, false));
    float farthest = 0;
    for (int step = 0; step < 180; step++) {
        trial_step(t);
        for (int i = 0; i < 125; i++)
            farthest = fmaxf(farthest, vec3_distance(trial_position(t, blocks[i]),
                                                     cell_at(i % 5 - 2, i / 25, i / 5 % 5 - 2)));
    }
    assert_int_equal(trial_count(t, PALPA_EVENT_UNSNAP), 125);
    assert_at_most(farthest, 0.002);
    assert_near(trial_scaffold(t, id).extension, 0, 0);
    assert_ok(palpa_world_switch_scaffold(t->world, id, true));
    trial_wait(t, 0.5);
    assert_near(trial_scaffold(t, id).extension, 1, 0);
}

enum {
    crowd = 24
};

static int length_of(int index)
{
    return 1 + index % 3;
}

// By the blocks' poses and lengths, not by the cells that the library says they fill.
static uint32_t check_cells(trial *t, const palpa_body_id *blocks, palpa_scaffold_state grid)
{
    vec3 taken[3 * crowd];
    int count = 0;
    uint32_t snapped = 0;
    vec3 half = vec3_scale(vec3_make((float)grid.cells.x, (float)grid.cells.y, (float)grid.cells.z),
                           trial_unit / 2);
    for (int i = 0; i < crowd; i++) {
        palpa_block_state block = trial_block(t, blocks[i]);
        snapped += block.status == PALPA_BLOCK_SNAPPED;
        for (int z = 0; block.status == PALPA_BLOCK_SNAPPED && z < length_of(i); z++) {
            vec3 centre =
                pose_apply(trial_mirror(t, block.pose), vec3_make(0, 0, trial_unit * (float)z));
            assert_true(bounds_contain(bounds_around(vec3_add(grid.pose.position, half), half),
                                       bounds_around(centre, vec3_zero)));
            for (int other = 0; other < count; other++)
                assert_true(vec3_distance(centre, taken[other]) > 0.9F * trial_unit);
            taken[count++] = centre;
        }
    }
    assert_int_equal(snapped, grid.block_count);
    return snapped;
}

static int random_below(trial *t, int limit)
{
    return (int)random_between(&t->random, 0, (float)limit - 0.001F);
}

static palpa_pose random_pose(trial *t)
{
    return pose_make(vec3_add(cell_at(0, 2, 0), random_normal_vec3(&t->random, 0.05F)),
                     random_rotation(&t->random));
}

static void do_something(trial *t, palpa_scaffold_id id, palpa_body_id *blocks)
{
    int index = random_below(t, crowd);
    int choice = random_below(t, 20);
    if (choice < 11 && !is_snapped(t, blocks[index])) {
        palpa_motion motion = {.pose = random_pose(t)};
        assert_ok(palpa_world_set_body_motion(t->world, blocks[index], motion));
        palpa_world_snap_block(t->world, blocks[index]);
    } else if (choice == 11 || choice == 12) {
        assert_ok(palpa_world_grab(t->world, t->side, blocks[index]));
    } else if (choice == 13 || choice == 14) {
        assert_ok(palpa_world_release(t->world, t->side));
    } else if (choice == 15) {
        assert_ok(palpa_world_remove_body(t->world, blocks[index]));
        blocks[index] = trial_add_bar(t, random_pose(t), length_of(index));
    } else if (choice > 17) {
        palpa_cell cells = {3 + random_below(t, 3), 3 + random_below(t, 3), 3 + random_below(t, 3)};
        assert_ok(palpa_world_resize_scaffold(t->world, id, cells));
    }
}

SCENARIO(random_use_never_puts_two_blocks_in_a_cell)
{
    t->random.state = 1 + t->side;
    trial_add_table(t);
    palpa_scaffold_id id = trial_add_scaffold(t, scaffold_of(five_cubed));
    palpa_body_id blocks[crowd];
    for (int i = 0; i < crowd; i++)
        blocks[i] =
            trial_add_bar(t, pose_make(cell_at(2 * i - crowd, 0, 10), quat_identity), length_of(i));
    t->cues[main_hand] = cue_pinching(cell_at(0, 3, 0), 0);
    uint32_t fullest = 0;
    int snaps = 0;
    for (int step = 0; step < 2000; step++) {
        do_something(t, id, blocks);
        trial_step(t);
        uint32_t snapped = check_cells(t, blocks, trial_scaffold(t, id));
        fullest = snapped > fullest ? snapped : fullest;
        snaps += trial_count(t, PALPA_EVENT_SNAP);
        t->event_count = 0;
    }
    assert_at_least(fullest, crowd / 2.0);
    assert_at_least(snaps, 300);
}

SCENARIO(resting_blocks_sleep_and_allocate_nothing)
{
    static ledger counts;
    palpa_hooks hooks = ledger_hooks(&counts);
    trial_restart(t, trial_step_seconds, &hooks);
    palpa_scaffold_id id = trial_add_scaffold(t, scaffold_of((palpa_cell){63, 64, 63}));
    palpa_body_id block = trial_add_snapped(t, vec3_make(0.01F, 0.1F, 0));
    trial_wait(t, 3);
    ledger before = counts;
    trial_wait(t, 1);
    assert_int_equal(counts.allocations, before.allocations);
    assert_int_equal(t->port->list_awake_bodies(t->port->user, NULL, 0), 0);
    assert_ok(palpa_world_switch_scaffold(t->world, id, false));
    assert_int_equal(counts.live, before.live - 1); // the cells' table
    assert_false(is_snapped(t, block));
}

SCENARIO(bad_scaffolds_are_refused_and_removed_ones_go_stale)
{
    const palpa_scaffold_desc good = scaffold_of(five_cubed);
    palpa_scaffold_desc bad[] = {good, good, good};
    bad[0].unit = 0;
    bad[1].cells.y = 0;
    bad[2].mode = PALPA_SCAFFOLD_HELD;
    const char *causes[] = {"unit", "cells", "anchored or deployed"};
    for (size_t i = 0; i < COUNT_OF(bad); i++) {
        assert_int_equal(palpa_world_add_scaffold(t->world, &bad[i], NULL), PALPA_ERROR_ARGUMENT);
        assert_contains(palpa_world_error(t->world), causes[i]);
    }
    const palpa_cell cell = {0};
    assert_int_equal(palpa_world_set_footprint(t->world, trial_add_table(t), &cell, 1),
                     PALPA_ERROR_ARGUMENT);
    for (int by_part = 0; by_part < 2; by_part++) {
        palpa_scaffold_id id = trial_add_scaffold(t, good);
        palpa_body_id block = trial_add_snapped(t, cell_at(by_part, 2, 0));
        palpa_body_id red = trial_scaffold(t, id).parts[PALPA_SCAFFOLD_HANDLE_X].body;
        assert_ok(by_part ? palpa_world_remove_body(t->world, red)
                          : palpa_world_remove_scaffold(t->world, id));
        assert_int_equal(palpa_world_switch_scaffold(t->world, id, false), PALPA_ERROR_STALE_ID);
        trial_wait(t, 1);
        assert_near(trial_position(t, block).y, 0.02, 0.001);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(it_lands_only_on_its_own_layers_and_otherwise_returns),
        EITHER_HAND(handles_are_dragged_and_pushed_along_their_own_axes),
        EITHER_HAND(shrinking_drops_blocks_and_growing_takes_back_those_left_alone),
        cmocka_unit_test_setup_teardown(switching_off_under_a_full_grid_moves_no_block,
                                        trial_set_up_right, trial_tear_down),
        EITHER_HAND(random_use_never_puts_two_blocks_in_a_cell),
        EITHER_HAND(resting_blocks_sleep_and_allocate_nothing),
        EITHER_HAND(bad_scaffolds_are_refused_and_removed_ones_go_stale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
