// The hand's 26 joints, in OpenXR's order and axes. Needs no world.
//
// A joint sits at the wrist end of the bone that it is named for. Its -Z points to the fingertip
// and its +Y leaves the back of the hand, on both hands.
#ifndef PALPA_SKELETON_H
#define PALPA_SKELETON_H

#include <palpa/base.h>

typedef enum palpa_side {
    PALPA_LEFT,
    PALPA_RIGHT,
    PALPA_SIDE_COUNT,
} palpa_side;

typedef enum palpa_finger {
    PALPA_THUMB,
    PALPA_INDEX,
    PALPA_MIDDLE,
    PALPA_RING,
    PALPA_LITTLE,
    PALPA_FINGER_COUNT,
} palpa_finger;

typedef enum palpa_joint {
    PALPA_JOINT_PALM,
    PALPA_JOINT_WRIST,
    PALPA_JOINT_THUMB_METACARPAL,
    PALPA_JOINT_THUMB_PROXIMAL,
    PALPA_JOINT_THUMB_DISTAL,
    PALPA_JOINT_THUMB_TIP,
    PALPA_JOINT_INDEX_METACARPAL,
    PALPA_JOINT_INDEX_PROXIMAL,
    PALPA_JOINT_INDEX_INTERMEDIATE,
    PALPA_JOINT_INDEX_DISTAL,
    PALPA_JOINT_INDEX_TIP,
    PALPA_JOINT_MIDDLE_METACARPAL,
    PALPA_JOINT_MIDDLE_PROXIMAL,
    PALPA_JOINT_MIDDLE_INTERMEDIATE,
    PALPA_JOINT_MIDDLE_DISTAL,
    PALPA_JOINT_MIDDLE_TIP,
    PALPA_JOINT_RING_METACARPAL,
    PALPA_JOINT_RING_PROXIMAL,
    PALPA_JOINT_RING_INTERMEDIATE,
    PALPA_JOINT_RING_DISTAL,
    PALPA_JOINT_RING_TIP,
    PALPA_JOINT_LITTLE_METACARPAL,
    PALPA_JOINT_LITTLE_PROXIMAL,
    PALPA_JOINT_LITTLE_INTERMEDIATE,
    PALPA_JOINT_LITTLE_DISTAL,
    PALPA_JOINT_LITTLE_TIP,
    PALPA_JOINT_COUNT,
} palpa_joint;

// One bit for each joint, as `1U << joint`.
#define PALPA_ALL_JOINTS 0x3FFFFFFU

// A whole hand.
typedef struct palpa_hand_pose {
    palpa_pose joints[PALPA_JOINT_COUNT];
    float radii[PALPA_JOINT_COUNT]; // joint to skin, metres
} palpa_hand_pose;

// A hand described by a few numbers, for simulators, scripts and controllers.
typedef struct palpa_posture {
    uint32_t size;
    float curl[PALPA_FINGER_COUNT]; // 0 straight, 1 as in a fist; the default is relaxed
    float spread;                   // 0 fingers together, 1 splayed
    float pinch;                    // 0 leaves thumb and index to `curl`; 1 opposes their tips
    float pinch_gap;                // metres between the opposed tips' skin, 0 to 0.1
    float scale;                    // 1 is 182 mm from the wrist to the middle fingertip
} palpa_posture;

// Returns "left" or "right", or null for an invalid side.
PALPA_API const char *palpa_side_name(palpa_side side);
// Returns OpenXR's name in lower case, such as "index_tip", or null for an invalid joint.
PALPA_API const char *palpa_joint_name(palpa_joint joint);
// Returns a joint's parent. Parents have lower numbers than their children, except that the palm's
// parent is the wrist. The wrist is its own parent.
PALPA_API palpa_joint palpa_joint_parent(palpa_joint joint);
// Returns a finger's tip joint. The three joints before it are the ones that bend the finger.
PALPA_API palpa_joint palpa_finger_tip(palpa_finger finger);
// Returns the hand's size as a posture's `scale`, measured from its bone lengths.
PALPA_API float palpa_hand_pose_scale(const palpa_hand_pose *pose);

PALPA_API void palpa_posture_init(palpa_posture *posture, size_t size);
// Poses an average hand with its wrist at `wrist`. Opposed tips close on a point that stays put
// as the gap changes.
PALPA_API palpa_result palpa_posture_pose(const palpa_posture *posture, palpa_side side,
                                          palpa_pose wrist, palpa_hand_pose *pose,
                                          palpa_error *error);

#endif
