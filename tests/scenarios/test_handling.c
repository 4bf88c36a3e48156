// Grips, and what a hand does with what it holds: using, rolling and climbing.
#include "scenarios/harness/trial.h"

static const quat y_to_x = {0, 0, -0.70710678F, 0.70710678F};
static const quat y_to_z = {0.70710678F, 0, 0, 0.70710678F};
// From an open palm to the middle of a handle that it is about to close on.
static const vec3 under_palm = {0, -0.04F, -0.025F};

static palpa_grip_desc new_grip(void)
{
    palpa_grip_desc grip;
    palpa_grip_desc_init(&grip, sizeof grip);
    return grip;
}

static uint32_t add_grip(trial *t, palpa_body_id body, palpa_grip_desc grip)
{
    uint32_t number = 0;
    grip.start = trial_mirror_vector(t, grip.start);
    grip.end = trial_mirror_vector(t, grip.end);
    assert_ok(palpa_world_add_grip(t->world, body, &grip, &number));
    return number;
}

// It floats until it is taken, so that only the hand moves it.
static palpa_body_id add_floating(trial *t, palpa_shape *shape, palpa_pose pose, float mass)
{
    palpa_body_id body = trial_add(t, shape, pose, mass);
    t->port->set_gravity_scale(t->port->user, trial_body(t, body).handle, 0);
    return body;
}

static void set_curls(cue *cue, float index, float others)
{
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        cue->posture.curl[finger] = finger == PALPA_INDEX ? index : others;
}

static void close_on(trial *t, int hand, vec3 point, quat rotation)
{
    t->cues[hand] = cue_open(vec3_sub(point, quat_rotate(rotation, under_palm)), rotation, 0);
    trial_glide(t, 0.3);
    set_curls(&t->cues[hand], 1, 1);
    trial_glide(t, 0.2);
    trial_wait(t, 0.5);
}

static palpa_pose palm_in(trial *t, int hand, palpa_body_id body)
{
    return pose_relative(trial_body(t, body).motion.pose,
                         trial_hand(t, hand).pose.joints[PALPA_JOINT_PALM]);
}

SCENARIO(the_nearest_grip_that_the_hand_may_use_is_the_one_reported)
{
    const struct {
        float x;
        uint32_t grip;
    } places[] = {{-0.27F, 1}, {-0.08F, 2}, {0.03F, 2}, {0.16F, 0}, {0.3F, 0}};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        trial_reset(t);
        palpa_body_id bar = add_floating(t, make_box(0.8F, 0.025F, 0.025F), pose_identity, 0.5F);
        for (int number = 1; number <= 3; number++) {
            palpa_grip_desc grip = new_grip();
            float middle = 0.3F * (float)(number - 2);
            grip.start = vec3_make(middle - 0.02F, 0, 0);
            grip.end = vec3_make(middle + 0.02F, 0, 0);
            grip.zone = 0.09F;
            grip.hands = number == 3 ? 1U << trial_side(t, other_hand) : PALPA_BOTH_HANDS;
            assert_int_equal(add_grip(t, bar, grip), number);
        }
        close_on(t, main_hand, vec3_make(places[i].x, 0, 0), quat_identity);
        assert_true(trial_holds(t, main_hand, bar));
        assert_int_equal(trial_last(t, PALPA_EVENT_GRAB).grip, places[i].grip);
        assert_int_equal(trial_hand(t, main_hand).grip, places[i].grip);
        float wanted = places[i].grip ? 0.3F * ((float)places[i].grip - 2) : places[i].x;
        assert_near(palm_in(t, main_hand, bar).position.x, wanted, places[i].grip ? 0.002 : 0.015);
        assert_ok(palpa_world_release(t->world, t->side));
        trial_step(t);
        assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).grip, places[i].grip);
    }
}

SCENARIO(a_rod_whose_grips_were_cleared_stays_as_it_was_taken)
{
    const palpa_pose lying = pose_make(vec3_zero, y_to_x);
    palpa_body_id rod =
        add_floating(t, make_round(PALPA_SHAPE_CYLINDER, 0.012F, 0.5F), lying, 0.3F);
    assert_ok(palpa_world_clear_grips(t->world, rod));
    close_on(t, main_hand, vec3_zero, quat_from_axis_angle(vec3_unit_y, 0.4F));
    assert_true(trial_holds(t, main_hand, rod));
    assert_at_most(fabsf(quat_rotate(palm_in(t, main_hand, rod).rotation, vec3_unit_x).y),
                   cosf(0.25F));
}

SCENARIO(a_rod_finds_its_own_grip_where_the_hand_came_to_it)
{
    random_source random = {3};
    for (int attempt = 0; attempt < (test_is_full() ? 60 : 6); attempt++) {
        trial_reset(t);
        float radius = random_between(&random, 0.008F, 0.022F);
        palpa_body_id rod = add_floating(
            t, make_round(attempt % 2 ? PALPA_SHAPE_CAPSULE : PALPA_SHAPE_CYLINDER, radius, 0.5F),
            pose_make(vec3_zero, y_to_x), 0.3F);
        // One that is asked for has a number, and the automatic one has none.
        uint32_t number = attempt % 3 ? 0 : add_grip(t, rod, new_grip());
        float along = random_between(&random, -0.18F, 0.18F);
        quat round = quat_from_axis_angle(vec3_unit_x, random_between(&random, -3, 3));
        quat askew = quat_from_axis_angle(vec3_unit_y, random_between(&random, -0.5F, 0.5F));
        close_on(t, main_hand, vec3_make(along, 0, 0), quat_mul(round, askew));
        assert_int_equal(trial_hand(t, main_hand).grip, number);
        palpa_pose palm = palm_in(t, main_hand, rod);
        assert_at_least(fabsf(quat_rotate(palm.rotation, vec3_unit_x).y), 0.999);
        assert_near(palm.position.y, along, 0.025);
        assert_at_most(quat_angle_between(palm.rotation, quat_mul(quat_inverse(y_to_x), round)),
                       0.15);
        palpa_hand_state hand = trial_hand(t, main_hand);
        for (palpa_finger finger = PALPA_INDEX; finger <= PALPA_RING; finger++) {
            palpa_joint tip = palpa_finger_tip(finger);
            vec3 own = pose_unapply(trial_body(t, rod).motion.pose, hand.pose.joints[tip].position);
            assert_within(hypotf(own.x, own.z) - radius - hand.pose.radii[tip], -0.002, 0.012);
        }
    }
}

static palpa_body_id add_pan(trial *t, float speed)
{
    palpa_shape_part parts[] = {
        {make_box(0.24F, 0.008F, 0.24F), pose_identity},
        {make_round(PALPA_SHAPE_CAPSULE, 0.012F, 0.3F), {{0, 0, 0.27F}, y_to_z}}};
    palpa_body_id pan = add_floating(t, make_compound(parts, 2), pose_identity, 0.9F);
    palpa_grip_desc grip = new_grip();
    grip.has_pose = true;
    grip.palm = pose_make(vec3_make(0, 0.03F, 0.2F), quat_identity);
    grip.start = grip.end = vec3_make(0, 0, 0.2F);
    grip.speed = speed;
    add_grip(t, pan, grip);
    return pan;
}

SCENARIO(a_pan_glides_into_its_grip_at_its_speed_and_again_after_a_hand_over)
{
    for (int attempt = 1; attempt <= 3; attempt++) {
        trial_reset(t);
        float speed = 0.4F * (float)attempt;
        palpa_body_id pan = add_pan(t, speed);
        t->cues[main_hand] = cue_open(vec3_make(0, 0.04F, 0.45F), quat_identity, 1);
        assert_ok(palpa_world_grab(t->world, t->side, pan));
        trial_watch(t, pan);
        trial_wait(t, 1);
        palpa_body_id egg = trial_add(
            t, make_round(PALPA_SHAPE_SPHERE, 0.02F, 0),
            pose_make(vec3_add(trial_position(t, pan), vec3_make(0, 0.024F, 0)), quat_identity),
            0.06F);
        t->cues[other_hand] = cue_open(vec3_make(0, 0.04F, 0.65F), quat_identity, 1);
        assert_ok(palpa_world_grab(t->world, trial_side(t, other_hand), pan));
        trial_wait(t, 0.4);
        assert_true(trial_holds(t, main_hand, pan) && trial_holds(t, other_hand, pan));
        assert_at_least(palm_in(t, other_hand, pan).position.z, 0.38);
        trial_watch(t, pan);
        assert_ok(palpa_world_release(t->world, t->side));
        t->cues[main_hand].wrist.position.y += 0.3F;
        trial_glide(t, 0.15);
        trial_wait(t, 1);
        assert_at_most(
            vec3_distance(palm_in(t, other_hand, pan).position, vec3_make(0, 0.03F, 0.2F)), 0.002);
        assert_within(t->fastest, 0.8 * speed, 1.25 * speed);
        assert_at_most(vec3_distance(trial_position(t, egg), trial_position(t, pan)), 0.06);
    }
}

SCENARIO(a_captured_grip_brings_the_body_back_to_where_it_was_held)
{
    palpa_body_id block = add_floating(t, make_box(0.12F, 0.03F, 0.03F), pose_identity, 0.2F);
    palpa_grip_desc grip;
    palpa_hand_id hand = trial_hand_id(t, main_hand);
    assert_int_equal(palpa_hand_capture_grip(t->world, hand, &grip, sizeof grip),
                     PALPA_ERROR_STATE);
    close_on(t, main_hand, vec3_make(0.03F, 0, 0), quat_from_axis_angle(vec3_unit_y, 0.3F));
    palpa_pose held = palm_in(t, main_hand, block);
    assert_ok(palpa_hand_capture_grip(t->world, hand, &grip, sizeof grip));
    grip.curl[PALPA_LITTLE] = 0;
    assert_ok(palpa_world_add_grip(t->world, block, &grip, NULL));
    set_curls(&t->cues[main_hand], 0, 0);
    trial_glide(t, 0.3);
    assert_ok(palpa_world_set_body_motion(t->world, block,
                                          (palpa_motion){.pose = {{0, -0.3F, 0}, quat_identity}}));
    close_on(t, main_hand, vec3_make(-0.01F, -0.3F, 0), quat_from_axis_angle(vec3_unit_y, -0.2F));
    assert_at_most(vec3_distance(palm_in(t, main_hand, block).position, held.position), 0.002);
    assert_at_most(quat_angle_between(palm_in(t, main_hand, block).rotation, held.rotation), 0.02);
    vec3 wrist = trial_joint(t, main_hand, PALPA_JOINT_WRIST);
    assert_at_least(vec3_distance(trial_joint(t, main_hand, PALPA_JOINT_LITTLE_TIP), wrist), 0.14);
    assert_at_most(vec3_distance(trial_joint(t, main_hand, PALPA_JOINT_RING_TIP), wrist), 0.12);
}

SCENARIO(a_trigger_gives_one_use_a_pull_and_the_finger_follows_all_of_it)
{
    for (int attempt = 0; attempt < 3; attempt++) {
        trial_reset(t);
        palpa_body_id bottle = add_floating(
            t, make_round(PALPA_SHAPE_CYLINDER, 0.012F + 0.007F * (float)attempt, 0.16F),
            pose_make(vec3_zero, y_to_x), 0.3F);
        add_grip(t, bottle, new_grip());
        palpa_body_options options = trial_options(t, bottle);
        options.usable = true;
        trial_set_options(t, bottle, options);
        close_on(t, main_hand, vec3_zero, quat_identity);
        assert_int_equal(trial_count(t, PALPA_EVENT_USE_BEGIN), 0);
        vec3 tip = vec3_zero;
        float use = 0;
        for (int notch = 0; notch <= 5; notch++) {
            set_curls(&t->cues[main_hand], 0.2F + 0.1F * (float)notch, 1);
            trial_glide(t, 0.15);
            trial_wait(t, 0.2);
            vec3 now = trial_joint(t, main_hand, PALPA_JOINT_INDEX_TIP);
            assert_near(trial_hand(t, main_hand).use, 0.2 * notch, 0.12);
            if (notch > 0)
                assert_at_least(vec3_distance(now, tip) / (trial_hand(t, main_hand).use - use),
                                0.04);
            tip = now;
            use = trial_hand(t, main_hand).use;
        }
        t->noise_metres = 0.0007F;
        for (int half = 0; half < 6; half++) {
            set_curls(&t->cues[main_hand], half % 2 ? 0.9F : 0.1F, 1);
            trial_glide(t, 0.4);
        }
        assert_true(trial_hand(t, main_hand).in_use);
        assert_ok(palpa_world_release(t->world, t->side));
        trial_step(t);
        assert_int_equal(trial_count(t, PALPA_EVENT_USE_BEGIN), 4);
        assert_int_equal(trial_count(t, PALPA_EVENT_USE_END), 4);
        assert_int_equal(trial_last(t, PALPA_EVENT_USE_END).body.value, bottle.value);
    }
}

// Turns the last bones of thumb and index about the point between their tips.
static void send_rolled(trial *t, const cue *cue, vec3 turn, float noise)
{
    palpa_hand_sample sample;
    palpa_hand_sample_init(&sample, sizeof sample);
    sample.time = t->time + trial_step_seconds;
    sample.tracked_joints = PALPA_ALL_JOINTS;
    assert_ok(palpa_posture_pose(&cue->posture, t->side, trial_mirror(t, cue->wrist), &sample.pose,
                                 NULL));
    palpa_pose *joints = sample.pose.joints;
    quat rotation = trial_mirror(t, pose_make(vec3_zero, quat_from_turn(turn))).rotation;
    vec3 middle = vec3_lerp(joints[PALPA_JOINT_THUMB_TIP].position,
                            joints[PALPA_JOINT_INDEX_TIP].position, 0.5F);
    for (palpa_finger finger = PALPA_THUMB; finger <= PALPA_INDEX; finger++) {
        palpa_joint tip = palpa_finger_tip(finger);
        vec3 arm = vec3_sub(joints[tip].position, middle);
        vec3 shift = vec3_sub(quat_rotate(rotation, arm), arm);
        for (int back = 0; back < 3; back++)
            joints[tip - back].position =
                vec3_add_scaled(joints[tip - back].position, shift, 1 - (float)back / 3);
    }
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        joints[joint].position =
            vec3_add(joints[joint].position, random_normal_vec3(&t->random, noise));
    assert_ok(palpa_world_set_hand(t->world, t->side, &sample));
}

// Rolls what the hand pinches after a pause, and gives how it has turned half a second later.
static vec3 roll(trial *t, palpa_body_id body, vec3 turn, float seconds, float pause)
{
    const cue pinch = t->cues[main_hand];
    trial_wait(t, pause);
    t->cues[main_hand].tracking = cue_silent;
    quat before = palm_in(t, main_hand, body).rotation;
    for (int step = 0; (float)step < 90 * (seconds + 0.5F); step++) {
        float share = float_ease(float_min((float)step / (90 * seconds), 1));
        if (step % 3 == 0)
            send_rolled(t, &pinch, vec3_scale(turn, share), t->noise_metres);
        trial_step(t);
    }
    assert_true(trial_holds(t, main_hand, body));
    quat palm = trial_hand(t, main_hand).pose.joints[PALPA_JOINT_PALM].rotation;
    return quat_rotate(palm, quat_turn_between(quat_inverse(before),
                                               quat_inverse(palm_in(t, main_hand, body).rotation)));
}

static void assert_rolls(trial *t, palpa_body_id body, random_source *random, vec3 axis, float most)
{
    float angle = radians_from_degrees(random_between(random, 25, most));
    float seconds = random_between(random, 0.25F, 1.5F);
    float pause = random_between(random, 0.2F, 1);
    vec3 turned = roll(t, body, vec3_scale(axis, angle), seconds, pause);
    assert_within(vec3_length(turned) / angle, 0.8, 1.2);
    assert_at_least(vec3_dot(vec3_direction(turned, vec3_zero), axis), 0.9);
}

SCENARIO(a_small_thing_turns_as_the_fingers_roll_it)
{
    random_source random = {11};
    for (int attempt = 0; attempt < (test_is_full() ? 300 : 8); attempt++) {
        trial_reset(t);
        t->random.state += (uint64_t)attempt + 1000 * (uint64_t)t->side;
        t->noise_metres = 0.0005F * (float)(attempt % 3);
        float size = random_between(&random, 0.008F, 0.02F);
        palpa_body_id die = add_floating(t, make_box(size, size, size), pose_identity, 0.005F);
        trial_start_holding(t, die, vec3_zero);
        t->cues[main_hand].posture.pinch_gap = 0.003F;
        trial_glide(t, 0.1);
        float heading = random_between(&random, 0, 2 * half_turn_radians);
        if (attempt % 4)
            assert_rolls(t, die, &random, vec3_make(cosf(heading), sinf(heading), 0), 70);
        else
            assert_at_most(vec3_length(roll(t, die, vec3_zero, 1, 0.3F)), 0.01);
    }
}

SCENARIO(a_thing_too_thick_for_the_pinch_gesture_rolls_too)
{
    random_source random = {12};
    for (int attempt = 0; attempt < (test_is_full() ? 120 : 3); attempt++) {
        trial_reset(t);
        t->random.state += (uint64_t)attempt + 1000 * (uint64_t)t->side;
        t->noise_metres = 0.0005F * (float)(attempt % 3);
        float width = random_between(&random, 0.024F, 0.033F);
        palpa_body_id marble =
            add_floating(t, make_round(PALPA_SHAPE_SPHERE, width / 2, 0), pose_identity, 0.02F);
        t->cues[main_hand] = cue_pinching(vec3_zero, 0.06F);
        trial_wait(t, 0.3);
        t->cues[main_hand] =
            cue_pinching(vec3_zero, width - random_between(&random, 0.004F, 0.008F));
        trial_glide(t, 0.3);
        assert_rolls(t, marble, &random, vec3_make(0, attempt % 2 ? 1 : -1, 0), 45);
    }
}

static vec3 origin_of(trial *t)
{
    palpa_player_state player;
    assert_ok(palpa_world_get_player(t->world, &player, sizeof player));
    return player.origin.position;
}

typedef struct ride {
    vec3 place, velocity;
    double squared_accelerations;
    int count;
} ride;

static void note_ride(trial *t)
{
    ride *ride = t->user;
    vec3 velocity =
        vec3_scale(vec3_sub(origin_of(t), ride->place), (float)(1 / trial_step_seconds));
    ride->squared_accelerations += vec3_length_squared(vec3_sub(velocity, ride->velocity)) /
                                   (trial_step_seconds * trial_step_seconds);
    ride->count++;
    ride->place = origin_of(t);
    ride->velocity = velocity;
}

SCENARIO(a_player_climbs_hand_over_hand_and_hangs_still_on_noisy_samples)
{
    t->noise_metres = 0.001F;
    const float pitch = 0.3F;
    for (int rung = 0; rung < 4; rung++) {
        palpa_body_id bar = trial_add(t, make_round(PALPA_SHAPE_CAPSULE, 0.014F, 0.6F),
                                      pose_make(vec3_make(0, pitch * (float)rung, 0), y_to_x), 0);
        palpa_body_options options = trial_options(t, bar);
        options.grabbable_by = PALPA_BOTH_HANDS;
        options.climbable = true;
        trial_set_options(t, bar, options);
    }
    const quat upright = quat_from_axis_angle(vec3_unit_x, half_turn_radians / 2);
    for (int pull = 0; pull < 4; pull++) {
        int hand = pull % 2;
        vec3 rung = vec3_make(hand ? -0.15F : 0.15F, 0, 0);
        t->cues[hand] = cue_open(vec3_add(rung, vec3_make(0, 0, 0.15F)), upright, 0);
        trial_glide(t, 0.3);
        close_on(t, hand, rung, upright);
        assert_true(trial_hand(t, hand).climbing);
        if (pull > 0) {
            set_curls(&t->cues[!hand], 0, 0);
            trial_glide(t, 0.15);
            t->cues[!hand].wrist.position.z += 0.15F;
            trial_glide(t, 0.2);
        }
        t->cues[hand].wrist.position.y -= pitch;
        trial_glide(t, 0.4 + 0.2 * pull);
        trial_wait(t, 0.4);
    }
    assert_near(origin_of(t).y, 4 * pitch, 0.02);
    ride ride = {.place = origin_of(t)};
    t->user = &ride;
    t->after_step = note_ride;
    trial_wait(t, 2);
    assert_at_most(sqrt(ride.squared_accelerations / ride.count), 0.6);
    assert_at_most(vec3_length(vec3_reject(origin_of(t), vec3_unit_y)), 0.02);
    t->after_step = NULL;
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(the_nearest_grip_that_the_hand_may_use_is_the_one_reported),
        EITHER_HAND(a_rod_whose_grips_were_cleared_stays_as_it_was_taken),
        EITHER_HAND(a_rod_finds_its_own_grip_where_the_hand_came_to_it),
        EITHER_HAND(a_pan_glides_into_its_grip_at_its_speed_and_again_after_a_hand_over),
        EITHER_HAND(a_captured_grip_brings_the_body_back_to_where_it_was_held),
        EITHER_HAND(a_trigger_gives_one_use_a_pull_and_the_finger_follows_all_of_it),
        EITHER_HAND(a_small_thing_turns_as_the_fingers_roll_it),
        EITHER_HAND(a_thing_too_thick_for_the_pinch_gesture_rolls_too),
        EITHER_HAND(a_player_climbs_hand_over_hand_and_hangs_still_on_noisy_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
