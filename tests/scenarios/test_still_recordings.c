// Things held in real, slow hands, from the folder that PALPA_TEST_DATA names.
#include "io/recording/recording.h"
#include "scenarios/harness/stillness.h"

#include <stdio.h>

// Every take whose wrist stays under 0.25 m/s.
static const char *const slow_takes[] = {"waiting_right",    "splay_right",     "left_right_left",
                                         "left_right_right", "grab_b_right",    "finger_tap_right",
                                         "pinch_b_right",    "occlusion_d_left"};

// The wrist's motion from where it starts, at its own rate or at about 30 Hz.
static void read_path(const char *name, bool is_thinned, wrist_path *path)
{
    char file[1024];
    (void)snprintf(file, sizeof file, "%s/recordings/leap_%s.csv.gz", test_data_folder(), name);
    recording whole;
    assert_true(recording_read(file, &whole, NULL));
    recording_track track = whole.hands[whole.hands[PALPA_RIGHT].count ? PALPA_RIGHT : PALPA_LEFT];
    const palpa_hand_sample *first = track.samples;
    double hertz = (double)(track.count - 1) / (first[track.count - 1].time - first->time);
    size_t stride = is_thinned ? (size_t)lround(hertz / 30) : 1;
    path->count = 0;
    for (size_t i = 0; i < track.count && path->count < most_wrist_samples; i += stride) {
        path->times[path->count] = first[i].time - first->time;
        path->poses[path->count++] = pose_relative(first->pose.joints[PALPA_JOINT_WRIST],
                                                   first[i].pose.joints[PALPA_JOINT_WRIST]);
    }
    recording_free(&whole);
}

// Beyond this, things slide off any tray.
static void end_at_tilt(wrist_path *path)
{
    const float steepest_cosine = cosf(radians_from_degrees(20));
    for (size_t i = 0; i < path->count; i++)
        if (quat_rotate(path->poses[i].rotation, vec3_unit_y).y < steepest_cosine)
            path->count = i;
}

SCENARIO(a_pan_in_a_slow_real_hand_does_not_buzz)
{
    static wrist_path path;
    for (int is_thinned = 0; is_thinned < 2; is_thinned++) {
        double squares = 0;
        for (size_t i = 0; i < COUNT_OF(slow_takes); i++) {
            read_path(slow_takes[i], is_thinned, &path);
            squares += pow(stillness_pan_shake(t, &path), 2);
        }
        size_t take_count = COUNT_OF(slow_takes);
        double shake = sqrt(squares / (double)take_count);
        assert_at_most(shake, 2.5);
    }
}

SCENARIO(things_creep_less_on_a_held_tray_than_on_one_that_follows_the_real_samples)
{
    static wrist_path path;
    for (int is_thinned = 0; is_thinned < 2; is_thinned++) {
        float held = 0;
        float raw = 0;
        for (size_t i = 0; i < COUNT_OF(slow_takes); i++) {
            read_path(slow_takes[i], is_thinned, &path);
            end_at_tilt(&path);
            held += stillness_tray_creep(t, &path, true);
            raw += stillness_tray_creep(t, &path, false);
        }
        assert_at_most(held / raw, 1);
    }
}

int main(void)
{
    if (!test_data_folder())
        return exit_skipped;
    const struct CMUnitTest tests[] = {
        EITHER_HAND(a_pan_in_a_slow_real_hand_does_not_buzz),
        EITHER_HAND(things_creep_less_on_a_held_tray_than_on_one_that_follows_the_real_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
