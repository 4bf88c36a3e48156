// The predictor alone, with no world: a waving hand, tracked at 30 Hz and 30 ms late, drawn at 90
// Hz.
#include <palpa/tracking.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

static const double latency_seconds = 0.03;
static palpa_error error;

static void check(palpa_result result)
{
    if (result != PALPA_OK) {
        (void)fprintf(stderr, "%s\n", error.message);
        exit(EXIT_FAILURE);
    }
}

static float true_x(double time)
{
    return 0.2F * (float)sin(6 * time);
}

// Stands in for your tracker. palpa/input.h converts OpenXR's joints, and others', to this.
static palpa_hand_sample capture(double time)
{
    palpa_hand_sample sample;
    palpa_hand_sample_init(&sample, sizeof sample);
    sample.time = time; // when the pose was true, not when it arrived
    sample.tracked_joints = PALPA_ALL_JOINTS;
    palpa_posture relaxed;
    palpa_posture_init(&relaxed, sizeof relaxed);
    palpa_pose wrist = {{true_x(time), 1.2F, -0.3F}, {0, 0, 0, 1}};
    check(palpa_posture_pose(&relaxed, PALPA_RIGHT, wrist, &sample.pose, &error));
    return sample;
}

int main(void)
{
    palpa_tracker *tracker;
    check(palpa_tracker_create(NULL, PALPA_RIGHT, &tracker, &error));
    palpa_hand_sample newest;
    float sample_miss = 0;
    float target_miss = 0;
    for (int frame = 0; frame < 270; frame++) {
        double now = frame / 90.0;
        if (frame % 3 == 0) {
            newest = capture(now - latency_seconds);
            check(palpa_tracker_add_sample(tracker, &newest, &error));
        }
        palpa_target_hand target;
        check(palpa_tracker_predict(tracker, now, &target, sizeof target, &error));
        if (now < 0.5) // it takes a few samples to learn the motion
            continue;
        float sampled = newest.pose.joints[PALPA_JOINT_WRIST].position.x;
        float predicted = target.pose.joints[PALPA_JOINT_WRIST].position.x;
        sample_miss = fmaxf(sample_miss, fabsf(sampled - true_x(now)));
        target_miss = fmaxf(target_miss, fabsf(predicted - true_x(now)));
    }
    printf("The newest sample is up to %.0f mm off, and the prediction %.0f mm.\n",
           1000 * sample_miss, 1000 * target_miss);
    palpa_tracker_destroy(tracker);
    return target_miss < sample_miss / 4 ? EXIT_SUCCESS : EXIT_FAILURE;
}
