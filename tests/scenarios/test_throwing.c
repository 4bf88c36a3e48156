// Throws, impacts and breakages.
#include "scenarios/harness/trial.h"

static palpa_body_id add_weightless(trial *t, palpa_shape *shape, vec3 position, float mass)
{
    palpa_body_id body = trial_add(t, shape, pose_make(position, quat_identity), mass);
    t->port->set_gravity_scale(t->port->user, trial_body(t, body).handle, 0);
    return body;
}

static float degrees_between(vec3 a, vec3 b)
{
    return degrees_from_radians(atan2f(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)));
}

// 0 to 6 m/s in 150 ms, and back to 0 at the same 40 m/s².
static float throw_distance(float seconds)
{
    float braking = float_clamp(seconds - 0.15F, 0, 0.15F);
    float speeding = fminf(seconds, 0.15F);
    return 20 * speeding * speeding + 6 * braking - 20 * braking * braking;
}

static vec3 throw_opening_at(trial *t, int phase, double opens_at, vec3 direction)
{
    trial_reset(t);
    t->sample_phase = phase;
    t->noise_metres = 0.001F;
    palpa_body_id ball =
        add_weightless(t, make_round(PALPA_SHAPE_SPHERE, 0.02F, 0), vec3_zero, 0.1F);
    trial_start_holding(t, ball, vec3_zero);
    vec3 start = t->cues[main_hand].wrist.position;
    for (int step = 1; step <= 70; step++) {
        double seconds = step * trial_step_seconds;
        t->cues[main_hand].wrist.position =
            vec3_add_scaled(start, direction, throw_distance((float)seconds));
        t->cues[main_hand].posture.pinch_gap = seconds >= opens_at ? 0.08F : 0;
        trial_step(t);
    }
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_OPENED);
    return trial_body(t, ball).motion.velocity;
}

SCENARIO(a_throw_has_the_speed_of_the_peak)
{
    const vec3 directions[] = {{0, 0.6F, -0.8F}, {-0.8F, 0, -0.6F}, {0, -1, 0}};
    for (int phase = 0; phase < 3; phase++) {
        for (int late = 0; late < 3; late++) {
            vec3 direction = directions[(phase + late) % 3];
            vec3 velocity = throw_opening_at(t, phase, 0.15 + 0.03 * late, direction);
            assert_near(vec3_length(velocity), 6, 0.15 * 6);
            assert_at_most(degrees_between(velocity, direction), 5);
        }
        assert_at_most(vec3_length(throw_opening_at(t, phase, 0.3 + 0.1, directions[0])), 0.1);
    }
}

SCENARIO(a_turning_wrist_throws_along_the_tangent)
{
    for (int quarter = 0; quarter < 3; quarter++) {
        trial_reset(t);
        palpa_pose origin = {
            {1, 0, 2}, quat_from_axis_angle(vec3_unit_y, half_turn_radians / 2 * (float)quarter)};
        assert_ok(palpa_world_teleport_player(t->world, trial_mirror(t, origin), 1));
        cue start = cue_pinching(vec3_zero, 0);
        vec3 wrist = pose_apply(origin, start.wrist.position);
        vec3 out = vec3_direction(vec3_negate(start.wrist.position), vec3_unit_x);
        vec3 axis = vec3_direction(vec3_cross(out, vec3_unit_y), vec3_unit_x);
        palpa_pose pose =
            pose_mul(origin, pose_make(vec3_add_scaled(start.wrist.position, out, 0.5F),
                                       quat_from_to(vec3_unit_y, out)));
        palpa_body_id club =
            trial_add(t, make_round(PALPA_SHAPE_CAPSULE, 0.01F, 0.76F), pose, 0.3F);
        trial_start_holding(t, club, vec3_zero);

        float angle = 0;
        for (int step = 1; trial_holds(t, main_hand, club) && step < 100; step++) {
            angle += fminf((float)step / 3, 10) * (float)trial_step_seconds;
            t->cues[main_hand].wrist.rotation =
                quat_turned(start.wrist.rotation, vec3_scale(axis, angle));
            t->cues[main_hand].posture.pinch_gap = step > 50 ? 0.08F : 0;
            t->port->set_gravity_scale(t->port->user, trial_body(t, club).handle,
                                       step > 50 ? 0 : 1);
            pose = trial_body(t, club).motion.pose;
            trial_step(t);
        }
        trial_wait(t, 0.3);
        palpa_motion flight = trial_body(t, club).motion;
        vec3 spin = quat_rotate(origin.rotation, vec3_scale(axis, 10));
        assert_near(vec3_length(flight.velocity), 5, 0.05 * 5);
        assert_at_most(
            degrees_between(flight.velocity, vec3_cross(spin, vec3_sub(pose.position, wrist))), 5);
        assert_at_most(vec3_distance(flight.angular_velocity, spin), 0.5);
    }
}

SCENARIO(a_body_too_heavy_to_swing_is_not_thrown_at_the_hands_speed)
{
    palpa_body_id weight = add_weightless(t, make_box(0.04F, 0.04F, 0.04F), vec3_zero, 40);
    trial_start_holding(t, weight, vec3_zero);
    t->cues[main_hand].wrist.position.z -= 0.2F;
    trial_sweep(t, 0.066);
    t->cues[main_hand].posture.pinch_gap = 0.08F;
    t->cues[main_hand].wrist.position.z -= 0.03F;
    trial_wait(t, 0.3);
    assert_false(trial_holds(t, main_hand, weight));
    assert_within(trial_speed(t, weight), 0.05, 0.6);
}

static palpa_body_id add_plate(trial *t, float height)
{
    palpa_body_id plate =
        trial_add(t, make_round(PALPA_SHAPE_CYLINDER, 0.1F, 0.01F),
                  pose_make(vec3_make(0, height + 0.005F, 0), quat_identity), 0.3F);
    palpa_body_options options = trial_options(t, plate);
    options.breaks_at = 2.5F;
    trial_set_options(t, plate, options);
    return plate;
}

SCENARIO(a_plate_survives_being_swung_and_set_down)
{
    t->noise_metres = 0.001F;
    trial_add_table(t);
    palpa_body_id plate = add_plate(t, 0.3F);
    trial_start_holding(t, plate, vec3_make(0, 0.315F, 0.09F));
    trial_watch(t, plate);
    for (int swing = 0; swing < 4; swing++) {
        t->cues[main_hand].wrist.position.x += swing % 2 ? -0.8F : 0.8F;
        trial_glide(t, 0.4);
    }
    assert_at_least(t->fastest, 2.9);
    t->cues[main_hand].wrist.position.y -= 0.32F;
    trial_sweep(t, 0.64);
    trial_wait(t, 0.1);
    t->cues[main_hand].posture.pinch_gap = 0.08F;
    trial_glide(t, 0.2);
    t->cues[main_hand].wrist.position.y += 0.2F;
    trial_glide(t, 1);
    assert_near(trial_position(t, plate).y, 0.005, 0.001);
    assert_at_least(trial_count(t, PALPA_EVENT_IMPACT), 1);
    assert_int_equal(trial_count(t, PALPA_EVENT_BREAK), 0);
}

SCENARIO(a_plate_breaks_once_when_dropped_from_a_metre)
{
    palpa_body_id table = trial_add_table(t);
    palpa_body_id plate = add_plate(t, 1);
    trial_wait(t, 2);
    assert_int_equal(trial_count(t, PALPA_EVENT_BREAK), 1);
    assert_int_equal(trial_count(t, PALPA_EVENT_IMPACT), 1);
    palpa_event impact = trial_last(t, PALPA_EVENT_IMPACT);
    assert_int_equal(impact.body.value, plate.value);
    assert_int_equal(impact.other_body.value, table.value);
    assert_near(impact.speed, sqrt(2 * 9.81), 0.1);
    assert_near(impact.normal.y, 1, 0.001);
    assert_true(trial_body(t, plate).broken);
}

SCENARIO(a_held_plate_smashed_on_a_table_breaks_and_is_let_go)
{
    trial_add_table(t);
    palpa_body_id plate = add_plate(t, 0.6F);
    trial_start_holding(t, plate, vec3_make(0, 0.625F, 0.09F));
    t->cues[main_hand].wrist.position.y -= 0.8F;
    trial_sweep(t, 0.2);
    trial_wait(t, 0.1);
    assert_int_equal(trial_count(t, PALPA_EVENT_BREAK), 1);
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_BROKEN);
}

SCENARIO(a_slap_is_reported_with_its_hand_and_speed)
{
    palpa_body_id table = trial_add_table(t);
    t->cues[main_hand] = cue_open(vec3_make(0, 0.4F, 0), quat_identity, 0);
    trial_wait(t, 0.2);
    t->cues[main_hand].wrist.position.y -= 0.45F;
    trial_sweep(t, 0.3);
    trial_wait(t, 1);
    assert_within(trial_count(t, PALPA_EVENT_IMPACT), 1, 2);
    palpa_event impact = t->events[0];
    assert_true(impact.has_hand && impact.side == t->side && impact.body.value == table.value);
    assert_near(impact.speed, 1.5, 0.3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_throw_has_the_speed_of_the_peak),
        EITHER_HAND(a_turning_wrist_throws_along_the_tangent),
        EITHER_HAND(a_body_too_heavy_to_swing_is_not_thrown_at_the_hands_speed),
        EITHER_HAND(a_plate_survives_being_swung_and_set_down),
        EITHER_HAND(a_plate_breaks_once_when_dropped_from_a_metre),
        EITHER_HAND(a_held_plate_smashed_on_a_table_breaks_and_is_let_go),
        EITHER_HAND(a_slap_is_reported_with_its_hand_and_speed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
