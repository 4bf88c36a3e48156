// The solid hand against things that it does not hold.
#include "scenarios/harness/engine.h"
#include "scenarios/harness/mechanisms.h"

static const quat palm_up = {0, 0, 1, 0};

// How deep any joint's skin is in a box that stands square to the axes.
static float depth_in_box(const palpa_hand_pose *pose, vec3 centre, vec3 half_size)
{
    float deepest = -INFINITY;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        vec3 beyond = vec3_sub(vec3_abs(vec3_sub(pose->joints[joint].position, centre)), half_size);
        float distance = vec3_length(vec3_max(beyond, vec3_zero)) +
                         fminf(fmaxf(beyond.x, fmaxf(beyond.y, beyond.z)), 0);
        deepest = fmaxf(deepest, pose->radii[joint] - distance);
    }
    return deepest;
}

typedef struct pressing {
    float deepest; // in the table, counting all below it, or in the watched cube
    float shake;   // the farthest that any joint steps back the way that it came
    vec3 steps[PALPA_JOINT_COUNT];
    palpa_hand_pose before;
} pressing;

static void measure_pressing(trial *t)
{
    pressing *seen = t->user;
    palpa_hand_pose pose = trial_hand(t, main_hand).pose;
    seen->deepest =
        fmaxf(seen->deepest, depth_in_box(&pose, vec3_make(0, -5, 0), vec3_make(5, 5, 5)));
    palpa_hand_pose by_cube = pose;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        by_cube.joints[joint] =
            pose_relative(trial_body(t, t->watched).motion.pose, pose.joints[joint]);
        vec3 step = vec3_sub(pose.joints[joint].position, seen->before.joints[joint].position);
        if (vec3_dot(step, seen->steps[joint]) < 0)
            seen->shake =
                fmaxf(seen->shake, fminf(vec3_length(step), vec3_length(seen->steps[joint])));
        seen->steps[joint] = step;
    }
    seen->deepest =
        fmaxf(seen->deepest, depth_in_box(&by_cube, vec3_zero, vec3_make(0.02F, 0.02F, 0.02F)));
    seen->before = pose;
}

static void press_through_the_table(trial *t, float speed, float cube_z, float curl)
{
    trial_reset(t);
    trial_add_table(t);
    trial_watch(t, trial_add_cube(t, vec3_make(0, 0.02F, cube_z)));
    t->cues[main_hand] = cue_open(vec3_make(0, 0.45F, 0), quat_identity, curl);
    trial_wait(t, 0.2);
    pressing seen = {0};
    t->user = &seen;
    t->after_step = measure_pressing;
    t->cues[main_hand].wrist.position.y -= 0.6F;
    trial_sweep(t, 0.6 / speed);
    trial_wait(t, 0.7);
    assert_at_most(seen.deepest, 0.005);
    assert_at_least(t->lowest, 0.02 - 0.005);

    seen.deepest = seen.shake = 0;
    trial_watch(t, t->watched);
    trial_wait(t, 1);
    assert_at_most(seen.deepest, 0.002);
    assert_at_least(t->lowest, 0.02 - 0.002);
    // Friction that is solved once a substep lets a cube creep under the hand's full strength.
    assert_at_most(seen.shake, engine_is_soft ? 0.0015 : 0.0002);
    assert_at_most(t->longest_step, engine_is_soft ? 0.0015 : 0.0002);
    assert_true(trial_hand(t, main_hand).solid);
    assert_at_least(trial_hand(t, main_hand).separation, 0.15);
    t->after_step = NULL;
    t->user = NULL;
}

SCENARIO(the_hand_and_a_cube_under_it_stay_above_the_table)
{
    const float speeds[] = {0.2F, 3};
    for (int i = 0; i < 2; i++) {
        press_through_the_table(t, speeds[i], 0, 0);
        press_through_the_table(t, speeds[i], 0, 0.2F);
        press_through_the_table(t, speeds[i], -0.06F, 0.1F);
        press_through_the_table(t, speeds[i], 0.5F, 0.3F);
    }
}

SCENARIO(a_hand_slammed_down_at_any_angle_stays_above_the_table_and_takes_nothing)
{
    random_source random = {7};
    for (int i = 0; i < 20; i++) {
        trial_reset(t);
        trial_add_table(t);
        float x = random_between(&random, -0.05F, 0.04F);
        trial_watch(t,
                    trial_add_cube(t, vec3_make(x, 0.02F, random_between(&random, -0.11F, 0.05F))));
        quat pitch = quat_from_axis_angle(vec3_unit_x, random_between(&random, -0.4F, 0.2F));
        t->cues[main_hand] =
            cue_open(vec3_make(0, 0.45F, 0), pitch, random_between(&random, 0, 0.4F));
        trial_wait(t, 0.2);
        static pressing seen;
        seen = (pressing){0};
        t->user = &seen;
        t->after_step = measure_pressing;
        t->cues[main_hand].wrist.position.y -= 0.6F;
        trial_sweep(t, 0.2);
        trial_wait(t, 0.5);
        assert_at_most(seen.deepest, 0.005);
        assert_at_least(t->lowest, 0.02 - (engine_is_soft ? 0.008 : 0.005));
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 0);
    }
}

SCENARIO(a_hand_that_appears_inside_a_stack_leaves_it_standing)
{
    trial_add_table(t);
    palpa_body_id cubes[5];
    for (int i = 0; i < 5; i++)
        cubes[i] = trial_add_cube(t, vec3_make(0, 0.02F + 0.04F * (float)i, 0));
    t->cues[main_hand] = cue_open(vec3_make(0, 0.1F, 0), quat_identity, 0.2F);
    double left_at = INFINITY;
    double solid_at = INFINITY;
    float fastest = 0;
    while (t->time < 2) {
        if (t->time > 0.5)
            t->cues[main_hand].wrist.position.x += 0.3F * (float)trial_step_seconds;
        trial_step(t);
        palpa_hand_state hand = trial_hand(t, main_hand);
        if (depth_in_box(&hand.pose, vec3_make(0, 0.1F, 0), vec3_make(0.02F, 0.1F, 0.02F)) > 0)
            left_at = t->time;
        if (hand.solid)
            solid_at = fmin(solid_at, t->time);
        for (int i = 0; i < 5; i++)
            fastest = fmaxf(fastest, trial_speed(t, cubes[i]));
    }
    assert_at_most(fastest, 0.2);
    assert_within(solid_at - left_at, 0, 0.1);
}

SCENARIO(a_lost_hand_stays_put_and_presses_nothing)
{
    palpa_mechanism_id button = trial_add_button(t);
    cue *hand = &t->cues[main_hand];
    *hand = cue_poking(vec3_make(0, 0.005F + 0.008F + 0.02F, 0), -1);
    trial_wait(t, 0.3);
    hand->wrist.position.y -= 0.024F;
    trial_glide(t, 1);
    trial_wait(t, 0.5);
    assert_near(trial_value(t, button), 0.004, 0.001);

    palpa_hand_pose before = trial_hand(t, main_hand).pose;
    float farthest = 0;
    for (int step = 0; step < 2 * 20 * 3; step++) {
        hand->tracking = step < 20 * 3 ? cue_zeros : cue_nans;
        trial_step(t);
        palpa_hand_pose pose = trial_hand(t, main_hand).pose;
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            assert_true(pose_is_usable(pose.joints[joint]) && isfinite(pose.radii[joint]));
            farthest = fmaxf(farthest, vec3_distance(pose.joints[joint].position,
                                                     before.joints[joint].position));
        }
    }
    assert_at_most(farthest, 0.02);
    assert_int_equal(trial_count(t, PALPA_EVENT_PRESS), 0);
    assert_true(trial_hand(t, main_hand).lost);
    assert_at_most(trial_value(t, button), 0.001); // a hand that is long lost no longer leans on it
}

SCENARIO(a_flick_of_one_finger_sends_a_cube_off)
{
    // The hand hangs fingers down, and its index straightens into a cube on a table.
    for (int phase = 0; phase < 3; phase++) {
        trial_reset(t);
        t->sample_phase = phase;
        trial_add_table(t);
        cue *hand = &t->cues[main_hand];
        *hand = cue_open(vec3_zero, quat_from_axis_angle(vec3_unit_x, -0.6F), 1);
        hand->posture.curl[PALPA_INDEX] = 0.3F;
        vec3 to_cube =
            vec3_sub(vec3_make(0, 0.02F, 0.028F), cue_joint(hand, PALPA_JOINT_INDEX_TIP));
        hand->wrist.position = vec3_add(hand->wrist.position, to_cube);
        trial_watch(t, trial_add_cube(t, vec3_make(0, 0.02F, 0)));
        hand->posture.curl[PALPA_INDEX] = 0.75F;
        trial_wait(t, 0.5);
        while (hand->posture.curl[PALPA_INDEX] > 0) {
            cue next = *hand;
            const float nudge = 0.0005F;
            while (next.posture.curl[PALPA_INDEX] > 0 &&
                   vec3_distance(cue_joint(&next, PALPA_JOINT_INDEX_TIP),
                                 cue_joint(hand, PALPA_JOINT_INDEX_TIP)) < 1 * trial_step_seconds)
                next.posture.curl[PALPA_INDEX] = fmaxf(next.posture.curl[PALPA_INDEX] - nudge, 0);
            *hand = next;
            trial_step(t);
        }
        trial_wait(t, 0.1);
        assert_within(t->fastest, 0.7, 1.3);
        int flicks = 0;
        for (int i = 0; i < t->event_count; i++)
            flicks += t->events[i].kind == PALPA_EVENT_IMPACT && t->events[i].has_hand;
        assert_int_equal(flicks, 1);
        assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 0);
    }
}

SCENARIO(an_open_palm_carries_a_cube)
{
    t->noise_metres = 0.0005F;
    t->cues[main_hand] = cue_open(vec3_zero, palm_up, 0.15F);
    trial_wait(t, 0.1);
    palpa_body_id cube = trial_add_cube(t, vec3_make(0, 0.04F, -0.015F));
    trial_wait(t, 0.5);
    vec3 start = trial_position(t, cube);
    vec3 way = {0.4F, 0.2F, -0.2F};
    t->cues[main_hand].wrist.position = vec3_add(t->cues[main_hand].wrist.position, way);
    trial_glide(t, 1.5);
    trial_wait(t, 0.5);
    assert_at_most(vec3_distance(trial_position(t, cube), vec3_add(start, way)), 0.015);
    assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 0);
}

SCENARIO(a_hand_scoops_up_a_plank_from_its_trestles)
{
    for (int end = -1; end <= 1; end += 2)
        trial_add_box(t, vec3_make(0.02F, 0.1F, 0.2F), vec3_make(0.14F * (float)end, -0.05F, 0), 0);
    palpa_body_id plank =
        trial_add_box(t, vec3_make(0.3F, 0.01F, 0.12F), vec3_make(0, 0.005F, 0), 0.3F);
    t->cues[main_hand] = cue_open(vec3_make(0, -0.07F, 0.02F), palm_up, 0);
    trial_wait(t, 0.2);
    t->cues[main_hand].wrist.position.y += 0.25F;
    trial_glide(t, 1.2);
    trial_wait(t, 0.5);
    assert_at_least(trial_position(t, plank).y, 0.18);
    assert_int_equal(trial_count(t, PALPA_EVENT_GRAB), 0);
}

SCENARIO(fingers_bend_against_a_table_while_the_palm_goes_on)
{
    trial_add_table(t);
    t->cues[main_hand] = cue_open(vec3_make(0, 0.1F, 0), quat_identity, 0.35F);
    t->cues[main_hand].posture.curl[PALPA_THUMB] = 0;
    trial_wait(t, 0.2);
    t->cues[main_hand].wrist.position.y -= 0.065F;
    trial_glide(t, 0.6);
    trial_wait(t, 0.3);
    palpa_hand_state hand = trial_hand(t, main_hand);
    assert_at_most(hand.shown_target.joints[PALPA_JOINT_MIDDLE_TIP].position.y, -0.02);
    assert_near(hand.pose.joints[PALPA_JOINT_MIDDLE_TIP].position.y,
                hand.pose.radii[PALPA_JOINT_MIDDLE_TIP], 0.0015);
    assert_at_most(hand.separation, 0.002);
}

SCENARIO(a_hand_held_back_too_far_returns_without_scattering_anything)
{
    trial_add_table(t);
    trial_add_box(t, vec3_make(0.02F, 0.6F, 0.6F), vec3_make(0.12F, 0.3F, 0), 0);
    for (int i = 0; i < 4; i++)
        trial_watch(t, trial_add_cube(t, vec3_make(0.25F, 0.02F + 0.04F * (float)i, 0)));
    t->cues[main_hand] = cue_open(vec3_make(0, 0.12F, 0), quat_identity, 0.2F);
    trial_wait(t, 0.7);
    trial_watch(t, t->watched);
    t->cues[main_hand].wrist.position.x += 0.3F;
    trial_glide(t, 1);
    assert_at_most(trial_joint(t, main_hand, PALPA_JOINT_PALM).x, 0.11);
    t->cues[main_hand].wrist.position.x += 0.2F;
    trial_glide(t, 0.5);
    trial_wait(t, 0.7);
    assert_at_most(trial_hand(t, main_hand).separation, 0.001);
    assert_true(trial_hand(t, main_hand).solid);
    assert_at_most(t->fastest, 0.01);
}

SCENARIO(a_crate_beyond_the_hands_strength_does_not_move)
{
    const float masses[] = {5, 50};
    float pushed[2];
    for (int i = 0; i < 2; i++) {
        trial_reset(t);
        trial_add_table(t);
        palpa_body_id crate =
            trial_add_box(t, vec3_make(0.4F, 0.3F, 0.4F), vec3_make(0, 0.15F, -0.3F), masses[i]);
        t->cues[main_hand] =
            cue_open(vec3_make(0, 0.12F, 0), quat_from_axis_angle(vec3_unit_x, 1.5F), 0);
        trial_wait(t, 0.2);
        t->cues[main_hand].wrist.position.z -= 0.28F;
        trial_glide(t, 1);
        trial_wait(t, 0.5);
        pushed[i] = -0.3F - trial_position(t, crate).z;
    }
    assert_at_least(pushed[0], 0.17);
    assert_at_most(pushed[1], 0.005);
}

static void stand_a_tower_at(trial *t, vec3 base)
{
    trial_reset(t);
    trial_add_box(t, vec3_make(1.2F, 0.04F, 0.8F), vec3_make(0, base.y - 0.02F, 0), 0);
    palpa_body_id top;
    for (int i = 0; i < 15; i++)
        top = trial_add_cube(t, vec3_add_scaled(base, vec3_unit_y, 0.02F + 0.04F * (float)i));
    vec3 start = trial_position(t, top);
    float farthest = 0;
    while (t->time < 60) {
        trial_step(t);
        farthest = fmaxf(farthest, vec3_distance(trial_position(t, top), start));
    }
    assert_at_most(farthest, 0.002);
}

SCENARIO(a_tower_of_fifteen_cubes_stands_for_a_minute)
{
    stand_a_tower_at(t, vec3_zero);
    stand_a_tower_at(t, vec3_make(0, 0.75F, 0));
    stand_a_tower_at(t, vec3_make(0.37F, 0.91F, -0.23F));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(the_hand_and_a_cube_under_it_stay_above_the_table),
        EITHER_HAND(a_hand_slammed_down_at_any_angle_stays_above_the_table_and_takes_nothing),
        EITHER_HAND(a_hand_that_appears_inside_a_stack_leaves_it_standing),
        EITHER_HAND(a_lost_hand_stays_put_and_presses_nothing),
        EITHER_HAND(a_flick_of_one_finger_sends_a_cube_off),
        EITHER_HAND(an_open_palm_carries_a_cube),
        EITHER_HAND(a_hand_scoops_up_a_plank_from_its_trestles),
        EITHER_HAND(fingers_bend_against_a_table_while_the_palm_goes_on),
        EITHER_HAND(a_hand_held_back_too_far_returns_without_scattering_anything),
        EITHER_HAND(a_crate_beyond_the_hands_strength_does_not_move),
        cmocka_unit_test_setup_teardown(a_tower_of_fifteen_cubes_stands_for_a_minute,
                                        trial_set_up_right, trial_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
