// A clumsy hand builds a tower, with a scaffold and without. The two runs make the same moves.
#include "scenarios/harness/scaffolds.h"

enum {
    storeys = 12,
    seeds = 20,
    most_standing_unaided = 3
};
static const float aiming_error_metres = 0.01F;

static void pinch_over(trial *t, vec3 point, float gap, double seconds)
{
    t->cues[main_hand] = cue_pinching(point, gap);
    trial_glide(t, seconds);
}

// It misses by the whole error, in a random direction that is not into the tower. The hand does
// not look where the block is.
static void add_storey(trial *t, int storey, palpa_body_id *block)
{
    const vec3 supply = {0.25F, 0.02F, 0};
    const vec3 grip = {0, 0.006F, 0};
    vec3 miss = vec3_direction(random_normal_vec3(&t->random, 1), vec3_unit_x);
    miss.y = fabsf(miss.y);
    vec3 goal = vec3_add(vec3_add_scaled(cell_at(0, storey, 0), miss, aiming_error_metres), grip);
    vec3 over = vec3_add(goal, vec3_make(0, 0.06F, 0));
    const vec3 aside = {supply.x, over.y, 0};
    *block = trial_add_block(t, pose_make(supply, quat_identity));
    trial_pinch_at(t, vec3_add(supply, grip));
    pinch_over(t, aside, 0, 0.5);
    pinch_over(t, over, 0, 0.5);
    pinch_over(t, goal, 0, 0.4);
    trial_wait(t, 0.1);
    pinch_over(t, goal, 0.08F, 0.2);
    pinch_over(t, over, 0.08F, 0.3);
    pinch_over(t, aside, 0.08F, 0.4);
    t->event_count = 0;
}

static bool is_in_its_storey(trial *t, palpa_body_id block, int storey)
{
    return fabsf(trial_position(t, block).y - cell_at(0, storey, 0).y) < 0.005F;
}

static bool tower_stands(trial *t, uint64_t seed, bool has_scaffold)
{
    trial_reset(t);
    t->random.state = seed;
    t->noise_metres = 0.002F;
    trial_add_table(t);
    palpa_scaffold_id scaffold = {0};
    if (has_scaffold)
        scaffold = trial_add_scaffold(t, scaffold_of((palpa_cell){3, storeys, 9}));
    palpa_body_id blocks[storeys];
    for (int storey = 0; storey < storeys; storey++) {
        add_storey(t, storey, &blocks[storey]);
        if (!is_in_its_storey(t, blocks[storey], storey))
            return false;
    }
    if (has_scaffold)
        assert_ok(palpa_world_switch_scaffold(t->world, scaffold, false));
    trial_wait(t, 3);
    for (int storey = 0; storey < storeys; storey++)
        if (!is_in_its_storey(t, blocks[storey], storey))
            return false;
    return true;
}

// Odd seeds are the right hand's, and even ones the left's.
static int towers_standing(trial *t, bool has_scaffold)
{
    int standing = 0;
    for (uint64_t seed = 1; seed <= seeds; seed++) {
        t->side = seed % 2 ? PALPA_RIGHT : PALPA_LEFT;
        standing += tower_stands(t, seed, has_scaffold);
    }
    return standing;
}

SCENARIO(every_tower_built_in_a_scaffold_stands_and_few_do_without)
{
    int with_scaffold = towers_standing(t, true);
    assert_at_least(with_scaffold, seeds);
    int without = towers_standing(t, false);
    assert_at_most(without, most_standing_unaided);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup_teardown(every_tower_built_in_a_scaffold_stands_and_few_do_without,
                                        trial_set_up_right, trial_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
