// Hands as chains of parent-relative joints, and the proportions of an average one.
#ifndef PALPA_SRC_TRACKING_SKELETON_H
#define PALPA_SRC_TRACKING_SKELETON_H

#include "base/error.h"

#include <palpa/skeleton.h>

// Each finger, the thumb too, bends at three joints.
enum {
    finger_bone_count = 3
};

// Each joint as seen from its parent. The wrist's entry is the identity.
typedef struct local_hand {
    palpa_pose joints[PALPA_JOINT_COUNT];
} local_hand;

// The joint at the base of a finger's bone: 0 is the one nearest the palm, and 3 the tip.
static inline palpa_joint finger_joint(palpa_finger finger, int bone)
{
    return (palpa_joint)(PALPA_JOINT_THUMB_TIP + 5 * (int)finger - finger_bone_count + bone);
}

// `palpa_joint_parent` for a joint known to be in range, cheap enough for inner loops.
static inline palpa_joint skeleton_parent(palpa_joint joint)
{
    bool is_finger_metacarpal = joint % 5 == PALPA_JOINT_INDEX_METACARPAL % 5;
    return joint <= PALPA_JOINT_THUMB_METACARPAL || is_finger_metacarpal ? PALPA_JOINT_WRIST
                                                                         : (palpa_joint)(joint - 1);
}

static inline bool has_joint(uint32_t joints, palpa_joint joint)
{
    return joints >> joint & 1U;
}

// How far a parent-relative rotation bends toward the palm, in radians.
static inline float joint_flexion(quat rotation)
{
    return rotation.w < 0 ? 2 * atan2f(rotation.x, -rotation.w)
                          : 2 * atan2f(-rotation.x, rotation.w);
}

static inline quat flexion_rotation(float radians)
{
    return quat_from_axis_angle(vec3_unit_x, -radians);
}

palpa_result check_side(palpa_side side, palpa_error *error);

void skeleton_to_local(const palpa_pose joints[PALPA_JOINT_COUNT], local_hand *local);
void skeleton_from_local(const local_hand *local, palpa_pose wrist,
                         palpa_pose joints[PALPA_JOINT_COUNT]);
// Joint to skin on a hand of scale 1, in metres.
float skeleton_average_radius(palpa_joint joint);
// The default posture, with its wrist at the origin.
void skeleton_relaxed(palpa_side side, palpa_hand_pose *pose);

#endif
