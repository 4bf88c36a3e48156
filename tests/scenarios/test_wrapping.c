// The solid hand's fingers on what it holds.
#include "scenarios/harness/engine.h"
#include "scenarios/harness/trial.h"

static const float staff_radius = 0.015F;
static const vec3 staff_centre = {0, -0.031F, -0.025F}; // from the palm joint

typedef struct watch {
    palpa_body_id staff;
    palpa_hand_pose before;
    float largest_turn_degrees, deepest;
} watch;

static palpa_pose staff_pose(float slant_degrees)
{
    return pose_make(
        staff_centre,
        quat_mul(quat_from_axis_angle(vec3_unit_y, -radians_from_degrees(slant_degrees)),
                 quat_from_axis_angle(vec3_unit_z, half_turn_radians / 2)));
}

// From the skin of the bone that ends at `joint` to a rod along the body's Y.
static float gap_to_rod(trial *t, palpa_body_id body, palpa_joint joint, float radius)
{
    palpa_hand_pose hand = trial_hand(t, main_hand).pose;
    palpa_pose rod = trial_body(t, body).motion.pose;
    float least = INFINITY;
    for (int sample = 0; sample <= 20; sample++) {
        float share = (float)sample / 20;
        vec3 point = pose_unapply(
            rod, vec3_lerp(hand.joints[joint - 1].position, hand.joints[joint].position, share));
        least = fminf(least, hypotf(point.x, point.z) - radius -
                                 float_lerp(hand.radii[joint - 1], hand.radii[joint], share));
    }
    return least;
}

static float widest_tip_gap(trial *t, palpa_body_id body, float radius)
{
    float widest = 0;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        widest = fmaxf(widest, fabsf(gap_to_rod(t, body, palpa_finger_tip(finger), radius)));
    return widest;
}

static void measure_step(trial *t)
{
    watch *seen = t->user;
    palpa_hand_pose now = trial_hand(t, main_hand).pose;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        for (palpa_joint end = palpa_finger_tip(finger) - 2; end <= palpa_finger_tip(finger);
             end++) {
            palpa_joint parent = palpa_joint_parent(end - 1);
            float turn = quat_angle_between(
                pose_relative(now.joints[parent], now.joints[end - 1]).rotation,
                pose_relative(seen->before.joints[parent], seen->before.joints[end - 1]).rotation);
            seen->largest_turn_degrees =
                fmaxf(seen->largest_turn_degrees, degrees_from_radians(turn));
            if (trial_holds(t, main_hand, seen->staff))
                seen->deepest =
                    fmaxf(seen->deepest, -gap_to_rod(t, seen->staff, end, staff_radius));
        }
    }
    seen->before = now;
}

static void start_watching(trial *t, watch *seen, palpa_body_id staff)
{
    *seen = (watch){.staff = staff, .before = trial_hand(t, main_hand).pose};
    t->user = seen;
    t->after_step = measure_step;
}

// An open hand over a fixed staff that it may take.
static palpa_body_id reach_over_staff(trial *t, float slant_degrees)
{
    trial_reset(t);
    palpa_body_id staff = trial_add(t, make_round(PALPA_SHAPE_CYLINDER, staff_radius, 0.5F),
                                    staff_pose(slant_degrees), 0);
    palpa_body_options options = trial_options(t, staff);
    options.grabbable_by = PALPA_BOTH_HANDS;
    trial_set_options(t, staff, options);
    t->cues[main_hand] = cue_open(vec3_zero, quat_identity, 0.15F);
    t->cues[main_hand].posture.curl[PALPA_THUMB] = 0.5F;
    trial_wait(t, 0.3);
    return staff;
}

static void curl_to(trial *t, float curl)
{
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++)
        t->cues[main_hand].posture.curl[finger] = curl;
    trial_glide(t, 0.8);
    trial_wait(t, 0.5);
}

SCENARIO(fingers_ease_onto_a_slanted_staff_and_off_it)
{
    for (int slant = 0; slant <= 40; slant += 20) {
        palpa_body_id staff = reach_over_staff(t, (float)slant);
        watch seen;
        start_watching(t, &seen, staff);
        curl_to(t, 0.7F);
        assert_true(trial_holds(t, main_hand, staff));
        assert_at_most(widest_tip_gap(t, staff, staff_radius), 0.002);
        t->cues[main_hand].posture.curl[PALPA_THUMB] = 0.1F;
        curl_to(t, 0.1F);
        assert_false(trial_holds(t, main_hand, staff));
        assert_at_most(seen.largest_turn_degrees, 5);
        assert_at_most(seen.deepest, 0.001);
        assert_at_least(gap_to_rod(t, staff, PALPA_JOINT_MIDDLE_TIP, staff_radius), 0.02);
        t->after_step = NULL;
    }
}

SCENARIO(a_noisy_tracker_does_not_shake_a_wrapped_finger)
{
    palpa_body_id staff = reach_over_staff(t, 25);
    curl_to(t, 0.8F);
    t->noise_metres = 0.001F;
    watch seen;
    start_watching(t, &seen, staff);
    trial_wait(t, 2);
    assert_true(trial_holds(t, main_hand, staff));
    assert_at_most(seen.largest_turn_degrees, 2);
    assert_at_most(seen.deepest, 0.001);
    t->after_step = NULL;
}

SCENARIO(wrapping_can_be_turned_off_for_a_hand_or_an_item)
{
    for (int way = 0; way < 3; way++) {
        palpa_body_id staff = reach_over_staff(t, 30);
        palpa_hand_options settings = trial_settings(t);
        settings.wraps = way != 1;
        trial_set_settings(t, settings);
        palpa_body_options options = trial_options(t, staff);
        options.unwrapped = way == 2;
        trial_set_options(t, staff, options);
        assert_ok(palpa_world_grab(t->world, t->side, staff));
        // Closed enough to wrap, but not so far that the little finger would get there by itself.
        curl_to(t, 0.4F);
        assert_true(trial_holds(t, main_hand, staff));
        float gap = gap_to_rod(t, staff, PALPA_JOINT_LITTLE_TIP, staff_radius);
        assert_within(gap, way ? 0.01 : -0.001, way ? 1 : 0.002);
    }
}

SCENARIO(fingers_wrap_an_items_simpler_shape)
{
    palpa_body_id staff = reach_over_staff(t, 20);
    palpa_body_options options = trial_options(t, staff);
    options.wrap_shape = make_round(PALPA_SHAPE_CAPSULE, staff_radius - 0.005F, 0.4F);
    trial_set_options(t, staff, options);
    palpa_shape_release(options.wrap_shape);
    curl_to(t, 0.7F);
    assert_at_most(widest_tip_gap(t, staff, staff_radius - 0.005F), 0.002);
}

SCENARIO(a_characters_hand_takes_its_size_and_still_pinches)
{
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    posture.scale = 1.25F;
    palpa_hand_pose character;
    assert_ok(palpa_posture_pose(&posture, t->side, pose_identity, &character, NULL));
    palpa_pose *tip = &character.joints[PALPA_JOINT_INDEX_TIP];
    tip->position = pose_apply(*tip, vec3_make(0, 0, -0.02F));
    character.radii[PALPA_JOINT_INDEX_TIP] = 0.004F;
    assert_ok(palpa_world_set_hand_proportions(t->world, t->side, &character));
    t->cues[main_hand] = cue_pinching(vec3_zero, 0);
    trial_wait(t, 0.3);
    palpa_hand_pose hand = trial_hand(t, main_hand).pose;
    assert_near(palpa_hand_pose_scale(&hand), 1.25, 0.01);
    assert_near(hand.radii[PALPA_JOINT_INDEX_TIP], 0.004, 1e-5);
    assert_near(vec3_distance(hand.joints[PALPA_JOINT_THUMB_TIP].position,
                              hand.joints[PALPA_JOINT_INDEX_TIP].position),
                hand.radii[PALPA_JOINT_THUMB_TIP] + hand.radii[PALPA_JOINT_INDEX_TIP], 0.001);

    assert_ok(palpa_world_set_hand_proportions(t->world, t->side, NULL));
    trial_wait(t, 0.1);
    hand = trial_hand(t, main_hand).pose;
    assert_near(palpa_hand_pose_scale(&hand), 1, 0.01);
    character.radii[PALPA_JOINT_RING_TIP] = 0;
    assert_int_equal(palpa_world_set_hand_proportions(t->world, t->side, &character),
                     PALPA_ERROR_ARGUMENT);
    assert_contains(palpa_world_error(t->world), "ring_tip");
}

SCENARIO(a_left_grip_mirrors_a_right_one)
{
    for (int slant = 0; slant <= 40; slant += 20) {
        vec3 joints[PALPA_SIDE_COUNT][PALPA_JOINT_COUNT];
        for (t->side = PALPA_LEFT; t->side < PALPA_SIDE_COUNT; t->side++) {
            reach_over_staff(t, (float)slant);
            curl_to(t, 0.7F);
            for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
                joints[t->side][joint] = trial_joint(t, main_hand, joint);
        }
        float farthest = 0;
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            farthest = fmaxf(farthest,
                             vec3_distance(joints[PALPA_LEFT][joint], joints[PALPA_RIGHT][joint]));
        assert_at_most(farthest, 0.0005);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(fingers_ease_onto_a_slanted_staff_and_off_it),
        EITHER_HAND(a_noisy_tracker_does_not_shake_a_wrapped_finger),
        EITHER_HAND(wrapping_can_be_turned_off_for_a_hand_or_an_item),
        EITHER_HAND(fingers_wrap_an_items_simpler_shape),
        EITHER_HAND(a_characters_hand_takes_its_size_and_still_pinches),
        cmocka_unit_test_setup_teardown(a_left_grip_mirrors_a_right_one, trial_set_up_right,
                                        trial_tear_down),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
