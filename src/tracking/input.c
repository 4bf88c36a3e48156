// Each source's joint order, axes, units and flags, turned into OpenXR's.
#include "base/sized.h"
#include "tracking/sample.h"

#include <palpa/input.h>

#include <string.h>

// Each for both orientation and position.
static const uint64_t openxr_valid_flags = 0x3;
static const uint64_t openxr_tracked_flags = 0xC;

// ARKit's bones run along +X on the left hand and -X on the right.
static const quat arkit_joint_turns[PALPA_SIDE_COUNT] = {
    [PALPA_LEFT] = {0.70710678F, 0, -0.70710678F, 0},
    [PALPA_RIGHT] = {0, 0.70710678F, 0, 0.70710678F},
};

static const float metres_per_millimetre = 0.001F;

// A handle lies aslant the palm, from its heel to the index finger. This is OpenXR's grip pose in
// the wrist's frame, on a right hand of scale 1: between those of Touch and Index controllers under
// the wrist of SteamVR's skeleton.
static const vec3 handle_centre_metres = {-0.016F, -0.034F, -0.07F};
static const vec3 up_the_handle = {-0.88F, 0.17F, -0.44F};
static const vec3 back_of_handle = {-0.44F, 0.05F, 0.9F};
static const float gripping_curl = 0.8F;
static const float triggering_curl = 0.65F;

static palpa_hand_sample blank_sample(double time, palpa_sample_kind kind)
{
    palpa_hand_sample sample;
    palpa_hand_sample_init(&sample, sizeof sample);
    sample.time = time;
    sample.kind = kind;
    return sample;
}

static void set_joint(palpa_hand_sample *sample, int joint, palpa_pose pose, float radius)
{
    sample->pose.joints[joint] = pose;
    sample->pose.radii[joint] = radius > 0 && isfinite(radius) ? radius : 0;
    sample->tracked_joints |= 1U << joint;
}

// OpenXR's palm is the middle of the middle finger's metacarpal.
static void derive_palm(palpa_hand_sample *sample)
{
    if (!has_joint(sample->tracked_joints, PALPA_JOINT_MIDDLE_METACARPAL) ||
        !has_joint(sample->tracked_joints, PALPA_JOINT_MIDDLE_PROXIMAL))
        return;
    const palpa_pose *bone = &sample->pose.joints[PALPA_JOINT_MIDDLE_METACARPAL];
    set_joint(sample, PALPA_JOINT_PALM,
              pose_make(vec3_lerp(bone[0].position, bone[1].position, 0.5F), bone[0].rotation), 0);
}

// Leaves nothing in the caller's sample that is not finite.
static palpa_result hand_over(palpa_hand_sample *made, palpa_hand_sample *sample, size_t size,
                              palpa_error *error)
{
    TRY(check_time(made->time, "time", error));
    made->tracked_joints = sample_usable_joints(made);
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        if (!has_joint(made->tracked_joints, joint))
            made->pose.joints[joint] = pose_identity;
    return sized_output(sample, size, made, sizeof *made, error);
}

// A matrix that is no rotation gives a zero quaternion, which counts as untracked.
static palpa_pose pose_from_matrix(const float *matrix)
{
    vec3 x = vec3_make(matrix[0], matrix[1], matrix[2]);
    vec3 y = vec3_make(matrix[4], matrix[5], matrix[6]);
    vec3 z = vec3_make(matrix[8], matrix[9], matrix[10]);
    vec3 position = vec3_make(matrix[12], matrix[13], matrix[14]);
    if (!(fabsf(vec3_dot(vec3_cross(x, y), z) - 1) < 0.5F))
        return pose_make(position, quat_make(0, 0, 0, 0));
    // Each row is the quaternion times one of its parts; the longest has lost the fewest digits.
    const quat rows[] = {
        {1 + x.x - y.y - z.z, x.y + y.x, x.z + z.x, y.z - z.y},
        {x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z},
        {x.z + z.x, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x},
        {y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z},
    };
    quat longest = rows[0];
    for (int row = 1; row < 4; row++)
        if (quat_dot(rows[row], rows[row]) > quat_dot(longest, longest))
            longest = rows[row];
    return pose_make(position, quat_normalize(longest));
}

palpa_result palpa_hand_sample_from_openxr(const palpa_openxr_joint *joints, double time,
                                           palpa_hand_sample *sample, size_t size,
                                           palpa_error *error)
{
    palpa_hand_sample made = blank_sample(time, PALPA_SAMPLE_PREDICTED);
    bool is_seen = false;
    for (int joint = 0; joints && joint < PALPA_JOINT_COUNT; joint++) {
        // Copied as bytes, because the caller's array has OpenXR's type.
        palpa_openxr_joint given;
        memcpy(&given, &joints[joint], sizeof given);
        is_seen |= (given.flags & openxr_tracked_flags) == openxr_tracked_flags;
        if ((given.flags & openxr_valid_flags) == openxr_valid_flags)
            set_joint(&made, joint, pose_make(given.position, given.orientation), given.radius);
    }
    // With no joint tracked, the rest are not inferred from anything: they are where it last was.
    if (!is_seen)
        made.tracked_joints = 0;
    return hand_over(&made, sample, size, error);
}

palpa_result palpa_hand_sample_from_webxr(const float *matrices, const float *radii, double time,
                                          palpa_hand_sample *sample, size_t size,
                                          palpa_error *error)
{
    palpa_hand_sample made = blank_sample(time, PALPA_SAMPLE_PREDICTED);
    for (int index = 0; matrices && index < PALPA_WEBXR_JOINT_COUNT; index++)
        set_joint(&made, PALPA_JOINT_WRIST + index, pose_from_matrix(&matrices[16 * index]),
                  radii ? radii[index] : 0);
    derive_palm(&made);
    return hand_over(&made, sample, size, error);
}

void palpa_arkit_hand_init(palpa_arkit_hand *hand, size_t size)
{
    const palpa_arkit_hand defaults = {.tracked_joints = (1U << PALPA_ARKIT_JOINT_COUNT) - 1};
    sized_write(hand, size, &defaults, sizeof defaults);
}

palpa_result palpa_hand_sample_from_arkit(const palpa_arkit_hand *hand, palpa_side side,
                                          double time, palpa_hand_sample *sample, size_t size,
                                          palpa_error *error)
{
    palpa_arkit_hand full;
    palpa_arkit_hand_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, hand, "palpa_arkit_hand", error));
    TRY(check_side(side, error));
    palpa_hand_sample made =
        blank_sample(time, full.predicted ? PALPA_SAMPLE_PREDICTED : PALPA_SAMPLE_MEASURED);
    palpa_pose anchor = pose_from_matrix(full.origin_from_anchor);
    // Up to the forearm, ARKit's order is WebXR's.
    for (int index = 0; full.tracked && index < PALPA_WEBXR_JOINT_COUNT; index++) {
        palpa_pose pose = pose_mul(anchor, pose_from_matrix(full.anchor_from_joint[index]));
        pose.rotation = quat_mul(pose.rotation, arkit_joint_turns[side]);
        set_joint(&made, PALPA_JOINT_WRIST + index, pose, 0);
    }
    derive_palm(&made);
    return hand_over(&made, sample, size, error);
}

void palpa_leap_hand_init(palpa_leap_hand *hand, size_t size)
{
    const palpa_leap_hand defaults = {.device = pose_identity};
    sized_write(hand, size, &defaults, sizeof defaults);
}

static void set_leap_joint(palpa_hand_sample *sample, int joint, palpa_pose device,
                           palpa_pose millimetres, float width)
{
    millimetres.position = vec3_scale(millimetres.position, metres_per_millimetre);
    set_joint(sample, joint, pose_mul(device, millimetres), width / 2 * metres_per_millimetre);
}

palpa_result palpa_hand_sample_from_leap(const palpa_leap_hand *hand, double time,
                                         palpa_hand_sample *sample, size_t size, palpa_error *error)
{
    palpa_hand_sample made = blank_sample(time, PALPA_SAMPLE_MEASURED);
    if (!hand)
        return hand_over(&made, sample, size, error);
    palpa_leap_hand full;
    palpa_leap_hand_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, hand, "palpa_leap_hand", error));
    TRY(check_pose(&full.device, "device", error));

    // The arm's width is across the wrist, where a radius is half its thickness; leave it unknown.
    set_leap_joint(&made, PALPA_JOINT_WRIST, full.device,
                   pose_make(full.arm.next_joint, full.palm_orientation), 0);
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        const palpa_leap_bone *bones = full.bones[finger];
        // Leap pads the thumb with a first bone of no length.
        for (int bone = finger == PALPA_THUMB; bone <= finger_bone_count; bone++)
            set_leap_joint(&made, finger_joint(finger, bone - 1), full.device,
                           pose_make(bones[bone].prev_joint, bones[bone].rotation),
                           bones[bone].width);
        const palpa_leap_bone *last = &bones[finger_bone_count];
        set_leap_joint(&made, palpa_finger_tip(finger), full.device,
                       pose_make(last->next_joint, last->rotation), last->width);
    }
    derive_palm(&made);
    return hand_over(&made, sample, size, error);
}

void palpa_controller_init(palpa_controller *controller, size_t size)
{
    const palpa_controller defaults = {.tracked = true, .pose = pose_identity, .scale = 1};
    sized_write(controller, size, &defaults, sizeof defaults);
}

static palpa_posture posture_on_controller(const palpa_controller *controller)
{
    palpa_posture posture;
    palpa_posture_init(&posture, sizeof posture);
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        posture.curl[finger] =
            finger == PALPA_INDEX
                ? float_lerp(posture.curl[finger], triggering_curl, controller->trigger)
                : float_lerp(posture.curl[finger], gripping_curl, controller->grip);
    posture.pinch = controller->trigger * (1 - controller->grip);
    posture.pinch_gap = 0;
    posture.scale = controller->scale;
    return posture;
}

palpa_result palpa_hand_sample_from_controller(const palpa_controller *controller, palpa_side side,
                                               double time, palpa_hand_sample *sample, size_t size,
                                               palpa_error *error)
{
    palpa_controller full;
    palpa_controller_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, controller, "palpa_controller", error));
    TRY(check_side(side, error));
    TRY(check_range(full.grip, 0, 1, "grip", error));
    TRY(check_range(full.trigger, 0, 1, "trigger", error));
    TRY(check_positive(full.scale, "scale", error));
    palpa_hand_sample made = blank_sample(time, PALPA_SAMPLE_PREDICTED);
    if (full.tracked && check_pose(&full.pose, "pose", NULL) == PALPA_OK) {
        palpa_pose handle = pose_make(vec3_scale(handle_centre_metres, full.scale),
                                      quat_looking(up_the_handle, back_of_handle));
        if (side == PALPA_LEFT)
            handle = pose_mirror(handle);
        palpa_posture posture = posture_on_controller(&full);
        TRY(palpa_posture_pose(&posture, side, pose_mul(full.pose, pose_inverse(handle)),
                               &made.pose, error));
        made.tracked_joints = PALPA_ALL_JOINTS;
    }
    return hand_over(&made, sample, size, error);
}
