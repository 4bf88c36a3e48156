#include "tracking/sample.h"

#include "base/sized.h"

// No tracking space is this large.
static const float furthest_joint_metres = 1e4F;

void palpa_hand_sample_init(palpa_hand_sample *sample, size_t size)
{
    palpa_hand_sample defaults = {0};
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        defaults.pose.joints[joint] = pose_identity;
    sized_write(sample, size, &defaults, sizeof defaults);
}

uint32_t sample_usable_joints(const palpa_hand_sample *sample)
{
    uint32_t usable = 0;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        const palpa_pose *pose = &sample->pose.joints[joint];
        // A NaN fails each comparison.
        float turn_squared = quat_dot(pose->rotation, pose->rotation);
        if (vec3_length_squared(pose->position) < furthest_joint_metres * furthest_joint_metres &&
            turn_squared > 0.01F && turn_squared < 100)
            usable |= 1U << joint;
    }
    return usable & sample->tracked_joints;
}

static bool same_pose(palpa_pose a, palpa_pose b)
{
    return a.position.x == b.position.x && a.position.y == b.position.y &&
           a.position.z == b.position.z && a.rotation.x == b.rotation.x &&
           a.rotation.y == b.rotation.y && a.rotation.z == b.rotation.z &&
           a.rotation.w == b.rotation.w;
}

// A joint that comes or goes does not make the rest fresh.
bool sample_repeats(const palpa_hand_sample *sample, const palpa_hand_sample *earlier)
{
    uint32_t shared = sample->tracked_joints & earlier->tracked_joints;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        if (has_joint(shared, joint) &&
            !same_pose(sample->pose.joints[joint], earlier->pose.joints[joint]))
            return false;
    return true;
}

palpa_result sample_read(palpa_hand_sample *ours, const palpa_hand_sample *theirs,
                         palpa_error *error)
{
    *ours = (palpa_hand_sample){0};
    TRY(sized_read(ours, sizeof *ours, theirs, "palpa_hand_sample", error));
    TRY(check_time(ours->time, "the sample's time", error));
    if ((unsigned)ours->kind > PALPA_SAMPLE_EXACT)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the sample's kind must be a palpa_sample_kind, got %d", (int)ours->kind);
    return PALPA_OK;
}
