// Keeps the two newest real samples, and answers along the line through them.
#include "base/memory.h"
#include "base/sized.h"
#include "tracking/gestures.h"

static const double longest_horizon_seconds = 0.07;
// Silence for this long means that the hand is lost.
static const double silence_seconds = 0.12;

typedef struct snapshot {
    double time;
    palpa_pose wrist;
    local_hand fingers;
} snapshot;

struct palpa_tracker {
    palpa_hooks hooks;
    snapshot older, newer;
    bool reported_lost;
    palpa_tracked_hand tracked;
};

void palpa_hand_sample_init(palpa_hand_sample *sample, size_t size)
{
    palpa_hand_sample defaults = {0};
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        defaults.pose.joints[joint] = pose_identity;
    sized_write(sample, size, &defaults, sizeof defaults);
}

void palpa_tracker_desc_init(palpa_tracker_desc *desc, size_t size)
{
    const palpa_tracker_desc defaults = {0};
    sized_write(desc, size, &defaults, sizeof defaults);
}

palpa_result palpa_tracker_create(const palpa_tracker_desc *desc, palpa_side side,
                                  palpa_tracker **tracker, palpa_error *error)
{
    TRY(check_present(tracker, "tracker", error));
    *tracker = NULL;
    TRY(check_side(side, error));
    palpa_tracker_desc full;
    palpa_tracker_desc_init(&full, sizeof full);
    if (desc)
        TRY(sized_read(&full, sizeof full, desc, "palpa_tracker_desc", error));
    palpa_hooks hooks;
    TRY(hooks_read(&hooks, full.hooks, error));
    palpa_tracker *made = memory_allocate(&hooks, 1, sizeof *made, error);
    if (!made)
        return PALPA_ERROR_MEMORY;
    made->hooks = hooks;
    skeleton_relaxed(side, &made->tracked.pose);
    made->newer.wrist = pose_identity;
    skeleton_to_local(made->tracked.pose.joints, &made->newer.fingers);
    made->older = made->newer;
    *tracker = made;
    return PALPA_OK;
}

void palpa_tracker_destroy(palpa_tracker *tracker)
{
    if (!tracker)
        return;
    palpa_hooks hooks = tracker->hooks;
    memory_free(&hooks, tracker);
}

static bool is_tracked(const palpa_hand_sample *sample, palpa_joint joint)
{
    return (sample->tracked_joints >> joint & 1U) && pose_is_usable(sample->pose.joints[joint]);
}

palpa_result palpa_tracker_add_sample(palpa_tracker *tracker, const palpa_hand_sample *sample,
                                      palpa_error *error)
{
    TRY(check_present(tracker, "tracker", error));
    palpa_hand_sample full = {0};
    TRY(sized_read(&full, sizeof full, sample, "palpa_hand_sample", error));
    TRY(check_time(full.time, "the sample's time", error));
    palpa_tracked_hand *tracked = &tracker->tracked;
    if (tracked->seen && full.time <= tracker->newer.time)
        return PALPA_OK;
    tracker->reported_lost = !is_tracked(&full, PALPA_JOINT_WRIST);
    if (tracker->reported_lost)
        return PALPA_OK;

    snapshot *newer = &tracker->newer;
    tracker->older = *newer;
    newer->time = full.time;
    newer->wrist = pose_normalize(full.pose.joints[PALPA_JOINT_WRIST]);
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_joint parent = palpa_joint_parent(joint);
        if (!is_tracked(&full, joint) || !is_tracked(&full, parent))
            continue;
        newer->fingers.joints[joint] = pose_relative(pose_normalize(full.pose.joints[parent]),
                                                     pose_normalize(full.pose.joints[joint]));
        if (full.pose.radii[joint] > 0 && isfinite(full.pose.radii[joint]))
            tracked->pose.radii[joint] = full.pose.radii[joint];
    }
    if (!tracked->seen)
        tracker->older = *newer;
    tracked->seen = true;
    tracked->time = full.time;
    skeleton_from_local(&newer->fingers, newer->wrist, tracked->pose.joints);
    gestures_update(tracked);
    return PALPA_OK;
}

palpa_result palpa_tracker_get_tracked(const palpa_tracker *tracker, palpa_tracked_hand *tracked,
                                       size_t size, palpa_error *error)
{
    TRY(check_present(tracker, "tracker", error));
    return sized_output(tracked, size, &tracker->tracked, sizeof tracker->tracked, error);
}

palpa_result palpa_tracker_predict(palpa_tracker *tracker, double time, palpa_target_hand *target,
                                   size_t size, palpa_error *error)
{
    TRY(check_present(tracker, "tracker", error));
    TRY(check_time(time, "time", error));
    const snapshot *older = &tracker->older;
    const snapshot *newer = &tracker->newer;
    double age = time - newer->time;
    double interval = fmax(newer->time - older->time, 1e-4);
    palpa_target_hand full = {.seen = tracker->tracked.seen, .pose = tracker->tracked.pose};
    full.lost = !full.seen || tracker->reported_lost || age > silence_seconds;
    full.lost_seconds = full.lost && full.seen ? fmax(age, 0) : 0;

    float share = (float)(fmax(fmin(age, longest_horizon_seconds), -interval) / interval);
    local_hand fingers;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        fingers.joints[joint] = pose_lerp(older->fingers.joints[joint],
                                          newer->fingers.joints[joint], float_clamp(share, 0, 1));
    skeleton_from_local(&fingers, pose_lerp(older->wrist, newer->wrist, 1 + share),
                        full.pose.joints);
    if (age < longest_horizon_seconds) {
        float rate = (float)(1 / interval);
        full.velocity = vec3_scale(vec3_sub(newer->wrist.position, older->wrist.position), rate);
        full.angular_velocity =
            vec3_scale(quat_turn_between(older->wrist.rotation, newer->wrist.rotation), rate);
    }
    return sized_output(target, size, &full, sizeof full, error);
}
