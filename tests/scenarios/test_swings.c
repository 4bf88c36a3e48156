// Hard throws and shaking, over seeded sweeps of speed, size, direction and noise.
#include "scenarios/harness/trial.h"
#include "support/swing.h"

static float degrees_between(vec3 a, vec3 b)
{
    return degrees_from_radians(atan2f(vec3_length(vec3_cross(a, b)), vec3_dot(a, b)));
}

typedef struct throw_miss {
    float speed_share, degrees;
} throw_miss;

// The ball is at the end of the arm, and the hand turns with it. The fingers open `late`.
static throw_miss throw_ball(trial *t, uint64_t seed, float speed, double late, bool brakes_sooner)
{
    trial_reset(t);
    random_source random = {seed};
    t->random.state = seed;
    t->noise_metres = seed % 2 ? 0.001F : 0;
    swing arm = swing_random(&random, speed, (swing_profile)(seed / 2 % swing_profile_count));
    if (brakes_sooner)
        swing_brake_sooner(&arm, &random);
    palpa_pose start = swing_pose(&arm, 0);
    palpa_body_id ball =
        trial_add(t, make_round(PALPA_SHAPE_SPHERE, 0.02F, 0),
                  pose_make(start.position, quat_identity), random_between(&random, 0.05F, 0.15F));
    t->port->set_gravity_scale(t->port->user, trial_body(t, ball).handle, 0);
    trial_start_holding(t, ball, start.position);
    palpa_pose in_swing = pose_relative(start, t->cues[main_hand].wrist);
    for (double began = t->time; trial_holds(t, main_hand, ball) && t->time < began + 2;) {
        double seconds = t->time + trial_step_seconds - began;
        t->cues[main_hand].wrist = pose_mul(swing_pose(&arm, seconds), in_swing);
        t->cues[main_hand].posture.pinch_gap = seconds >= arm.peak_time + late ? 0.08F : 0;
        trial_step(t);
    }
    assert_int_equal(trial_last(t, PALPA_EVENT_RELEASE).reason, PALPA_RELEASE_OPENED);
    trial_wait(t, 0.3);
    vec3 flight = trial_body(t, ball).motion.velocity;
    return (throw_miss){fabsf(vec3_length(flight) / speed - 1),
                        degrees_between(flight, swing_peak_velocity(&arm))};
}

SCENARIO(a_hard_swing_throws_with_the_velocity_of_its_peak)
{
    const float speeds[] = {4, 8, 11, 15};
    throw_miss worst = {0, 0};
    // Fingers that open at the very peak leave no sample after it, so noise counts for more.
    float worst_guess = 0;
    int wide_guesses = 0;
    for (uint64_t run = 0; run < 18 * COUNT_OF(speeds); run++) {
        uint64_t lateness = run / 6 % 3;
        throw_miss miss =
            throw_ball(t, run + 72 * t->side, speeds[run / 18], 0.03 * (double)lateness, false);
        bool is_guess = lateness == 0 && t->noise_metres > 0;
        worst.speed_share = fmaxf(worst.speed_share, miss.speed_share);
        worst.degrees = fmaxf(worst.degrees, is_guess ? 0 : miss.degrees);
        worst_guess = fmaxf(worst_guess, is_guess ? miss.degrees : 0);
        wide_guesses += is_guess && miss.degrees > 5;
    }
    assert_at_most(worst.speed_share, 0.08);
    assert_at_most(worst.degrees, 5);
    assert_at_most(worst_guess, 9);
    assert_at_most(wide_guesses, 2);
}

SCENARIO(a_swing_that_brakes_sooner_than_it_speeds_up_throws_along_its_peak)
{
    const float speeds[] = {4, 8, 11, 15};
    float worst_speed = 0;
    float worst_clean = 0;
    float worst_noisy = 0;
    int wide_throws = 0;
    for (uint64_t run = 0; run < 18 * COUNT_OF(speeds); run++) {
        throw_miss miss = throw_ball(t, 1000 + run + 72 * t->side, speeds[run / 18],
                                     0.03 * (double)(run / 6 % 3), true);
        float *worst = t->noise_metres > 0 ? &worst_noisy : &worst_clean;
        *worst = fmaxf(*worst, miss.degrees);
        worst_speed = fmaxf(worst_speed, miss.speed_share);
        wide_throws += miss.degrees > 5;
    }
    assert_at_most(worst_speed, 0.08);
    assert_at_most(worst_clean, 5);
    assert_at_most(worst_noisy, 9);
    assert_at_most(wide_throws, 2);
}

typedef struct source {
    double hertz, latency;
    float noise;
} source;

// Returns how far the solid wrist swung, beside the real one.
static float shake(trial *t, uint64_t seed, source from, float hertz, float mass, float metres)
{
    trial_reset(t);
    random_source random = {seed};
    t->random.state = seed;
    t->noise_metres = from.noise;
    vec3 way = seed % 3 ? quat_rotate(random_rotation(&random), vec3_unit_y) : vec3_unit_y;
    float phase = random_between(&random, 0, 2 * half_turn_radians);
    float onset = random_between(&random, 0.25F, 0.5F);
    t->cues[main_hand] = cue_open(vec3_zero, quat_identity, 1);
    palpa_pose across = {{0, -0.033F, -0.025F},
                         quat_from_axis_angle(vec3_unit_z, half_turn_radians / 2)};
    palpa_body_id weight = {0};
    if (mass > 0) {
        weight = trial_add(t, make_round(PALPA_SHAPE_CAPSULE, 0.017F, 0.16F), across, mass);
        assert_ok(palpa_world_grab(t->world, t->side, weight));
    }
    trial_wait(t, 0.4);
    vec3 centre = t->cues[main_hand].wrist.position;
    float farthest = 0;
    cue fist = t->cues[main_hand];
    t->cues[main_hand].tracking = cue_silent;
    double began = t->time;
    for (int step = 1, sample = 1; step <= 225; step++) {
        for (; sample / from.hertz + from.latency < step * trial_step_seconds + 1e-9; sample++) {
            float seconds = (float)(sample / from.hertz);
            float size = metres * float_ramp(fminf(seconds, 2.2F - seconds), 0, onset);
            fist.wrist.position = vec3_add_scaled(
                centre, way, size * sinf(2 * half_turn_radians * hertz * seconds + phase));
            trial_send(t, main_hand, &fist, began + sample / from.hertz);
        }
        trial_step(t);
        farthest =
            fmaxf(farthest, vec3_distance(trial_joint(t, main_hand, PALPA_JOINT_WRIST), centre));
    }
    assert_int_equal(trial_count(t, PALPA_EVENT_RELEASE), 0);
    assert_int_equal(trial_hand(t, main_hand).held.value, weight.value);
    // The noise that a late sample is carried on with keeps the target moving.
    assert_at_most(trial_hand(t, main_hand).separation, from.latency > 0 ? 0.02 : 0.005);
    return farthest / metres;
}

SCENARIO(a_shaken_weight_stays_in_the_fist_and_within_the_real_swing)
{
    const float masses[] = {0, 0.5F, 1, 1.5F, 2};
    random_source random = {t->side};
    float widest = 0;
    for (uint64_t seed = 0; seed < 35; seed++) {
        float hertz = 2 + 0.5F * (float)(seed % 7);
        float metres = seed % 4 ? random_between(&random, 0.05F, 0.2F) : 0.15F;
        source prompt = {30, 0, (seed + t->side) % 2 ? 0.0005F : 0};
        float swing = shake(t, seed + 35 * t->side, prompt, hertz, masses[seed / 7], metres);
        widest = fmaxf(widest, swing);
    }
    assert_at_most(widest, 1.25);
}

SCENARIO(a_shake_that_is_seen_late_and_with_noise_stays_within_the_real_swing)
{
    const float masses[] = {0, 1, 2};
    const double rates[] = {30, 72};
    random_source random = {t->side};
    float widest = 0;
    for (uint64_t seed = 0; seed < 42; seed++) {
        float hertz = 2 + 0.5F * (float)(seed % 7);
        float metres = seed % 4 ? random_between(&random, 0.05F, 0.15F) : 0.06F;
        source late = {rates[seed / 21], 0.033, 0.001F};
        float swing =
            shake(t, 100 + seed + 42 * t->side, late, hertz, masses[seed / 7 % 3], metres);
        widest = fmaxf(widest, swing);
    }
    assert_at_most(widest, 1.25);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_hard_swing_throws_with_the_velocity_of_its_peak),
        EITHER_HAND(a_swing_that_brakes_sooner_than_it_speeds_up_throws_along_its_peak),
        EITHER_HAND(a_shake_that_is_seen_late_and_with_noise_stays_within_the_real_swing),
        EITHER_HAND(a_shaken_weight_stays_in_the_fist_and_within_the_real_swing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
