// Blocks in a hand, near grids and sockets: ghosts, snaps and springs.
#include "scenarios/harness/mechanisms.h"
#include "scenarios/harness/ropes.h"
#include "scenarios/harness/scaffolds.h"

static const palpa_cell five_cubed = {5, 5, 5};

static palpa_pose at(vec3 position)
{
    return pose_make(position, quat_identity);
}

static palpa_body_id hold_a_block(trial *t, palpa_pose pose, int length)
{
    // The hand has to be there first, or the block would fall while it appears.
    t->cues[main_hand] = cue_pinching(pose.position, 0);
    trial_glide(t, 0.3);
    palpa_body_id block = trial_add_bar(t, pose, length);
    trial_start_holding(t, block, pose.position);
    return block;
}

static void assert_at_pose(trial *t, palpa_body_id body, palpa_pose pose)
{
    palpa_pose found = trial_body(t, body).motion.pose;
    assert_at_most(vec3_distance(found.position, pose.position), 0.0005);
    assert_at_most(degrees_from_radians(quat_angle_between(found.rotation, pose.rotation)), 0.5);
}

static vec3 random_direction(trial *t)
{
    return vec3_direction(random_normal_vec3(&t->random, 1), vec3_unit_x);
}

SCENARIO(a_block_let_go_near_a_pose_is_there_in_half_a_second)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        trial_reset(t);
        t->random.state = seed;
        trial_add_scaffold(t, scaffold_of((palpa_cell){7, 7, 7}));
        quat square = quat_from_axis_angle(seed % 2 ? vec3_unit_x : vec3_unit_z,
                                           half_turn_radians / 2 * (float)(seed % 4));
        palpa_pose home = pose_make(cell_at(0, 3, 0), square);
        palpa_pose off = pose_make(
            vec3_add_scaled(home.position, random_direction(t), 0.3F * trial_unit),
            quat_turned(square, vec3_scale(random_direction(t), radians_from_degrees(30))));
        palpa_body_id block = hold_a_block(t, off, 1 + 2 * (seed % 3 == 0));
        assert_int_equal(trial_block(t, block).status, PALPA_BLOCK_FITS);
        trial_open_pinch(t);
        t->cues[main_hand].wrist.position.y += 0.12F;
        trial_glide(t, trial_last(t, PALPA_EVENT_RELEASE).time + 0.5 - t->time);
        assert_int_equal(trial_count(t, PALPA_EVENT_SNAP), 1);
        assert_at_pose(t, block, home);
        assert_near(trial_block(t, block).notches, 1, 0);
    }
}

SCENARIO(a_snapped_block_gives_to_a_finger_and_returns)
{
    trial_add_scaffold(t, scaffold_of(five_cubed));
    palpa_body_id block = trial_add_snapped(t, cell_at(0, 3, 0));
    palpa_body_id under = trial_add_snapped(t, cell_at(0, 2, 0));
    t->cues[main_hand] = cue_poking(vec3_make(0, 0.16F + 0.008F + 0.02F, 0), -1);
    trial_wait(t, 1);
    trial_watch(t, block);
    t->cues[main_hand].wrist.position.y -= 0.056F;
    trial_glide(t, 0.5);
    trial_wait(t, 0.1);
    assert_within(cell_at(0, 3, 0).y - trial_position(t, block).y, 0.03, 0.04);
    assert_at_pose(t, under, at(cell_at(0, 2, 0)));
    t->cues[main_hand].wrist.position.y += 0.1F;
    trial_glide(t, 0.5);
    assert_at_pose(t, block, at(cell_at(0, 3, 0)));
    assert_int_equal(trial_count(t, PALPA_EVENT_UNSNAP), 0);
}

SCENARIO(loose_bodies_rest_on_a_snapped_block_only_if_the_scaffold_says_so)
{
    for (int meets = 0; meets < 2; meets++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_scaffold_desc desc = scaffold_of(five_cubed);
        desc.meets_loose_bodies = meets;
        trial_add_scaffold(t, desc);
        palpa_body_id block = trial_add_snapped(t, cell_at(0, 2, 0));
        palpa_body_id loose = trial_add_cube(t, vec3_make(0, 0.15F, 0));
        trial_wait(t, 1.5);
        trial_watch(t, loose);
        trial_wait(t, 1);
        assert_near(trial_position(t, loose).y, meets ? 0.14 : 0.02, 0.001);
        assert_at_most(t->longest_step, 0.00005);
        assert_at_pose(t, block, at(cell_at(0, 2, 0)));
    }
}

SCENARIO(a_rope_lies_on_a_snapped_block_only_if_the_scaffold_says_so)
{
    for (int meets = 0; meets < 2; meets++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_scaffold_desc desc = scaffold_of(five_cubed);
        desc.meets_loose_bodies = meets;
        trial_add_scaffold(t, desc);
        trial_add_snapped(t, cell_at(0, 1, 0));
        palpa_rope_id rope =
            trial_add_rope(t, rope_between(vec3_make(0, 0.11F, -0.5F), vec3_make(0, 0.11F, 0.5F)));
        trial_wait(t, 1);
        assert_int_equal(trial_rope_gap(t, rope, vec3_make(0, 0.085F, 0)) < 0.03F, meets);
    }
}

typedef struct ghost_watch {
    palpa_body_id block;
    palpa_block_state last;
    int changes;
} ghost_watch;

static void watch_ghost(trial *t)
{
    ghost_watch *watch = t->user;
    palpa_block_state now = trial_block(t, watch->block);
    watch->changes += now.status != watch->last.status ||
                      vec3_distance(now.pose.position, watch->last.pose.position) > 0.001F ||
                      quat_angle_between(now.pose.rotation, watch->last.pose.rotation) > 0.01F;
    watch->last = now;
}

SCENARIO(a_ghost_between_cells_and_rotations_does_not_flicker)
{
    trial_add_scaffold(t, scaffold_of(five_cubed));
    palpa_pose between = pose_make(vec3_make(0.02F, 0.08F, 0.02F),
                                   quat_from_axis_angle(vec3_unit_y, half_turn_radians / 4));
    ghost_watch watch = {.block = hold_a_block(t, between, 1)};
    watch.last = trial_block(t, watch.block);
    t->noise_metres = 0.001F;
    t->user = &watch;
    t->after_step = watch_ghost;
    trial_wait(t, 5);
    assert_int_equal(watch.last.status, PALPA_BLOCK_FITS);
    assert_int_equal(watch.changes, 0);
}

SCENARIO(a_ghost_drops_onto_a_support_at_once_and_then_does_not_flicker)
{
    trial_add_scaffold(t, scaffold_of(five_cubed));
    trial_add_snapped(t, cell_at(0, 0, 0));
    ghost_watch watch = {.block = hold_a_block(t, at(cell_at(0, 3, 0)), 1)};
    vec3 home = cell_at(0, 1, 0);
    trial_carry_to(t, watch.block, at(vec3_add_scaled(home, vec3_unit_y, 0.45F * trial_unit)), 0.6);
    assert_near(trial_block(t, watch.block).pose.position.y, home.y, 1e-5);
    trial_carry_to(t, watch.block, at(vec3_add_scaled(home, vec3_unit_y, 0.57F * trial_unit)), 0.3);
    watch.last = trial_block(t, watch.block);
    t->noise_metres = 0.001F;
    t->user = &watch;
    t->after_step = watch_ghost;
    trial_wait(t, 5);
    assert_at_most(watch.changes, 1);
}

SCENARIO(a_ghost_is_red_where_it_would_overlap_or_stick_out)
{
    trial_add_table(t);
    trial_add_scaffold(t, scaffold_of(five_cubed));
    trial_add_snapped(t, cell_at(0, 3, 1));
    trial_add_box(t, vec3_make(0.01F, 0.01F, 0.01F), cell_at(-2, 3, 0), 0);
    palpa_body_id bar = hold_a_block(t, at(cell_at(0, 7, -1)), 3);
    const struct {
        vec3 place;
        palpa_block_status status;
    } stops[] = {{cell_at(0, 7, 0), PALPA_BLOCK_LOOSE},
                 {cell_at(0, 4, 1), PALPA_BLOCK_REFUSED},
                 {cell_at(0, 4, 0), PALPA_BLOCK_FITS},
                 {vec3_add(cell_at(-2, 3, -1), vec3_make(0, 0.026F, 0)), PALPA_BLOCK_FITS},
                 {cell_at(0, 3, -1), PALPA_BLOCK_REFUSED}};
    for (size_t i = 0; i < COUNT_OF(stops); i++) {
        trial_carry_to(t, bar, at(stops[i].place), 0.5);
        assert_int_equal(trial_block(t, bar).status, stops[i].status);
    }
    trial_open_pinch(t);
    trial_wait(t, 1);
    assert_int_equal(trial_block(t, bar).status, PALPA_BLOCK_LOOSE);
    assert_at_most(trial_body(t, bar).centre_of_mass.y, 0.07);
    palpa_body_id in_the_post = trial_add_block(t, at(cell_at(-2, 3, 0)));
    assert_int_equal(palpa_world_snap_block(t->world, in_the_post), PALPA_ERROR_STATE);
    assert_contains(palpa_world_error(t->world), "overlap");
}

SCENARIO(overlapping_scaffolds_neither_fight_nor_lock)
{
    palpa_scaffold_desc desc = scaffold_of(five_cubed);
    palpa_scaffold_id grids[] = {trial_add_scaffold(t, desc), {0}};
    desc.pose.position.z += 1.25F * trial_unit;
    grids[1] = trial_add_scaffold(t, desc);
    palpa_body_id block = hold_a_block(t, at(cell_at(0, 7, 0)), 1);
    uint32_t owned[2] = {0, 0};
    for (int cycle = 0; cycle < 100; cycle++) {
        trial_carry_to(t, block, at(cell_at(0, 6, cycle % 2 ? 3 : 0)), 0.2);
        trial_carry_to(t, block, at(cell_at(0, 4, cycle % 2 ? 3 : 0)), 0.2);
        trial_carry_to(t, block, at(cell_at(0, 3, 1)), 0.2);
        palpa_block_state ghost = trial_block(t, block);
        assert_int_equal(ghost.status, PALPA_BLOCK_FITS);
        trial_open_pinch(t);
        trial_wait(t, 0.2);
        assert_int_equal(trial_block(t, block).scaffold.value, ghost.scaffold.value);
        uint32_t counts[] = {trial_scaffold(t, grids[0]).block_count,
                             trial_scaffold(t, grids[1]).block_count};
        assert_int_equal(counts[0] + counts[1], 1);
        owned[counts[1]]++;
        t->cues[main_hand] = cue_pinching(ghost.pose.position, 0);
        trial_glide(t, 0.2);
        assert_true(trial_holds(t, main_hand, block));
        assert_int_equal(trial_scaffold(t, ghost.scaffold).block_count, 0);
        assert_int_equal(trial_count(t, PALPA_EVENT_SNAP), 1);
        assert_int_equal(trial_count(t, PALPA_EVENT_UNSNAP), 1);
        t->event_count = 0;
    }
    assert_true(owned[0] > 0 && owned[1] > 0);

    // Neither a held block that is removed nor a snapped one leaves its cell taken.
    for (int round = 0; round < 2; round++) {
        assert_ok(palpa_world_remove_body(t->world, block));
        trial_step(t);
        block = trial_add_snapped(t, cell_at(0, 3, 1));
        assert_int_equal(
            trial_scaffold(t, grids[0]).block_count + trial_scaffold(t, grids[1]).block_count, 1);
    }
    // The other grid does not put a block into the same space.
    palpa_body_id second = trial_add_block(t, at(cell_at(0, 3, 1)));
    assert_int_equal(palpa_world_snap_block(t->world, second), PALPA_ERROR_STATE);
}

SCENARIO(a_socket_takes_only_its_parts_at_their_nearest_symmetry_and_rides_its_base)
{
    palpa_body_desc cart;
    palpa_body_desc_init(&cart, sizeof cart);
    cart.type = PALPA_KINEMATIC;
    cart.shape = make_box(0.1F, 0.02F, 0.1F);
    palpa_socket_desc desc;
    palpa_socket_desc_init(&desc, sizeof desc);
    assert_ok(palpa_world_add_body(t->world, &cart, &desc.base));
    palpa_shape_release(cart.shape);
    const vec3 seat = {0, 0.1F, 0};
    quat turned = quat_from_axis_angle(vec3_unit_y, radians_from_degrees(75));
    palpa_body_id nut = hold_a_block(t, pose_make(vec3_make(0, 0.25F, 0), turned), 1);
    palpa_body_id stranger = trial_add_cube(t, vec3_make(0, 0.1F, 0.01F));
    palpa_body_id spare = trial_add_cube(t, vec3_make(0, -1, 0));
    desc.pose = at(seat);
    desc.accepts = (palpa_body_id[]){nut, spare};
    desc.accept_count = 2;
    desc.symmetry = 6;
    desc.flips = true;
    palpa_socket_id socket;
    assert_ok(palpa_world_add_socket(t->world, &desc, &socket));
    assert_int_equal(palpa_world_snap_block(t->world, stranger), PALPA_ERROR_STATE);
    assert_ok(palpa_world_remove_body(t->world, stranger));

    trial_carry_to(t, nut, pose_make(vec3_make(0.02F, 0.13F, 0), turned), 0.5);
    trial_open_pinch(t);
    t->cues[main_hand].wrist.position.y += 0.2F;
    trial_glide(t, 0.5);
    palpa_pose home = pose_make(seat, quat_from_axis_angle(vec3_unit_y, radians_from_degrees(60)));
    assert_at_pose(t, nut, home);
    assert_int_equal(trial_last(t, PALPA_EVENT_SNAP).socket.value, socket.value);

    palpa_motion upside_down = {.pose = pose_make(seat, quat_from_axis_angle(vec3_unit_x, 2.8F))};
    assert_ok(palpa_world_set_body_motion(t->world, spare, upside_down));
    assert_int_equal(palpa_world_snap_block(t->world, spare), PALPA_ERROR_STATE);
    assert_ok(palpa_world_remove_body(t->world, nut));
    assert_ok(palpa_world_snap_block(t->world, spare));
    assert_ok(palpa_world_move_body(t->world, desc.base, at(vec3_make(0, 0, -1)), 1));
    trial_wait(t, 1);
    assert_at_pose(t, spare, pose_make(vec3_make(0, 0.1F, -1), quat_make(1, 0, 0, 0)));
    assert_ok(palpa_world_remove_body(t->world, desc.base));
    trial_step(t);
    assert_int_equal(trial_block(t, spare).status, PALPA_BLOCK_LOOSE);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_block_let_go_near_a_pose_is_there_in_half_a_second),
        EITHER_HAND(a_snapped_block_gives_to_a_finger_and_returns),
        EITHER_HAND(loose_bodies_rest_on_a_snapped_block_only_if_the_scaffold_says_so),
        EITHER_HAND(a_rope_lies_on_a_snapped_block_only_if_the_scaffold_says_so),
        EITHER_HAND(a_ghost_between_cells_and_rotations_does_not_flicker),
        EITHER_HAND(a_ghost_drops_onto_a_support_at_once_and_then_does_not_flicker),
        EITHER_HAND(a_ghost_is_red_where_it_would_overlap_or_stick_out),
        EITHER_HAND(overlapping_scaffolds_neither_fight_nor_lock),
        EITHER_HAND(a_socket_takes_only_its_parts_at_their_nearest_symmetry_and_rides_its_base),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
