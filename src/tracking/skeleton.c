#include "tracking/skeleton.h"

#include "base/simd.h"

// Along the bones, from the wrist to the middle fingertip of a hand of scale 1.
static const float average_length_metres = 0.182F;

#define FINGER_NAMES(finger)                                                                       \
    finger "_metacarpal", finger "_proximal", finger "_intermediate", finger "_distal",            \
        finger "_tip"

static const char *const joint_names[PALPA_JOINT_COUNT] = {
    "palm",
    "wrist",
    "thumb_metacarpal",
    "thumb_proximal",
    "thumb_distal",
    "thumb_tip",
    FINGER_NAMES("index"),
    FINGER_NAMES("middle"),
    FINGER_NAMES("ring"),
    FINGER_NAMES("little"),
};

static const float average_radii_metres[PALPA_JOINT_COUNT] = {
    0.013F, 0.018F,                             // palm, wrist
    0.016F, 0.0115F, 0.010F,  0.009F,           // thumb
    0.013F, 0.0105F, 0.009F,  0.008F,  0.0075F, // index
    0.013F, 0.0105F, 0.009F,  0.008F,  0.0075F, // middle
    0.013F, 0.010F,  0.0085F, 0.0077F, 0.0072F, // ring
    0.013F, 0.0095F, 0.0078F, 0.007F,  0.0065F, // little
};

const char *palpa_side_name(palpa_side side)
{
    return side == PALPA_LEFT ? "left" : side == PALPA_RIGHT ? "right" : NULL;
}

const char *palpa_joint_name(palpa_joint joint)
{
    return (unsigned)joint < PALPA_JOINT_COUNT ? joint_names[joint] : NULL;
}

palpa_joint palpa_joint_parent(palpa_joint joint)
{
    return (unsigned)joint < PALPA_JOINT_COUNT ? skeleton_parent(joint) : PALPA_JOINT_WRIST;
}

palpa_joint palpa_finger_tip(palpa_finger finger)
{
    return (unsigned)finger < PALPA_FINGER_COUNT ? finger_joint(finger, finger_bone_count)
                                                 : PALPA_JOINT_WRIST;
}

float palpa_hand_pose_scale(const palpa_hand_pose *pose)
{
    if (!pose)
        return 1;
    // Trackers disagree on where a metacarpal starts, so go straight to the knuckle.
    vec3 from = pose->joints[PALPA_JOINT_WRIST].position;
    float length = 0;
    for (int joint = PALPA_JOINT_MIDDLE_PROXIMAL; joint <= PALPA_JOINT_MIDDLE_TIP; joint++) {
        length += vec3_distance(from, pose->joints[joint].position);
        from = pose->joints[joint].position;
    }
    return length / average_length_metres;
}

palpa_result check_side(palpa_side side, palpa_error *error)
{
    if (palpa_side_name(side))
        return PALPA_OK;
    return FAIL(error, PALPA_ERROR_ARGUMENT, "side must be PALPA_LEFT or PALPA_RIGHT, got %d",
                (int)side);
}

void skeleton_to_local(const palpa_pose joints[PALPA_JOINT_COUNT], local_hand *local)
{
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        local->joints[joint] = pose_relative(joints[skeleton_parent(joint)], joints[joint]);
    local->joints[PALPA_JOINT_WRIST] = pose_identity;
}

typedef struct quad_pose {
    quad position, rotation;
} quad_pose;

static inline quad cross_of(quad a, quad b)
{
    return (quad){a[1], a[2], a[0], a[3]} * (quad){b[2], b[0], b[1], b[3]} -
           (quad){a[2], a[0], a[1], a[3]} * (quad){b[1], b[2], b[0], b[3]};
}

// As pose_mul, in half the instructions: a prediction is mostly this.
static inline quad_pose compose(quad_pose parent, const palpa_pose *child)
{
    quad a = parent.rotation;
    quad b = quad_load(&child->rotation.x);
    quad offset = quad_load(&child->position.x);
    quad twice_cross = cross_of(a, offset) * 2;
    return (quad_pose){parent.position + (offset + twice_cross * a[3] + cross_of(a, twice_cross)),
                       a[3] * b + a[0] * ((quad){b[3], b[2], b[1], b[0]} * (quad){1, -1, 1, -1}) +
                           a[1] * ((quad){b[2], b[3], b[0], b[1]} * (quad){1, 1, -1, -1}) +
                           a[2] * ((quad){b[1], b[0], b[3], b[2]} * (quad){-1, 1, 1, -1})};
}

void skeleton_from_local(const local_hand *local, palpa_pose wrist,
                         palpa_pose joints[PALPA_JOINT_COUNT])
{
    const quad_pose root = {quad_load(&wrist.position.x), quad_load(&wrist.rotation.x)};
    quad_pose last = root;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        // Each joint's parent is the wrist, or else the joint before it.
        last = compose(skeleton_parent(joint) == PALPA_JOINT_WRIST ? root : last,
                       &local->joints[joint]);
        // The position's fourth lane falls on the rotation, which is stored after it.
        quad_store(&joints[joint].position.x, last.position);
        quad_store(&joints[joint].rotation.x, last.rotation);
    }
    joints[PALPA_JOINT_WRIST] = wrist;
}

float skeleton_average_radius(palpa_joint joint)
{
    return average_radii_metres[joint];
}
