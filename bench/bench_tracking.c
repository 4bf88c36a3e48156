// One hand's new sample and one query, beside linear extrapolation of all 26 joints.
#include "measuring.h"

#include <palpa/palpa.h>
#include <palpa/vector_math.h>

#include <stdio.h>

enum {
    sample_count = 120,
    updates_per_round = 20000,
    round_count = 9,
};

static const double interval_seconds = 1.0 / 30;
static const double ahead_seconds = 0.02;

static palpa_hand_sample samples[sample_count];
// Keeps the compiler from dropping work whose result is unused.
static volatile float sink;
static meter memory;

// One loop of a hand that swings, turns, opens and closes.
static void make_samples(void)
{
    for (int index = 0; index < sample_count; index++) {
        float phase = 8 * half_turn_radians * (float)index / sample_count;
        palpa_posture posture;
        palpa_posture_init(&posture, sizeof posture);
        for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
            posture.curl[finger] = 0.5F + 0.45F * sinf(phase + 0.3F * (float)finger);
        vec3 swing = vec3_make(sinf(phase), cosf(phase), sinf(2 * phase) / 2);
        palpa_hand_sample_init(&samples[index], sizeof samples[index]);
        samples[index].tracked_joints = PALPA_ALL_JOINTS;
        palpa_posture_pose(&posture, PALPA_RIGHT,
                           pose_make(vec3_scale(swing, 0.2F), quat_from_turn(swing)),
                           &samples[index].pose, NULL);
    }
}

// With three queries to a sample, the fingers are mostly between two poses, which costs more.
static double time_palpa(int queries)
{
    palpa_tracker_desc desc;
    palpa_tracker_desc_init(&desc, sizeof desc);
    desc.hooks = &memory.hooks;
    palpa_tracker *tracker;
    if (palpa_tracker_create(&desc, PALPA_RIGHT, &tracker, NULL) != PALPA_OK)
        return NAN;
    double start = processor_seconds();
    for (int update = 0; update < updates_per_round; update++) {
        palpa_hand_sample *sample = &samples[update % sample_count];
        sample->time = update * interval_seconds;
        palpa_target_hand target = {0};
        palpa_tracker_add_sample(tracker, sample, NULL);
        for (int query = 0; query < queries; query++)
            palpa_tracker_predict(tracker,
                                  sample->time + ahead_seconds + query * interval_seconds / queries,
                                  &target, sizeof target, NULL);
        sink = target.pose.joints[PALPA_JOINT_INDEX_TIP].position.x;
    }
    double seconds = processor_seconds() - start;
    palpa_tracker_destroy(tracker);
    return seconds;
}

static double time_linear(void)
{
    float share = (float)(1 + ahead_seconds / interval_seconds);
    double start = processor_seconds();
    for (int update = 0; update < updates_per_round; update++) {
        const palpa_pose *older = samples[update % sample_count].pose.joints;
        const palpa_pose *newer = samples[(update + 1) % sample_count].pose.joints;
        for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
            palpa_pose ahead = pose_lerp(older[joint], newer[joint], share);
            sink = vec3_length_squared(ahead.position) + quat_dot(ahead.rotation, quat_identity);
        }
    }
    return processor_seconds() - start;
}

int main(int argument_count, char **arguments)
{
    meter_start(&memory);
    make_samples();
    double palpa = INFINITY;
    double at_90_hz = INFINITY;
    double linear = INFINITY;
    for (int round = 0; round < round_count; round++) {
        palpa = fmin(palpa, time_palpa(1));
        at_90_hz = fmin(at_90_hz, time_palpa(3));
        linear = fmin(linear, time_linear());
    }
    if (wants_rows(argument_count, arguments)) {
        print_table_row((table_row){"tracking", "a sample and three predictions",
                                    1e3 * at_90_hz / updates_per_round, "linear extrapolation",
                                    3e3 * linear / updates_per_round, memory.most_bytes});
        return 0;
    }
    double to_microseconds = 1e6 / updates_per_round;
    printf("tracking: one hand's update and query %.2f us; linear extrapolation %.2f us; "
           "ratio %.2f\n",
           palpa * to_microseconds, linear * to_microseconds, palpa / linear);
    printf("tracking: an update and three queries %.2f us; linear extrapolation %.2f us; "
           "ratio %.2f\n",
           at_90_hz * to_microseconds, 3 * linear * to_microseconds, at_90_hz / (3 * linear));
    return 0;
}
