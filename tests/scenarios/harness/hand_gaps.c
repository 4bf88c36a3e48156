#include "scenarios/harness/hand_gaps.h"

enum {
    narrowing_count = 16
};

void hand_skin(const palpa_hand_pose *pose, skin_bone bones[skin_bone_count])
{
    vec3 wrist = pose->joints[PALPA_JOINT_WRIST].position;
    *bones++ = (skin_bone){wrist, wrist, pose->radii[PALPA_JOINT_WRIST]};
    for (palpa_joint joint = PALPA_JOINT_THUMB_METACARPAL; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_joint parent = palpa_joint_parent(joint);
        if (parent != PALPA_JOINT_WRIST)
            *bones++ = (skin_bone){pose->joints[parent].position, pose->joints[joint].position,
                                   pose->radii[parent]};
    }
}

static float gap_at(const skin_bone *a, float share, const skin_bone *b)
{
    vec3 point = vec3_lerp(a->start, a->end, share);
    vec3 nearest = vec3_lerp(b->start, b->end, segment_nearest_share(b->start, b->end, point));
    return vec3_distance(point, nearest) - a->radius - b->radius;
}

// The gap is convex along a bone, so a ternary search finds its least.
static float gap_between(const skin_bone *a, const skin_bone *b)
{
    float low = 0;
    float high = 1;
    for (int i = 0; i < narrowing_count; i++) {
        float third = (high - low) / 3;
        if (gap_at(a, low + third, b) < gap_at(a, high - third, b))
            high -= third;
        else
            low += third;
    }
    return gap_at(a, (low + high) / 2, b);
}

float trial_hand_gap(trial *t, int first, int second)
{
    skin_bone bones[2][skin_bone_count];
    for (int i = 0; i < 2; i++) {
        palpa_hand_state state = trial_hand(t, i ? second : first);
        hand_skin(&state.pose, bones[i]);
    }
    float gap = INFINITY;
    for (const skin_bone *a = bones[0]; a < bones[0] + skin_bone_count; a++)
        for (const skin_bone *b = bones[1]; b < bones[1] + skin_bone_count; b++)
            if (gap_at(a, 0.5F, b) - vec3_distance(a->start, a->end) / 2 < gap)
                gap = fminf(gap, gap_between(a, b));
    return gap;
}
