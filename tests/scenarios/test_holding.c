// Taking things, keeping hold of them, and letting go.
#include "scenarios/harness/wide_box.h"

static const vec3 cube_on_table = {0, 0.02F, 0};

static void assert_one_grab_and_release(const trial *t, palpa_release_reason reason)
{
    assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 1);
    assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 1);
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, reason);
}

static void move_by(trial *t, int hand, float x, float y, float z)
{
    t->cues[hand].wrist.position = vec3_add(t->cues[hand].wrist.position, vec3_make(x, y, z));
}

// Two flat hands, thumbs up, facing each other across x = 0.
static void face_palms(trial *t, float height, float apart)
{
    t->cues[main_hand] = cue_open(vec3_make(apart / 2, height, 0),
                                  quat_from_axis_angle(vec3_unit_z, -half_turn_radians / 2), 0);
    t->cues[other_hand] = cue_mirrored(t->cues[main_hand]);
}

static void forbid(trial *t, palpa_body_id body)
{
    palpa_body_options options = trial_options(t, body);
    options.grabbable_by = 0;
    trial_set_options(t, body, options);
}

SCENARIO(fingertips_that_close_through_a_cube_leave_it_calm)
{
    for (int is_grabbable = 0; is_grabbable < 2; is_grabbable++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_body_id cube = trial_add_cube(t, cube_on_table);
        if (!is_grabbable)
            forbid(t, cube);
        trial_watch(t, cube);
        trial_pinch_at(t, cube_on_table);
        trial_wait(t, 3);
        assert_int_equal(trial_holds(t, main_hand, cube), is_grabbable);
        assert_at_most(t->fastest, 0.05);
        t->cues[main_hand].posture.pinch_gap = 0.07F;
        trial_glide(t, 0.1);
        trial_wait(t, 0.5);
        assert_false(trial_holds(t, main_hand, cube));
        assert_at_most(t->fastest, 0.1);
    }
}

SCENARIO(palms_that_close_through_a_cube_leave_it_calm)
{
    trial_add_box(t, vec3_make(0.02F, 0.2F, 0.03F), vec3_make(0, -0.1F, -0.015F), 0);
    palpa_body_id cube = trial_add_cube(t, vec3_make(0, 0.02F, -0.015F));
    face_palms(t, 0.025F, 0.2F);
    trial_wait(t, 0.2);
    trial_watch(t, cube);
    face_palms(t, 0.025F, 0);
    trial_glide(t, 0.7);
    trial_wait(t, 3);
    assert_true(trial_holds(t, main_hand, cube) && trial_holds(t, other_hand, cube));
    assert_at_most(t->fastest, 0.05);
    face_palms(t, 0.025F, 0.3F);
    trial_glide(t, 0.3);
    trial_wait(t, 0.5);
    assert_int_equal(trial_body(t, cube).held_by, 0);
    assert_at_most(t->fastest, 0.1);
}

SCENARIO(a_plank_held_by_its_end_neither_shakes_nor_launches)
{
    const float masses[] = {0.1F, 2, 20};
    for (int i = 0; i < 3; i++) {
        trial_reset(t);
        t->noise_metres = 0.001F;
        trial_add_box(t, vec3_make(5, 0.1F, 5), vec3_make(0, -0.85F, 0), 0);
        palpa_body_id plank =
            trial_add_box(t, vec3_make(1.5F, 0.08F, 0.02F), vec3_make(-0.7F, 0, 0), masses[i]);
        trial_watch(t, plank);
        t->cues[main_hand] = cue_pinching(vec3_zero, 0);
        assert_ok(palpa_world_grab(t->world, t->side, plank));
        trial_wait(t, 0.5);
        // The shake is the root mean square step: of the plank's centre, and of that point if it
        // were fixed to the target hand; then of the two wrists.
        double squares[4] = {0};
        vec3 before[4];
        vec3 centre = pose_unapply(t->cues[main_hand].wrist, vec3_make(-0.7F, 0, 0));
        for (int step = 0; step < 900; step++) {
            trial_step(t);
            palpa_hand_state hand = trial_hand(t, main_hand);
            palpa_pose target = hand.shown_target.joints[PALPA_JOINT_WRIST];
            vec3 now[4] = {trial_position(t, plank), pose_apply(target, centre),
                           hand.pose.joints[PALPA_JOINT_WRIST].position, target.position};
            for (int j = 0; j < 4; j++) {
                squares[j] += step ? vec3_length_squared(vec3_sub(now[j], before[j])) : 0;
                before[j] = now[j];
            }
        }
        if (masses[i] < 10) {
            assert_true(trial_holds(t, main_hand, plank));
            assert_at_most(sqrt(squares[0] / squares[1]), 1.5);
            assert_at_most(sqrt(squares[2] / squares[3]), 1.5);
            assert_at_least(t->lowest, -0.05);
        } else {
            assert_at_most(trial_position(t, plank).y, -0.3);
            assert_at_most(t->fastest, sqrtf(2 * 9.81F * 0.8F));
        }
    }
}

SCENARIO(a_brief_loss_of_tracking_keeps_the_hold)
{
    const double gaps[] = {0.033, 0.1, 0.3, 2};
    for (int i = 0; i < 8; i++) {
        trial_reset(t);
        palpa_body_id cube = trial_add_cube(t, vec3_zero);
        trial_start_holding(t, cube, vec3_zero);
        double gap = gaps[i / 2];
        for (double start = t->time + 0.5; t->time < start + gap + 1;) {
            bool is_in_gap = t->time >= start && t->time < start + gap;
            t->cues[main_hand].tracking = !is_in_gap ? cue_tracked : i % 2 ? cue_zeros : cue_silent;
            move_by(t, main_hand, 0.5F * (float)trial_step_seconds, 0, 0);
            trial_step(t);
        }
        assert_at_most(trial_hand(t, main_hand).separation, 0.005);
        if (gap < 1) {
            assert_true(trial_holds(t, main_hand, cube));
            assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 0);
        } else {
            vec3 velocity = trial_body(t, cube).motion.velocity;
            assert_one_grab_and_release(t, PALPA_RELEASE_LOST);
            assert_at_most(hypotf(velocity.x, velocity.z), 0.01);
        }
    }
}

static palpa_body_id hold_a_bar_in_both_hands(trial *t, bool has_handle)
{
    palpa_body_id bar = trial_add_box(t, vec3_make(0.6F, 0.02F, 0.02F), vec3_zero, 0.5F);
    palpa_body_options options = trial_options(t, bar);
    options.handle_start = vec3_make(has_handle ? -0.3F : 0, 0, 0);
    options.handle_end = vec3_negate(options.handle_start);
    trial_set_options(t, bar, options);
    t->cues[other_hand] = cue_mirrored(cue_pinching(vec3_make(0.25F, 0, 0), 0.06F));
    trial_start_holding(t, bar, vec3_make(0.25F, 0, 0));
    t->cues[other_hand].posture.pinch_gap = 0;
    trial_glide(t, 0.3);
    trial_wait(t, 0.2);
    assert_int_equal(trial_body(t, bar).held_by, PALPA_BOTH_HANDS);
    return bar;
}

SCENARIO(two_hands_wider_than_their_grips_make_no_slingshot)
{
    for (int steps_apart = 0; steps_apart <= 9; steps_apart += 3) {
        trial_reset(t);
        palpa_body_id bar = hold_a_bar_in_both_hands(t, false);
        // With no weight, any motion after the release is the hands' doing.
        t->port->set_gravity_scale(t->port->user, trial_body(t, bar).handle, 0);
        move_by(t, main_hand, 0.025F, 0, 0);
        move_by(t, other_hand, -0.025F, 0, 0);
        trial_glide(t, 0.3);
        trial_watch(t, bar);
        trial_wait(t, 1);
        t->cues[main_hand].posture.pinch_gap = 0.08F;
        trial_wait(t, steps_apart * trial_step_seconds);
        t->cues[other_hand].posture.pinch_gap = 0.08F;
        trial_wait(t, 0.5);
        assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 2);
        assert_at_most(t->longest_step, 0.005);
        assert_at_most(trial_speed(t, bar), 0.1);
    }
}

SCENARIO(two_hands_steer_a_bar_and_pass_it_on)
{
    palpa_body_id bar = hold_a_bar_in_both_hands(t, false);
    move_by(t, main_hand, -0.05F, 0.3F, 0);
    move_by(t, other_hand, 0.05F, 0, 0);
    trial_glide(t, 0.8);
    trial_wait(t, 0.3);
    vec3 along = quat_rotate(trial_body(t, bar).motion.pose.rotation, vec3_unit_x);
    assert_at_most(vec3_distance(along, vec3_make(0.8F, 0.6F, 0)), 0.02);
    assert_at_most(vec3_distance(trial_position(t, bar), vec3_make(0, 0.15F, 0)), 0.005);

    t->cues[main_hand].posture.pinch_gap = 0.08F;
    trial_glide(t, 0.2);
    move_by(t, main_hand, 0.3F, 0.2F, 0.3F);
    trial_glide(t, 1);
    assert_true(trial_holds(t, other_hand, bar));
    assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 1);
    assert_at_most(trial_hand(t, other_hand).separation, 0.002);
}

SCENARIO(a_second_hand_slides_along_a_handle_to_its_end)
{
    palpa_body_id bar = hold_a_bar_in_both_hands(t, true);
    vec3 start = trial_position(t, bar);
    move_by(t, other_hand, 0.3F, 0, 0);
    trial_glide(t, 0.8);
    trial_wait(t, 0.3);
    assert_at_most(vec3_distance(trial_position(t, bar), start), 0.005);
    assert_at_most(trial_hand(t, other_hand).separation, 0.005);
    move_by(t, other_hand, -0.45F, 0, 0);
    trial_glide(t, 1);
    trial_wait(t, 0.3);
    vec3 grip = vec3_lerp(trial_joint(t, other_hand, PALPA_JOINT_THUMB_TIP),
                          trial_joint(t, other_hand, PALPA_JOINT_INDEX_TIP), 0.5F);
    assert_near(pose_unapply(trial_body(t, bar).motion.pose, grip).x, -0.3, 0.01);
    assert_int_equal(trial_body(t, bar).held_by, PALPA_BOTH_HANDS);
}

SCENARIO(one_hand_slides_along_a_fixed_rail)
{
    palpa_body_id rail = trial_add_box(t, vec3_make(2, 0.02F, 0.02F), vec3_zero, 0);
    palpa_body_options options = trial_options(t, rail);
    options.grabbable_by = PALPA_BOTH_HANDS;
    options.handle_start = vec3_make(-1, 0, 0);
    options.handle_end = vec3_make(1, 0, 0);
    trial_set_options(t, rail, options);
    trial_pinch_at(t, vec3_zero);
    vec3 start = trial_joint(t, main_hand, PALPA_JOINT_PALM);
    move_by(t, main_hand, 0.6F, 0.05F, 0);
    trial_glide(t, 1.5);
    trial_wait(t, 0.2);
    assert_true(trial_holds(t, main_hand, rail));
    vec3 travel = vec3_sub(trial_joint(t, main_hand, PALPA_JOINT_PALM), start);
    assert_within(travel.x, 0.55, 0.6);
    assert_near(travel.y, 0, 0.002);
}

SCENARIO(a_held_body_stays_where_it_was_taken_and_still_collides)
{
    trial_add_table(t);
    trial_add_box(t, vec3_make(0.02F, 0.05F, 0.03F), vec3_make(-0.2F, 0.025F, 0), 0);
    palpa_body_id cube = trial_add_cube(t, cube_on_table);
    trial_pinch_at(t, vec3_make(0.008F, 0.03F, 0));
    move_by(t, main_hand, 0, 0.1F, 0);
    trial_glide(t, 0.5);
    trial_wait(t, 0.2);
    assert_at_most(vec3_distance(trial_position(t, cube), vec3_make(0, 0.12F, 0)), 0.002);

    move_by(t, main_hand, -0.2F, 0, 0);
    trial_glide(t, 0.5);
    trial_watch(t, cube);
    move_by(t, main_hand, 0, -0.15F, 0);
    trial_glide(t, 0.5);
    trial_wait(t, 0.5);
    assert_true(trial_holds(t, main_hand, cube));
    assert_at_least(t->lowest, 0.07 - 0.003);
    trial_watch(t, cube);
    trial_wait(t, 0.5);
    assert_at_most(t->longest_step, 0.0002);

    move_by(t, main_hand, 0, -0.3F, 0);
    trial_glide(t, 0.5);
    trial_wait(t, 0.5);
    assert_one_grab_and_release(t, PALPA_RELEASE_STRAINED);
}

SCENARIO(a_fist_takes_a_staff)
{
    palpa_pose across = {{0, -0.033F, -0.025F},
                         quat_from_axis_angle(vec3_unit_z, half_turn_radians / 2)};
    for (int end = -1; end <= 1; end += 2)
        trial_add_box(t, vec3_make(0.02F, 0.1F, 0.1F),
                      vec3_make(0.2F * (float)end, -0.098F, -0.025F), 0);
    palpa_body_id staff =
        trial_add(t, make_round(PALPA_SHAPE_CYLINDER, 0.015F, 0.5F), across, 0.4F);
    trial_watch(t, staff);
    t->cues[main_hand] = cue_open(vec3_make(0, 0.08F, 0), quat_identity, 0);
    trial_wait(t, 0.2);
    t->cues[main_hand] = cue_open(vec3_zero, quat_identity, 0);
    trial_glide(t, 0.5);
    t->cues[main_hand] = cue_open(vec3_zero, quat_identity, 1);
    trial_glide(t, 0.3);
    move_by(t, main_hand, 0, 0.2F, 0);
    trial_glide(t, 0.5);
    assert_int_equal(trial_hand(t, main_hand).hold, PALPA_HOLD_FIST);
    assert_near(trial_position(t, staff).y, 0.167, 0.015);

    // The trigger finger is free to work.
    assert_near(trial_hand(t, main_hand).trigger, 1, 0.01);
    t->cues[main_hand].posture.curl[PALPA_INDEX] = 0.1F;
    trial_glide(t, 0.2);
    trial_wait(t, 0.1);
    assert_near(trial_hand(t, main_hand).trigger, 0, 0.01);
    assert_true(trial_holds(t, main_hand, staff));

    t->cues[main_hand] = cue_open(vec3_make(0, 0.2F, 0), quat_identity, 0.1F);
    trial_glide(t, 0.2);
    trial_wait(t, 0.5);
    assert_one_grab_and_release(t, PALPA_RELEASE_OPENED);
    assert_at_most(trial_position(t, staff).y, 0);
}

SCENARIO(a_book_too_thick_for_a_pinch_is_held_by_opposing_contact)
{
    trial_add_table(t);
    palpa_body_id book =
        trial_add_box(t, vec3_make(0.15F, 0.2F, 0.055F), vec3_make(0, 0.1F, 0), 0.6F);
    t->cues[main_hand] = cue_pinching(vec3_make(0, 0.3F, 0), 0.085F);
    for (int finger = PALPA_MIDDLE; finger < PALPA_FINGER_COUNT; finger++)
        t->cues[main_hand].posture.curl[finger] = 0;
    trial_wait(t, 0.1);
    move_by(t, main_hand, 0, -0.112F, 0);
    trial_glide(t, 0.5);
    t->cues[main_hand].posture.pinch_gap = 0.045F;
    trial_glide(t, 0.4);
    t->noise_metres = 0.001F;
    move_by(t, main_hand, 0, 0.2F, 0);
    trial_glide(t, 0.7);
    trial_wait(t, 2);
    palpa_tracked_hand tracked;
    assert_ok(palpa_tracker_get_tracked(palpa_world_hand_tracker(t->world, t->side), &tracked,
                                        sizeof tracked, NULL));
    assert_false(tracked.pinch.active || tracked.grab.active);
    assert_near(trial_position(t, book).y, 0.3, 0.01);
    t->cues[main_hand].posture.pinch_gap = 0.085F;
    trial_glide(t, 0.2);
    assert_one_grab_and_release(t, PALPA_RELEASE_OPENED);
}

SCENARIO(a_box_that_is_set_down_is_let_go_by_relaxing_the_fingers)
{
    int stuck = 0;
    for (uint64_t seed = 0; seed < 10; seed++) {
        palpa_body_id box = trial_lift_wide_box(t, seed + 10 * t->side);
        move_by(t, main_hand, 0, -0.05F, 0);
        trial_glide(t, 0.3);
        t->cues[main_hand].posture.pinch_gap += 0.018F;
        trial_glide(t, 0.3);
        move_by(t, main_hand, 0, 0.1F, 0);
        trial_glide(t, 0.4);
        stuck += trial_position(t, box).y > 0.041F || trial_count(t, PALPA_EVENT_GRAB) > 1;
    }
    assert_at_most(stuck, 0);
}

SCENARIO(two_palms_lift_a_box)
{
    trial_add_table(t);
    t->noise_metres = 0.001F;
    palpa_body_id box =
        trial_add_box(t, vec3_make(0.25F, 0.25F, 0.25F), vec3_make(0, 0.125F, 0), 4);
    face_palms(t, 0.13F, 0.45F);
    trial_wait(t, 0.2);
    face_palms(t, 0.13F, 0.25F);
    trial_glide(t, 0.6);
    face_palms(t, 0.43F, 0.25F);
    trial_glide(t, 1);
    trial_wait(t, 1);
    assert_int_equal(trial_hand(t, main_hand).hold, PALPA_HOLD_PALMS);
    assert_near(trial_position(t, box).y, 0.425, 0.01);
    face_palms(t, 0.43F, 0.45F);
    trial_glide(t, 0.3);
    trial_wait(t, 1);
    assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 2);
    assert_near(trial_position(t, box).y, 0.125, 0.001);
    assert_at_most(trial_last(t, PALPA_EVENT_RELEASE).speed, 0.1);
}

SCENARIO(heavy_things_lag_and_the_heaviest_stay_down)
{
    const float masses[] = {0.05F, 10, 30};
    float lag[3] = {0};
    for (int i = 0; i < 3; i++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_body_id block =
            trial_add_box(t, vec3_make(0.2F, 0.04F, 0.04F), cube_on_table, masses[i]);
        trial_pinch_at(t, vec3_make(0, 0.03F, 0));
        assert_true(trial_holds(t, main_hand, block));
        move_by(t, main_hand, 0, 0.25F, 0);
        trial_glide(t, 0.3);
        lag[i] = 0.27F - trial_position(t, block).y;
    }
    assert_near(lag[0], 0, 0.02);
    assert_within(lag[1], 0.05, 0.2);
    assert_near(lag[2], 0.25, 0.005);
}

SCENARIO(a_noisy_hand_stacks_eight_cubes)
{
    for (uint64_t seed = 1; seed <= 5; seed++) {
        trial_reset(t);
        t->random.state = seed;
        t->noise_metres = 0.001F;
        trial_add_table(t);
        palpa_body_id cubes[8];
        for (int i = 0; i < 8; i++)
            cubes[i] = trial_add_cube(t, vec3_make(0.25F + 0.12F * (float)i, 0.02F, 0));
        for (int i = 0; i < 8; i++) {
            float height = 0.04F * (float)i;
            trial_pinch_at(t, vec3_add(trial_position(t, cubes[i]), vec3_make(0, 0.006F, 0)));
            move_by(t, main_hand, 0, height + 0.08F, 0);
            trial_glide(t, 0.5);
            move_by(t, main_hand, -0.25F - 0.12F * (float)i, 0, 0);
            trial_glide(t, 0.8);
            move_by(t, main_hand, 0, -0.08F, 0);
            trial_glide(t, 0.7);
            t->cues[main_hand].posture.pinch_gap = 0.07F;
            trial_glide(t, 0.25);
            move_by(t, main_hand, 0, 0.1F, 0);
            trial_glide(t, 0.4);
            move_by(t, main_hand, 0.25F, 0, 0);
            trial_glide(t, 0.4);
        }
        trial_wait(t, 5);
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 8);
        for (int i = 0; i < 8; i++)
            assert_near(trial_position(t, cubes[i]).y, 0.02 + 0.04 * i, 0.002);
        assert_at_most(trial_speed(t, cubes[7]), 0.005);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(fingertips_that_close_through_a_cube_leave_it_calm),
        EITHER_HAND(palms_that_close_through_a_cube_leave_it_calm),
        EITHER_HAND(a_plank_held_by_its_end_neither_shakes_nor_launches),
        EITHER_HAND(a_brief_loss_of_tracking_keeps_the_hold),
        EITHER_HAND(two_hands_wider_than_their_grips_make_no_slingshot),
        EITHER_HAND(two_hands_steer_a_bar_and_pass_it_on),
        EITHER_HAND(a_second_hand_slides_along_a_handle_to_its_end),
        EITHER_HAND(one_hand_slides_along_a_fixed_rail),
        EITHER_HAND(a_held_body_stays_where_it_was_taken_and_still_collides),
        EITHER_HAND(a_fist_takes_a_staff),
        EITHER_HAND(a_book_too_thick_for_a_pinch_is_held_by_opposing_contact),
        EITHER_HAND(a_box_that_is_set_down_is_let_go_by_relaxing_the_fingers),
        EITHER_HAND(two_palms_lift_a_box),
        EITHER_HAND(heavy_things_lag_and_the_heaviest_stay_down),
        EITHER_HAND(a_noisy_hand_stacks_eight_cubes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
