// An average right hand, posed from a few numbers. The left is its mirror image.
#include "base/sized.h"
#include "tracking/skeleton.h"

typedef struct finger_build {
    vec3 metacarpal; // in the wrist's frame, metres; the thumb's is its first bending joint
    vec3 knuckle;
    float lengths[finger_bone_count];
    float splay_radians; // at full spread, toward the thumb
} finger_build;

static const finger_build fingers[PALPA_FINGER_COUNT] = {
    {{-0.020F, -0.010F, -0.024F}, {-0.020F, -0.010F, -0.024F}, {0.042F, 0.032F, 0.022F}, 0},
    {{-0.015F, 0.001F, -0.022F}, {-0.025F, 0.002F, -0.090F}, {0.040F, 0.024F, 0.017F}, 0.26F},
    {{-0.003F, 0.002F, -0.022F}, {-0.003F, 0.004F, -0.092F}, {0.044F, 0.028F, 0.018F}, 0.02F},
    {{0.008F, 0.001F, -0.021F}, {0.018F, 0.001F, -0.086F}, {0.041F, 0.026F, 0.018F}, -0.2F},
    {{0.018F, -0.002F, -0.020F}, {0.037F, -0.004F, -0.077F}, {0.032F, 0.019F, 0.016F}, -0.46F},
};

static const float fist_flexion_radians[finger_bone_count] = {1.45F, 1.7F, 1.1F};

// Where a tip should be, and which way its nail should face, in the wrist's frame.
typedef struct tip_goal {
    vec3 position;
    vec3 nail;
} tip_goal;

// The thumb swings from beside the hand, out in front of the palm, to lie across the fist.
static const tip_goal thumb_straight = {{-0.086F, -0.024F, -0.092F}, {-0.65F, 0.6F, 0.45F}};
static const tip_goal thumb_halfway = {{-0.050F, -0.060F, -0.096F}, {-0.85F, -0.1F, 0.4F}};
static const tip_goal thumb_in_fist = {{-0.008F, -0.054F, -0.087F}, {-0.8F, -0.55F, 0}};

static const vec3 pinch_point = {-0.031F, -0.058F, -0.104F};
static const vec3 thumb_to_index = {0.1F, 0.35F, -0.931F};
static const vec3 pinching_thumb_nail = {-0.55F, -0.45F, 0.7F};
static const vec3 pinching_index_nail = {-0.05F, 0.6F, -0.8F};

// How the last joint's bend follows the middle one's when a finger reaches for a point.
static const float last_joint_coupling[2] = {1.2F, 0.65F}; // thumb, finger

void palpa_posture_init(palpa_posture *posture, size_t size)
{
    const palpa_posture defaults = {
        .curl = {0.2F, 0.14F, 0.18F, 0.22F, 0.25F}, .spread = 0.3F, .pinch_gap = 0.06F, .scale = 1};
    sized_write(posture, size, &defaults, sizeof defaults);
}

// The tip in the first bone's frame, with the other two joints bent.
static vec3 reach_of(const float *lengths, float middle_bend, float last_bend)
{
    float total = middle_bend + last_bend;
    return vec3_make(0, -lengths[1] * sinf(middle_bend) - lengths[2] * sinf(total),
                     -lengths[0] - lengths[1] * cosf(middle_bend) - lengths[2] * cosf(total));
}

// Finds the rotations that put a finger's tip on its goal, the first in the wrist's frame.
static void reach_for(palpa_finger finger, tip_goal goal, quat rotations[finger_bone_count])
{
    const float *lengths = fingers[finger].lengths;
    float coupling = last_joint_coupling[finger != PALPA_THUMB];
    vec3 wanted = vec3_sub(goal.position, fingers[finger].knuckle);
    float straighter = 0;
    float tighter = half_turn_radians / 2;
    for (int halving = 0; halving < 20; halving++) {
        float bend = (straighter + tighter) / 2;
        if (vec3_length(reach_of(lengths, bend, coupling * bend)) > vec3_length(wanted))
            straighter = bend;
        else
            tighter = bend;
    }
    vec3 reach = reach_of(lengths, straighter, coupling * straighter);
    rotations[0] =
        quat_mul(quat_looking(wanted, goal.nail), quat_inverse(quat_looking(reach, vec3_unit_y)));
    rotations[1] = flexion_rotation(straighter);
    rotations[2] = flexion_rotation(coupling * straighter);
}

static vec3 bezier(vec3 start, vec3 control, vec3 end, float share)
{
    return vec3_lerp(vec3_lerp(start, control, share), vec3_lerp(control, end, share), share);
}

static void curl_finger(const palpa_posture *posture, palpa_finger finger,
                        quat rotations[finger_bone_count])
{
    float curl = posture->curl[finger];
    if (finger == PALPA_THUMB) {
        tip_goal goal = {
            bezier(thumb_straight.position, thumb_halfway.position, thumb_in_fist.position, curl),
            bezier(thumb_straight.nail, thumb_halfway.nail, thumb_in_fist.nail, curl)};
        reach_for(finger, goal, rotations);
        return;
    }
    for (int bone = 0; bone < finger_bone_count; bone++)
        rotations[bone] = flexion_rotation(curl * fist_flexion_radians[bone]);
    float splay = fingers[finger].splay_radians * posture->spread * (1 - curl);
    rotations[0] = quat_mul(quat_from_axis_angle(vec3_unit_y, splay), rotations[0]);
}

static void blend_into_pinch(const palpa_posture *posture, palpa_finger finger,
                             quat rotations[finger_bone_count])
{
    bool is_thumb = finger == PALPA_THUMB;
    float from_centre = float_min(posture->pinch_gap / posture->scale, 0.1F) / 2 +
                        skeleton_average_radius(palpa_finger_tip(finger));
    tip_goal goal = {
        vec3_add_scaled(pinch_point, thumb_to_index, is_thumb ? -from_centre : from_centre),
        is_thumb ? pinching_thumb_nail : pinching_index_nail};
    quat pinching[finger_bone_count];
    reach_for(finger, goal, pinching);
    for (int bone = 0; bone < finger_bone_count; bone++)
        rotations[bone] = quat_slerp(rotations[bone], pinching[bone], posture->pinch);
}

static void pose_finger(const palpa_posture *posture, palpa_finger finger, palpa_pose *joints)
{
    const finger_build *build = &fingers[finger];
    quat rotations[finger_bone_count];
    curl_finger(posture, finger, rotations);
    if (finger <= PALPA_INDEX && posture->pinch > 0)
        blend_into_pinch(posture, finger, rotations);

    palpa_pose *chain = &joints[finger_joint(finger, 0)];
    if (finger != PALPA_THUMB)
        chain[-1] =
            pose_make(build->metacarpal,
                      quat_looking(vec3_sub(build->knuckle, build->metacarpal), vec3_unit_y));
    chain[0] = pose_make(build->knuckle, rotations[0]);
    for (int bone = 1; bone <= finger_bone_count; bone++)
        chain[bone] = pose_mul(
            chain[bone - 1], pose_make(vec3_make(0, 0, -build->lengths[bone - 1]),
                                       bone < finger_bone_count ? rotations[bone] : quat_identity));
}

static palpa_result check_posture(const palpa_posture *posture, palpa_error *error)
{
    for (int finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        TRY(check_range(posture->curl[finger], 0, 1, "curl", error));
    TRY(check_range(posture->spread, 0, 1, "spread", error));
    TRY(check_range(posture->pinch, 0, 1, "pinch", error));
    TRY(check_not_negative(posture->pinch_gap, "pinch_gap", error));
    return check_positive(posture->scale, "scale", error);
}

palpa_result palpa_posture_pose(const palpa_posture *posture, palpa_side side, palpa_pose wrist,
                                palpa_hand_pose *pose, palpa_error *error)
{
    palpa_posture full;
    palpa_posture_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, posture, "palpa_posture", error));
    TRY(check_posture(&full, error));
    TRY(check_side(side, error));
    TRY(check_pose(&wrist, "wrist", error));
    TRY(check_present(pose, "pose", error));

    palpa_pose *joints = pose->joints;
    joints[PALPA_JOINT_WRIST] = pose_identity;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        pose_finger(&full, finger, joints);
    joints[PALPA_JOINT_PALM] =
        pose_make(vec3_lerp(fingers[PALPA_MIDDLE].metacarpal, fingers[PALPA_MIDDLE].knuckle, 0.5F),
                  quat_identity);
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_pose sided = side == PALPA_LEFT ? pose_mirror(joints[joint]) : joints[joint];
        sided.position = vec3_scale(sided.position, full.scale);
        joints[joint] = pose_mul(wrist, sided);
        pose->radii[joint] = skeleton_average_radius(joint) * full.scale;
    }
    return PALPA_OK;
}

void skeleton_relaxed(palpa_side side, palpa_hand_pose *pose)
{
    palpa_posture relaxed;
    palpa_posture_init(&relaxed, sizeof relaxed);
    palpa_posture_pose(&relaxed, side, pose_identity, pose, NULL);
}
