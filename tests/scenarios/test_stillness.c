// A jittery tracker must not shake what a slow hand holds, and the cure must not slow a quick one.
#include "scenarios/harness/stillness.h"

// A hand that sways by a centimetre or two, seen with an error that drifts and now and then slips.
static void make_path(uint64_t seed, wrist_path *path)
{
    const double rates[] = {30, 60, 110};
    random_source random = {seed};
    double hertz = rates[seed % COUNT_OF(rates)];
    float noise = random_between(&random, 0.0003F, 0.0008F) * sqrtf(30 / (float)hertz);
    vec3 sway = random_normal_vec3(&random, 0.01F);
    vec3 tilt = random_normal_vec3(&random, 0.04F);
    vec3 move_error = vec3_zero;
    vec3 turn_error = vec3_zero;
    for (path->count = 0; (double)path->count < 2.5 * hertz; path->count++) {
        double time = path->times[path->count] = (double)path->count / hertz;
        float wave = sinf(3 * (float)time);
        path->poses[path->count] =
            pose_make(vec3_add_scaled(move_error, sway, wave),
                      quat_from_turn(vec3_add_scaled(turn_error, tilt, wave)));
        float size = random_between(&random, 0, 1) < 0.05F ? 3 * noise : noise;
        move_error = vec3_add_scaled(random_normal_vec3(&random, size), move_error, 0.7F);
        turn_error = vec3_add_scaled(random_normal_vec3(&random, 10 * size), turn_error, 0.7F);
    }
}

SCENARIO(a_pan_in_a_jittery_hand_does_not_buzz)
{
    static wrist_path path;
    float worst = 0;
    for (uint64_t seed = 0; seed < 6; seed++) {
        make_path(seed + 6 * t->side, &path);
        worst = fmaxf(worst, stillness_pan_shake(t, &path));
    }
    assert_at_most(worst, 2.5);
}

// As OpenXR gives them: one for each frame, with 1 mm of noise that no filter has smoothed.
SCENARIO(a_pan_does_not_buzz_on_predicted_samples)
{
    static wrist_path path;
    const double rates[] = {60, 72, 80, 90, 120};
    random_source random = {t->side};
    float worst = 0;
    for (size_t rate = 0; rate < COUNT_OF(rates); rate++) {
        for (path.count = 0; (double)path.count < 2.5 * rates[rate]; path.count++) {
            path.times[path.count] = (double)path.count / rates[rate];
            path.poses[path.count] = pose_make(random_normal_vec3(&random, 0.001F),
                                               quat_from_turn(random_normal_vec3(&random, 0.006F)));
        }
        path.kind = PALPA_SAMPLE_PREDICTED;
        worst = fmaxf(worst, stillness_pan_shake(t, &path));
    }
    assert_at_most(worst, 2.5);
}

SCENARIO(things_creep_less_on_a_held_tray_than_on_one_that_follows_the_samples)
{
    static wrist_path path;
    float held = 0;
    float raw = 0;
    for (uint64_t seed = 0; seed < 3; seed++) {
        make_path(seed + 3 * t->side, &path);
        held += stillness_tray_creep(t, &path, true);
        raw += stillness_tray_creep(t, &path, false);
    }
    assert_at_most(held / raw, 1);
}

// The furthest that the solid wrist trails the real one, in metres.
typedef struct reach_lag {
    float setting_off; // in the first third of the way
    float arriving;
} reach_lag;

// A move of least jerk.
static reach_lag reach(trial *t, uint64_t seed, float noise, bool holds_rod)
{
    trial_reset(t);
    random_source random = {seed};
    t->random.state = seed;
    t->noise_metres = noise;
    t->sample_phase = (int)(seed % 3);
    vec3 way = quat_rotate(random_rotation(&random), vec3_unit_x);
    float metres = random_between(&random, 0.3F, 0.6F);
    float seconds = random_between(&random, 0.35F, 0.5F);
    t->cues[main_hand] = cue_open(vec3_zero, quat_identity, 1);
    if (holds_rod)
        assert_ok(palpa_world_grab(t->world, t->side,
                                   trial_add_box(t, vec3_make(0.4F, 0.02F, 0.02F),
                                                 vec3_make(0.1F, -0.033F, -0.02F), 0.3F)));
    trial_wait(t, 0.6);
    vec3 start = t->cues[main_hand].wrist.position;
    reach_lag lag = {0, 0};
    for (double began = t->time; t->time < began + seconds;) {
        float share = fminf((float)(t->time + trial_step_seconds - began) / seconds, 1);
        float real = metres * powf(share, 3) * (10 - 15 * share + 6 * share * share);
        t->cues[main_hand].wrist.position = vec3_add_scaled(start, way, real);
        trial_step(t);
        float solid = vec3_dot(vec3_sub(trial_joint(t, main_hand, PALPA_JOINT_WRIST), start), way);
        float *kept = real < metres / 3 ? &lag.setting_off : &lag.arriving;
        *kept = fmaxf(*kept, real - solid);
    }
    return lag;
}

static reach_lag mean_lag(trial *t, float noise, bool holds_rod)
{
    const int reaches = 12;
    reach_lag mean = {0, 0};
    for (int seed = 0; seed < reaches; seed++) {
        reach_lag lag = reach(t, seed, noise, holds_rod);
        mean.setting_off += lag.setting_off / (float)reaches;
        mean.arriving += lag.arriving / (float)reaches;
    }
    return mean;
}

// The first three bounds are what prediction alone leaves.
SCENARIO(steadying_adds_no_lag_to_a_fast_reach)
{
    assert_at_most(mean_lag(t, 0, true).setting_off, 0.0056);
    reach_lag empty = mean_lag(t, 0.001F, false);
    reach_lag with_rod = mean_lag(t, 0.001F, true);
    assert_at_most(empty.setting_off, 0.01);
    assert_at_most(fmaxf(empty.arriving, with_rod.arriving), 0.005);
    assert_at_most(with_rod.setting_off, 0.015);
}

SCENARIO(a_hand_whose_samples_leap_stays_finite_and_arrives)
{
    for (int seed = 0; seed < 12; seed++) {
        trial_reset(t);
        t->random.state = seed + 1;
        t->noise_metres = seed % 2 ? 0.001F : 0;
        t->cues[main_hand] = cue_open(vec3_zero, quat_identity, 0.1F);
        trial_wait(t, 0.4);
        vec3 far = vec3_scale(vec3_direction(random_normal_vec3(&t->random, 1), vec3_unit_x),
                              random_between(&t->random, 8, 25));
        t->cues[main_hand] = cue_open(far, quat_identity, 0.1F);
        trial_glide(t, random_between(&t->random, 0.04F, 0.15F));
        trial_wait(t, 3);
        assert_at_most(vec3_distance(trial_joint(t, main_hand, PALPA_JOINT_PALM), far), 0.01);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_hand_whose_samples_leap_stays_finite_and_arrives),
        EITHER_HAND(a_pan_in_a_jittery_hand_does_not_buzz),
        EITHER_HAND(a_pan_does_not_buzz_on_predicted_samples),
        EITHER_HAND(things_creep_less_on_a_held_tray_than_on_one_that_follows_the_samples),
        EITHER_HAND(steadying_adds_no_lag_to_a_fast_reach),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
