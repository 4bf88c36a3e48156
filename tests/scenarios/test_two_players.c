// Two players who face each other across a table, and share what is on it.
#include "scenarios/harness/engine.h"
#include "scenarios/harness/lumps.h"
#include "scenarios/harness/mechanisms.h"
#include "scenarios/harness/ropes.h"

enum {
    seed_count = 6
};
static const float open_metres = 0.07F;

// Returns the pace of the hands, in seconds for an ordinary move.
static double begin(trial *t, uint64_t seed)
{
    trial_reset(t);
    t->random.state = seed + 1;
    t->noise_metres = 0.001F;
    t->sample_phase = (int)(seed % 3);
    trial_add_table(t);
    trial_add_guest(
        t, pose_make(random_normal_vec3(&t->random, 2),
                     quat_from_axis_angle(vec3_unit_y, random_between(&t->random, -3, 3))));
    return random_between(&t->random, 0.4F, 0.8F);
}

static cue pinching(int hand, vec3 point, float gap)
{
    bool is_other = hand == other_hand || hand == guests_other_hand;
    cue near = is_other ? cue_mirrored(cue_pinching(vec3_mul(point, vec3_make(-1, 1, 1)), gap))
                        : cue_pinching(point, gap);
    return hand >= guest_hand ? cue_opposite(near, point) : near;
}

static void pinch_at(trial *t, int hand, vec3 point, float open)
{
    t->cues[hand] = pinching(hand, vec3_add_scaled(point, vec3_unit_y, 0.1F), open);
    trial_glide(t, 0.4);
    t->cues[hand] = pinching(hand, point, open);
    trial_glide(t, 0.4);
    t->cues[hand].posture.pinch_gap = 0;
    trial_glide(t, 0.25);
    trial_wait(t, 0.15);
}

static void shift(trial *t, int hand, vec3 by)
{
    t->cues[hand].wrist.position = vec3_add(t->cues[hand].wrist.position, by);
}

static void move(trial *t, int hand, vec3 by, double seconds)
{
    shift(t, hand, by);
    trial_glide(t, seconds);
    trial_wait(t, 0.2);
}

static void let_go_and_withdraw(trial *t, int hand)
{
    t->cues[hand].posture.pinch_gap = open_metres;
    trial_glide(t, 0.2);
    move(t, hand, vec3_make(0, 0.15F, 0), 0.4);
}

static void assert_names(trial *t, palpa_event event, int hand)
{
    assert_true(event.has_hand);
    assert_int_equal(event.hand.value, trial_hand_id(t, hand).value);
    assert_int_equal(event.player.value, trial_hand(t, hand).player.value);
    assert_int_equal(event.side, trial_side(t, hand));
}

static void assert_passed_to_guest(trial *t)
{
    assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 2);
    assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 1);
    assert_names(t, trial_last(t, PALPA_EVENT_GRAB), guest_hand);
    assert_names(t, trial_last(t, PALPA_EVENT_RELEASE), main_hand);
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_OPENED);
}

// Open at the top, with its foot at the origin.
static palpa_shape *make_mug(float radius, float height)
{
    enum {
        wall_count = 8
    };
    palpa_shape_part parts[wall_count + 1] = {
        {.shape = make_round(PALPA_SHAPE_CYLINDER, radius, 0.006F),
         .pose = pose_make(vec3_make(0, 0.003F, 0), quat_identity)}};
    for (int i = 0; i < wall_count; i++) {
        quat turn =
            quat_from_axis_angle(vec3_unit_y, 2 * half_turn_radians * (float)i / wall_count);
        parts[i + 1] = (palpa_shape_part){
            .shape = make_box(0.83F * radius, height, 0.006F),
            .pose = pose_make(quat_rotate(turn, vec3_make(0, height / 2, radius)), turn)};
    }
    return make_compound(parts, COUNT_OF(parts));
}

SCENARIO(a_mug_is_passed)
{
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        double pace = begin(t, seed);
        float radius = random_between(&t->random, 0.04F, 0.05F);
        float height = random_between(&t->random, 0.08F, 0.11F);
        palpa_body_id mug = trial_add(t, make_mug(radius, height), pose_identity,
                                      random_between(&t->random, 0.2F, 0.6F));
        pinch_at(t, main_hand, vec3_make(0, height - 0.01F, radius), 0.04F);
        move(t, main_hand, vec3_make(0, 0.2F, -0.2F), pace);
        vec3 offered = trial_position(t, mug);
        trial_watch(t, mug);
        pinch_at(t, guest_hand, vec3_add(offered, vec3_make(0, height - 0.01F, -radius)), 0.04F);
        let_go_and_withdraw(t, main_hand);
        assert_at_most(1000 * vec3_distance(trial_position(t, mug), offered), 15);
        move(t, guest_hand, vec3_make(0, 0, -0.3F), pace);
        assert_passed_to_guest(t);
        assert_true(trial_holds(t, guest_hand, mug));
        assert_near(trial_position(t, mug).z, offered.z - 0.3F, 0.015);
        assert_at_least(t->lowest, 0.18);
    }
}

SCENARIO(a_rope_is_passed)
{
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        double pace = begin(t, seed);
        float half = random_between(&t->random, 0.6F, 1.2F);
        palpa_rope_id rope = trial_add_rope(
            t, rope_between(vec3_make(-half, 0.012F, 0), vec3_make(half, 0.012F, 0)));
        pinch_at(t, main_hand, vec3_make(0, 0.015F, 0), open_metres);
        move(t, main_hand, vec3_make(0, 0.15F, 0), pace);
        trial_wait(t, 0.6);
        int count = (int)trial_rope(t, rope).point_count;
        int taken = count / 2 - (int)(0.3F / half * (float)count / 2);
        pinch_at(t, guest_hand,
                 vec3_add_scaled(trial_rope_point(t, rope, taken), vec3_unit_y, 0.008F),
                 open_metres);
        let_go_and_withdraw(t, main_hand);
        move(t, guest_hand, vec3_make(0, 0.4F, -0.3F), 2 * pace);
        assert_passed_to_guest(t);
        assert_int_equal(trial_hand(t, guest_hand).held_rope.value, rope.value);
        assert_at_most(
            1000 * trial_rope_gap(t, rope, trial_joint(t, guest_hand, PALPA_JOINT_INDEX_TIP)), 30);
        assert_at_least(trial_rope_point(t, rope, taken).y, 0.35);
    }
}

SCENARIO(a_lump_is_passed_whole)
{
    for (uint64_t seed = 0; seed < (test_is_full() ? seed_count : 2); seed++) {
        double pace = begin(t, seed);
        float half = random_between(&t->random, 0.055F, 0.065F);
        trial_add_lump(t, make_box(2 * half, 0.03F, 0.03F), vec3_make(0, 0.015F, 0),
                       seed % 2 ? PALPA_FIRM_CLAY : PALPA_SOFT_CLAY, 20);
        float mass = trial_piece(t, 0).mass;
        pinch_at(t, main_hand, vec3_make(half - 0.015F, 0.02F, 0), open_metres);
        move(t, main_hand, vec3_make(0, 0.2F, -0.1F), pace);
        vec3 offered = trial_piece(t, 0).centre_of_mass;
        pinch_at(t, guest_hand, vec3_add(offered, vec3_make(0.015F - half, 0.005F, 0)),
                 open_metres);
        let_go_and_withdraw(t, main_hand);
        move(t, guest_hand, vec3_make(0, 0, -0.3F), pace);
        assert_passed_to_guest(t);
        assert_int_equal(palpa_material_piece_count(palpa_world_material(t->world)), 1);
        assert_int_equal(trial_hand(t, guest_hand).held_piece.value, trial_piece(t, 0).id.value);
        assert_near(trial_piece(t, 0).mass / mass, 1, 0.01);
        assert_at_most(1000 * vec3_distance(trial_piece(t, 0).centre_of_mass,
                                            vec3_add(offered, vec3_make(0, 0, -0.3F))),
                       30);
    }
}

SCENARIO(two_pull_a_drawer_that_is_too_stiff_for_one)
{
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        double pace = begin(t, seed);
        palpa_body_id bar =
            trial_add_box(t, vec3_make(0.5F, 0.02F, 0.02F), vec3_make(0, 0.2F, 0), 2);
        palpa_mechanism_desc desc = mechanism_on(bar, PALPA_SLIDER);
        desc.axis = vec3_unit_z;
        desc.friction = random_between(&t->random, 170, 240);
        palpa_mechanism_id drawer = trial_add_mechanism(t, desc);
        const vec3 pull = {0, 0, random_between(&t->random, 0.08F, 0.16F)};
        pinch_at(t, main_hand, vec3_make(0.15F, 0.2F, 0), open_metres);
        assert_int_equal(trial_last(t, PALPA_EVENT_GRAB).mechanism.value, drawer.value);
        move(t, main_hand, pull, pace);
        assert_near(1000 * trial_value(t, drawer), 0, 0.1);
        move(t, main_hand, vec3_negate(pull), pace);
        pinch_at(t, guest_hand, vec3_make(-0.15F, 0.2F, 0), open_metres);
        shift(t, main_hand, pull);
        move(t, guest_hand, pull, pace);
        trial_wait(t, 0.2);
        assert_near(1000 * trial_value(t, drawer), 1000 * pull.z, 6);
        shift(t, main_hand, vec3_scale(pull, -1.2F));
        move(t, guest_hand, vec3_scale(pull, -1.2F), pace);
        assert_near(1000 * trial_value(t, drawer), 0, engine_is_soft ? 1 : 0.1);
        assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 0);
    }
}

SCENARIO(a_button_says_whose_finger_pressed_it)
{
    trial_add_guest(t, pose_make(vec3_make(3, 0, 1), quat_identity));
    trial_add_button(t);
    const int order[] = {guest_hand, main_hand, guest_hand};
    for (int i = 0; i < (int)COUNT_OF(order); i++) {
        t->cues[order[i]] = cue_poking(vec3_make(0, 0.25F, 0), -1);
        trial_glide(t, 0.4);
        move(t, order[i], vec3_make(0, -0.25F, 0), 0.6);
        assert_int_equal(trial_count(t, PALPA_EVENT_PRESS), i + 1);
        assert_names(t, trial_last(t, PALPA_EVENT_PRESS), order[i]);
        move(t, order[i], vec3_make(0, 0.25F, 0), 0.4);
        move(t, order[i], vec3_make(order[i] == main_hand ? 0.4F : -0.4F, 0, 0), 0.4);
    }
}

// It lies on the table along Z, and each player has its two corners at one end.
static palpa_body_id take_plank(trial *t, float half_length, float kilograms)
{
    palpa_body_id plank = trial_add_box(t, vec3_make(0.3F, 0.03F, 2 * half_length),
                                        vec3_make(0, 0.015F, 0), kilograms);
    for (int hand = 0; hand < trial_hand_count; hand++) {
        float x = hand == main_hand || hand == guests_other_hand ? 0.12F : -0.12F;
        t->cues[hand] =
            pinching(hand, vec3_make(x, 0.03F, hand < guest_hand ? half_length : -half_length), 0);
        assert_ok(palpa_hand_grab(t->world, trial_hand_id(t, hand), plank));
    }
    trial_wait(t, 0.5);
    return plank;
}

static void move_all(trial *t, vec3 by, double seconds)
{
    for (int hand = 1; hand < trial_hand_count; hand++)
        shift(t, hand, by);
    move(t, main_hand, by, seconds);
}

SCENARIO(four_hands_carry_a_plank_that_two_cannot)
{
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        double pace = begin(t, seed);
        float half_length = random_between(&t->random, 0.6F, 1.1F);
        palpa_body_id plank = take_plank(t, half_length, random_between(&t->random, 34, 44));
        move_all(t, vec3_make(0, 0.3F, 0), 2 * pace);
        move_all(t, vec3_make(0.3F, 0, 0.1F), 2 * pace);
        trial_wait(t, 0.3);
        assert_at_most(
            1000 * vec3_distance(trial_position(t, plank), vec3_make(0.3F, 0.315F, 0.1F)), 12);

        shift(t, guests_other_hand, vec3_make(0, 0.2F, 0));
        move(t, guest_hand, vec3_make(0, 0.2F, 0), 2 * pace);
        trial_wait(t, 0.3);
        vec3 along = quat_rotate(trial_body(t, plank).motion.pose.rotation, vec3_unit_z);
        assert_near(degrees_from_radians(asinf(-along.y)),
                    degrees_from_radians(atanf(0.1F / half_length)), 1.5);
        assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 0);

        t->cues[guest_hand].tracking = t->cues[guests_other_hand].tracking = cue_silent;
        assert_ok(palpa_world_remove_player(t->world, t->guest));
        trial_wait(t, 1.5);
        assert_at_most(trial_position(t, plank).y, 0.25);
    }
}

SCENARIO(a_player_who_teleports_leaves_what_another_holds)
{
    begin(t, 0);
    palpa_body_id plank = take_plank(t, 0.5F, 3);
    move_all(t, vec3_make(0, 0.3F, 0), 0.6);
    vec3 before = trial_position(t, plank);
    palpa_pose away = t->guest_origin;
    away.position.y += 5;
    assert_ok(palpa_player_teleport(t->world, t->guest, trial_mirror(t, away), 1));
    trial_wait(t, 0.6);
    assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 2);
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).player.value, t->guest.value);
    assert_true(trial_holds(t, main_hand, plank) && trial_holds(t, other_hand, plank));
    assert_at_most(1000 * vec3_distance(trial_position(t, plank), before), 30);
    assert_at_least(trial_joint(t, guest_hand, PALPA_JOINT_PALM).y, 5);
}

SCENARIO(the_last_to_take_a_body_loses_a_tug_of_war)
{
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        double pace = begin(t, seed);
        palpa_body_id rod =
            trial_add_box(t, vec3_make(0.4F, 0.02F, 0.02F), vec3_make(0, 0.01F, 0), 0.3F);
        int first = seed % 2 ? main_hand : guest_hand;
        int last = seed % 2 ? guest_hand : main_hand;
        pinch_at(t, first, vec3_make(0.15F, 0.015F, 0), open_metres);
        pinch_at(t, last, vec3_make(-0.15F, 0.015F, 0), open_metres);
        move(t, last, vec3_make(-1, 0.1F, 0), 3 * pace);
        assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 1);
        assert_names(t, trial_last(t, PALPA_EVENT_RELEASE), last);
        assert_true(trial_holds(t, first, rod));
    }
}

SCENARIO(a_player_who_leaves_drops_things_and_leaves_stale_ids)
{
    begin(t, 0);
    palpa_body_id cube = trial_add_cube(t, vec3_make(0, 0.02F, 0));
    pinch_at(t, guest_hand, vec3_make(0, 0.02F, 0), open_metres);
    move(t, guest_hand, vec3_make(0, 0.3F, 0), 0.5);
    palpa_hand_id hand = trial_hand_id(t, guest_hand);
    palpa_player_id gone = t->guest;
    t->cues[guest_hand].tracking = cue_silent;
    assert_ok(palpa_world_remove_player(t->world, gone));
    trial_wait(t, 0.8);
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).hand.value, hand.value);
    assert_near(trial_position(t, cube).y, 0.02, 0.01);

    trial_add_guest(t, pose_identity);
    assert_int_equal(palpa_world_player_count(t->world), 2);
    assert_int_equal(palpa_world_player_at(t->world, 1).value, t->guest.value);
    assert_int_equal(palpa_world_player_at(t->world, 2).value, 0);
    assert_int_equal(palpa_hand_release(t->world, hand), PALPA_ERROR_STALE_ID);
    assert_int_equal(palpa_world_remove_player(t->world, gone), PALPA_ERROR_STALE_ID);
    assert_int_equal(palpa_world_remove_player(t->world, palpa_world_player_at(t->world, 0)),
                     PALPA_ERROR_STATE);
}

static void add_terrain(trial *t)
{
    enum {
        side = 41
    };
    static vec3 vertices[side * side];
    static palpa_triangle triangles[2 * (side - 1) * (side - 1)];
    uint32_t count = 0;
    for (uint32_t i = 0; i < side * side; i++) {
        uint32_t row = i / side;
        vertices[i] = vec3_make((float)(i % side) - 20, 0, (float)row - 20);
        if (i % side == side - 1 || row == side - 1)
            continue;
        triangles[count++] = (palpa_triangle){{i, i + side, i + 1}};
        triangles[count++] = (palpa_triangle){{i + 1, i + side, i + side + 1}};
    }
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_MESH;
    desc.points = vertices;
    desc.point_count = COUNT_OF(vertices);
    desc.triangles = triangles;
    desc.triangle_count = count;
    palpa_shape *shape;
    assert_ok(palpa_shape_create(&desc, &shape, NULL));
    trial_add(t, shape, pose_identity, 0);
}

SCENARIO(players_far_apart_on_one_terrain_both_stop_at_it)
{
    add_terrain(t);
    trial_add_guest(t, pose_make(vec3_make(12, 0, -9), quat_identity));
    t->cues[main_hand] = cue_poking(vec3_make(-8.3F, 0.1F, 4.4F), -1);
    t->cues[guest_hand] = cue_poking(vec3_make(12.3F, 0.1F, -9.4F), -1);
    trial_wait(t, 0.3);
    shift(t, main_hand, vec3_make(0, -0.15F, 0));
    move(t, guest_hand, vec3_make(0, -0.15F, 0), 0.6);
    assert_within(1000 * trial_joint(t, main_hand, PALPA_JOINT_INDEX_TIP).y, 3, 15);
    assert_within(1000 * trial_joint(t, guest_hand, PALPA_JOINT_INDEX_TIP).y, 3, 15);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_mug_is_passed),
        EITHER_HAND(a_rope_is_passed),
        EITHER_HAND(a_lump_is_passed_whole),
        EITHER_HAND(two_pull_a_drawer_that_is_too_stiff_for_one),
        EITHER_HAND(a_button_says_whose_finger_pressed_it),
        EITHER_HAND(four_hands_carry_a_plank_that_two_cannot),
        EITHER_HAND(a_player_who_teleports_leaves_what_another_holds),
        EITHER_HAND(the_last_to_take_a_body_loses_a_tug_of_war),
        EITHER_HAND(a_player_who_leaves_drops_things_and_leaves_stale_ids),
        EITHER_HAND(players_far_apart_on_one_terrain_both_stop_at_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
