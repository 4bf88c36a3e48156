#include "tracking/fingers.h"

#include <stdlib.h>

// Trackers differ in their proportions, most of all inside the palm, but not by this much.
static const float longest_bone_share = 2;
static const float longest_bone_extra_metres = 0.03F;
static const float shortest_finger_bone_metres = 0.001F;
static const float largest_scale = 10;
static const float smallest_scale = 0.1F;
static const float largest_radius_metres = 0.06F; // at a scale of 1
// One joint bends no further, however much its held parent has missed.
static const float furthest_bend_radians = 1.9F;

void fingers_init(fingers *hand, palpa_side side)
{
    palpa_hand_pose relaxed;
    skeleton_relaxed(side, &relaxed);
    *hand = (fingers){.scale = 1};
    skeleton_to_local(relaxed.joints, &hand->relaxed);
    hand->local = hand->relaxed;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        hand->average_lengths[joint] = vec3_length(hand->relaxed.joints[joint].position);
        hand->radii[joint] = relaxed.radii[joint];
    }
}

static int compare_floats(const void *a, const void *b)
{
    float left = *(const float *)a;
    float right = *(const float *)b;
    return (left > right) - (left < right);
}

// Zero for a bone with an untracked end.
static void measure_bones(const palpa_hand_sample *sample, float lengths[PALPA_JOINT_COUNT])
{
    const palpa_pose *joints = sample->pose.joints;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_joint parent = skeleton_parent(joint);
        bool whole =
            has_joint(sample->tracked_joints, joint) && has_joint(sample->tracked_joints, parent);
        lengths[joint] = whole ? vec3_distance(joints[joint].position, joints[parent].position) : 0;
    }
}

static bool is_too_long(const fingers *hand, palpa_joint joint, float length)
{
    return length > hand->scale * (longest_bone_share * hand->average_lengths[joint] +
                                   longest_bone_extra_metres);
}

// The median over the bones, so that a few wild joints do not resize the hand.
static void estimate_scale(fingers *hand, const float lengths[PALPA_JOINT_COUNT])
{
    float scales[PALPA_JOINT_COUNT];
    size_t count = 0;
    for (palpa_joint joint = PALPA_JOINT_THUMB_METACARPAL; joint < PALPA_JOINT_COUNT; joint++)
        if (lengths[joint] > 0)
            scales[count++] = lengths[joint] / hand->average_lengths[joint];
    if (count < 3)
        return;
    qsort(scales, count, sizeof *scales, compare_floats);
    if (scales[count / 2] >= smallest_scale && scales[count / 2] <= largest_scale)
        hand->scale = scales[count / 2];
}

// Sorting is too slow for every sample, and a hand seldom changes size.
static bool scale_is_in_doubt(const fingers *hand, const float lengths[PALPA_JOINT_COUNT])
{
    float seen = 0;
    float expected = 0;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        if (lengths[joint] == 0)
            continue;
        if (!has_joint(hand->known_bones, joint))
            return true;
        seen += lengths[joint];
        expected += vec3_length(hand->local.joints[joint].position);
    }
    return fabsf(seen - expected) > 0.1F * expected;
}

static bool is_believable(const fingers *hand, const palpa_hand_sample *sample, palpa_joint joint,
                          uint32_t believed, float length)
{
    const palpa_pose *joints = sample->pose.joints;
    palpa_joint parent = skeleton_parent(joint);
    if (parent == PALPA_JOINT_WRIST)
        return !is_too_long(hand, joint, length);
    if (has_joint(believed, parent))
        return length > shortest_finger_bone_metres && !is_too_long(hand, joint, length);
    const float longest_reach_metres = 0.3F;
    return vec3_distance(joints[joint].position, joints[PALPA_JOINT_WRIST].position) <
           longest_reach_metres * hand->scale;
}

static quat within_reach(quat bend)
{
    if (fabsf(bend.w) >= cosf(furthest_bend_radians / 2))
        return bend;
    return quat_from_turn(vec3_limit(quat_to_turn(bend), furthest_bend_radians));
}

static void update_radius(fingers *hand, palpa_joint joint, float radius)
{
    if (radius > 0 && radius < largest_radius_metres * hand->scale) {
        hand->radii[joint] = radius;
        hand->known_radii |= 1U << joint;
    } else if (!has_joint(hand->known_radii, joint)) {
        hand->radii[joint] = skeleton_average_radius(joint) * hand->scale;
    }
}

void fingers_update(fingers *hand, const palpa_hand_sample *sample)
{
    float lengths[PALPA_JOINT_COUNT];
    measure_bones(sample, lengths);
    if (scale_is_in_doubt(hand, lengths))
        estimate_scale(hand, lengths);

    const palpa_pose *joints = sample->pose.joints;
    quat rotations[PALPA_JOINT_COUNT]; // in tracking space, of held joints too
    rotations[PALPA_JOINT_WRIST] = quat_normalize(joints[PALPA_JOINT_WRIST].rotation);
    update_radius(hand, PALPA_JOINT_WRIST, sample->pose.radii[PALPA_JOINT_WRIST]);
    uint32_t believed = 1U << PALPA_JOINT_WRIST;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        if (joint == PALPA_JOINT_WRIST)
            continue;
        palpa_joint parent = skeleton_parent(joint);
        palpa_pose *local = &hand->local.joints[joint];
        if (!has_joint(hand->known_bones, joint))
            local->position = vec3_scale(hand->relaxed.joints[joint].position, hand->scale);
        if (!has_joint(sample->tracked_joints, joint) ||
            !is_believable(hand, sample, joint, believed, lengths[joint])) {
            rotations[joint] = quat_mul(rotations[parent], local->rotation);
            update_radius(hand, joint, 0);
            continue;
        }
        believed |= 1U << joint;
        update_radius(hand, joint, sample->pose.radii[joint]);
        rotations[joint] = quat_normalize(joints[joint].rotation);
        local->rotation = quat_mul(quat_inverse(rotations[parent]), rotations[joint]);
        if (has_joint(believed, parent)) {
            local->position = quat_unrotate(
                rotations[parent], vec3_sub(joints[joint].position, joints[parent].position));
            hand->known_bones |= 1U << joint;
        } else {
            // It points the way that was seen, from the end of the held bone.
            local->rotation = within_reach(local->rotation);
            rotations[joint] = quat_mul(rotations[parent], local->rotation);
        }
    }
}

// Between neighbouring samples this is as good as a slerp, and several times faster.
static quat blend_rotations(quat from, quat to, float share)
{
    float keep = 1 - share;
    float take = quat_dot(from, to) < 0 ? -share : share;
    quat sum = quat_make(from.x * keep + to.x * take, from.y * keep + to.y * take,
                         from.z * keep + to.z * take, from.w * keep + to.w * take);
    float shrink = 1 / sqrtf(quat_dot(sum, sum));
    return quat_make(sum.x * shrink, sum.y * shrink, sum.z * shrink, sum.w * shrink);
}

static vec3 blend_bones(vec3 from, vec3 to, float share)
{
    vec3 chord = vec3_lerp(from, to, share);
    float chord_squared = vec3_length_squared(chord);
    float wanted = float_lerp(vec3_length_squared(from), vec3_length_squared(to), share);
    return chord_squared > 1e-12F ? vec3_scale(chord, sqrtf(wanted / chord_squared)) : to;
}

void fingers_blend(const local_hand *from, const local_hand *to, float share, local_hand *blend)
{
    if (share >= 1) {
        *blend = *to;
        return;
    }
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_pose start = from->joints[joint];
        palpa_pose end = to->joints[joint];
        blend->joints[joint] = pose_make(blend_bones(start.position, end.position, share),
                                         blend_rotations(start.rotation, end.rotation, share));
    }
}
