#include "hand/bones.h"

// The average is over about this many steps.
enum {
    remembered_count = 200
};
// A length that differs by more than this share of the hand is no noise: the hand is another's.
static const float surprising_share = 0.06F;
// A joint may point this far from its bone, as noise and anatomy have it. Scripts and some
// trackers give positions alone, and are further off.
static const float askew_radians = 0.2F;

static vec3 bone_to(const palpa_hand_pose *pose, palpa_joint joint)
{
    return vec3_sub(pose->joints[joint].position, pose->joints[palpa_joint_parent(joint)].position);
}

void bones_learn(bone_lengths *lengths, const palpa_hand_pose *pose)
{
    float seen[PALPA_JOINT_COUNT];
    float hand_length = 0;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        seen[joint] = vec3_length(bone_to(pose, joint));
        if (joint >= PALPA_JOINT_MIDDLE_METACARPAL && joint <= PALPA_JOINT_MIDDLE_TIP)
            hand_length += seen[joint];
    }
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        if (fabsf(seen[joint] - lengths->from_parent[joint]) > surprising_share * hand_length)
            lengths->count = 0;
    lengths->count += lengths->count < remembered_count;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        lengths->from_parent[joint] =
            float_lerp(lengths->from_parent[joint], seen[joint], 1 / (float)lengths->count);
}

static void aim_finger(palpa_hand_pose *pose, palpa_finger finger)
{
    quat correction = quat_identity; // each joint starts from its parent's
    for (int bone = 0; bone <= finger_bone_count; bone++) {
        palpa_joint joint = finger_joint(finger, bone);
        quat *rotation = &pose->joints[joint].rotation;
        *rotation = quat_mul(correction, *rotation);
        if (bone == finger_bone_count)
            return;
        vec3 pointing = quat_rotate(*rotation, vec3_negate(vec3_unit_z));
        vec3 along = vec3_direction(bone_to(pose, joint + 1), pointing);
        if (vec3_dot(pointing, along) >= cosf(askew_radians))
            continue;
        vec3 turn = quat_to_turn(quat_from_to(pointing, along));
        // Far askew, it is turned all the way.
        quat more = quat_from_turn(
            vec3_scale(turn, float_ramp(vec3_length(turn), askew_radians, 2 * askew_radians)));
        *rotation = quat_mul(more, *rotation);
        correction = quat_mul(more, correction);
    }
}

void bones_steady(const bone_lengths *lengths, const palpa_hand_pose *pose, palpa_hand_pose *steady)
{
    *steady = *pose;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        steady->joints[joint].position = vec3_add_scaled(
            steady->joints[palpa_joint_parent(joint)].position,
            vec3_direction(bone_to(pose, joint), vec3_zero), lengths->from_parent[joint]);
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        aim_finger(steady, finger);
}
