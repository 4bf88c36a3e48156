// Makes hands, and passes them through a tracker.
#ifndef PALPA_TESTS_TRACKING_FEED_H
#define PALPA_TESTS_TRACKING_FEED_H

#include "support/testing.h"

static inline palpa_tracker *make_tracker(palpa_side side)
{
    palpa_tracker *tracker = NULL;
    assert_ok(palpa_tracker_create(NULL, side, &tracker, NULL));
    return tracker;
}

static inline palpa_posture curled(float curl)
{
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        posture.curl[finger] = curl;
    return posture;
}

static inline palpa_hand_sample posed(double time, palpa_side side, palpa_pose wrist,
                                      palpa_posture posture)
{
    palpa_hand_sample sample;
    palpa_hand_sample_init(&sample, sizeof sample);
    sample.time = time;
    sample.tracked_joints = PALPA_ALL_JOINTS;
    assert_ok(palpa_posture_pose(&posture, side, wrist, &sample.pose, NULL));
    return sample;
}

static inline palpa_pose along_x(double metres)
{
    return pose_make(vec3_make((float)metres, 1, 0), quat_identity);
}

static inline void add(palpa_tracker *tracker, palpa_hand_sample sample)
{
    assert_ok(palpa_tracker_add_sample(tracker, &sample, NULL));
}

// A right fist.
static inline void add_wrist(palpa_tracker *tracker, double time, palpa_pose wrist)
{
    add(tracker, posed(time, PALPA_RIGHT, wrist, curled(0.8F)));
}

static inline void add_lost(palpa_tracker *tracker, double time)
{
    add(tracker, (palpa_hand_sample){.size = sizeof(palpa_hand_sample), .time = time});
}

static inline palpa_target_hand target_at(palpa_tracker *tracker, double time)
{
    palpa_target_hand target;
    assert_ok(palpa_tracker_predict(tracker, time, &target, sizeof target, NULL));
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        assert_true(pose_is_usable(target.pose.joints[joint]) && target.pose.radii[joint] > 0);
    assert_true(vec3_is_finite(target.velocity) && vec3_is_finite(target.angular_velocity));
    return target;
}

static inline palpa_tracked_hand tracked_now(const palpa_tracker *tracker)
{
    palpa_tracked_hand tracked;
    assert_ok(palpa_tracker_get_tracked(tracker, &tracked, sizeof tracked, NULL));
    return tracked;
}

static inline float wrist_x(palpa_hand_pose pose)
{
    return pose.joints[PALPA_JOINT_WRIST].position.x;
}

static inline float bone_length(const palpa_hand_pose *pose, palpa_joint joint)
{
    return vec3_distance(pose->joints[joint].position,
                         pose->joints[palpa_joint_parent(joint)].position);
}

// The most that any joint differs, in metres.
static inline float furthest_apart(const palpa_hand_pose *a, const palpa_hand_pose *b)
{
    float furthest = 0;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        furthest = float_max(furthest,
                             vec3_distance(a->joints[joint].position, b->joints[joint].position));
    return furthest;
}

// Keeps the lowest and highest of many figures.
typedef struct extent {
    double lowest, highest;
} extent;

static const extent no_extent = {INFINITY, -INFINITY};

static inline void extend(extent *range, double value)
{
    *range = (extent){fmin(range->lowest, value), fmax(range->highest, value)};
}

#define assert_all_within(range, low, high)                                                        \
    do {                                                                                           \
        assert_within((range).lowest, low, high);                                                  \
        assert_within((range).highest, low, high);                                                 \
    } while (0)

#endif
