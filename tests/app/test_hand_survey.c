// What `palpa doctor` measures, on trackers whose faults are known.
#include "app/commands/hand_survey.h"
#include "support/testing.h"

enum {
    most_frames = 1200
};

typedef struct tracker_faults {
    double frame_hertz, camera_hertz;
    float metres, radians;
} tracker_faults;

static palpa_hand_sample samples[most_frames];

// Ten seconds of a hand that waves at up to 1 m/s, and is lost for 0.2 s and for 0.5 s.
static hand_survey survey_of(tracker_faults faults, uint64_t seed)
{
    random_source random = {seed};
    size_t count = (size_t)(10 * faults.frame_hertz);
    palpa_pose wrist = pose_identity;
    double captured = -1;
    for (size_t frame = 0; frame < count; frame++) {
        double time = (double)frame / faults.frame_hertz;
        double capture = floor(time * faults.camera_hertz + 1e-6) / faults.camera_hertz;
        vec3 wave = {sinf(5 * (float)capture), cosf(3 * (float)capture), 0};
        if (capture > captured)
            wrist =
                pose_make(vec3_add_scaled(random_normal_vec3(&random, faults.metres), wave, 0.2F),
                          quat_turned(quat_from_turn(vec3_scale(wave, 0.5F)),
                                      random_normal_vec3(&random, faults.radians)));
        captured = capture;
        palpa_hand_sample_init(&samples[frame], sizeof *samples);
        samples[frame].time = time;
        samples[frame].pose.joints[PALPA_JOINT_WRIST] = wrist;
        bool is_lost = time < 1 || (time >= 3 && time < 3.2) || (time >= 6 && time < 6.5);
        samples[frame].tracked_joints = is_lost ? 0 : PALPA_ALL_JOINTS;
    }
    hand_survey survey;
    assert_true(hand_survey_take(samples, count, &survey));
    return survey;
}

TEST(it_finds_a_trackers_rate_repeats_jitter_and_dropouts)
{
    const double rates[][2] = {{90, 90}, {90, 30}, {72, 30}, {72, 60}, {120, 50}};
    const float jitters[] = {0.0003F, 0.001F, 0.003F};
    for (size_t run = 0; run < COUNT_OF(rates) * COUNT_OF(jitters); run++) {
        const double *hertz = rates[run / COUNT_OF(jitters)];
        float jitter = jitters[run % COUNT_OF(jitters)];
        hand_survey survey =
            survey_of((tracker_faults){hertz[0], hertz[1], jitter, 5 * jitter}, run);
        assert_near(survey.fresh_hertz, hertz[1], 0.5);
        assert_near(survey.repeated_share, 1 - hertz[1] / hertz[0], 0.01);
        assert_near(survey.jitter_metres / jitter, 1, 0.15);
        assert_near(survey.jitter_radians / (5 * jitter), 1, 0.15);
        assert_int_equal(survey.dropout_count, 2);
        assert_near(survey.dropout_seconds, 0.7, 0.03);
        assert_near(survey.longest_dropout_seconds, 0.5, 0.015);
    }
}

TEST(smooth_motion_is_no_jitter_and_a_frozen_pose_has_none_to_measure)
{
    assert_at_most(survey_of((tracker_faults){72, 30, 0, 0}, 0).jitter_metres, 0.00003);
    hand_survey frozen = survey_of((tracker_faults){90, 0.01, 0.001F, 0.01F}, 0);
    assert_true(frozen.fresh_hertz == 0 && frozen.repeated_share == 1);
    assert_true(isnan(frozen.jitter_metres) && frozen.travel_metres == 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_finds_a_trackers_rate_repeats_jitter_and_dropouts),
        cmocka_unit_test(smooth_motion_is_no_jitter_and_a_frozen_pose_has_none_to_measure),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
