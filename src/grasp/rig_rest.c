// Only the bones' positions are read, so their own axes and roll can be anything. What a rig lacks
// is taken from an average hand, laid over the joints that it has.
#include "grasp/rig_rest.h"

#include "grasp/grasp.h"

static const float common_units_metres[] = {1, 0.01F, 0.001F, 0.0254F};
static const float smallest_likely_scale = 0.5F;
static const float largest_likely_scale = 2;
// A measure of the skin outside these multiples of the average is of something else: a gap in the
// mesh, or a sleeve.
static const float thinnest_skin = 0.45F;
static const float thickest_skin = 2;

typedef struct builder {
    palpa_hand_pose *rest;
    palpa_hand_pose average; // flat; once laid over the rig, of its size and in its space
    bool known[PALPA_JOINT_COUNT];
} builder;

static vec3 position_of(const palpa_hand_pose *hand, int joint)
{
    return hand->joints[joint].position;
}

static vec3 bone_from(const palpa_hand_pose *hand, int joint)
{
    return vec3_sub(position_of(hand, joint + 1), position_of(hand, joint));
}

// The frame that the known knuckles span, which can be found alike on any two hands.
static quat knuckle_frame(const builder *builder, const palpa_hand_pose *hand)
{
    vec3 wrist = position_of(hand, PALPA_JOINT_WRIST);
    vec3 knuckles[PALPA_FINGER_COUNT] = {{0}};
    vec3 forward = vec3_zero;
    int count = 0;
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
        if (!builder->known[finger_joint(finger, 0)])
            continue;
        knuckles[count] = position_of(hand, finger_joint(finger, 0));
        forward = vec3_add(forward, vec3_sub(knuckles[count++], wrist));
    }
    vec3 across = count > 1 ? vec3_sub(knuckles[count - 1], knuckles[0])
                            : vec3_sub(knuckles[0], position_of(hand, PALPA_JOINT_THUMB_PROXIMAL));
    return quat_looking(forward, vec3_cross(across, forward));
}

// Of the rig to the average hand, along the bones that the rig has.
static float size_ratio(const builder *builder)
{
    float ours = 0;
    float average = 0;
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
        int from = PALPA_JOINT_WRIST;
        for (int joint = finger_joint(finger, 0); joint < (int)palpa_finger_tip(finger); joint++) {
            if (!builder->known[joint])
                continue;
            ours +=
                vec3_distance(position_of(builder->rest, from), position_of(builder->rest, joint));
            average += vec3_distance(position_of(&builder->average, from),
                                     position_of(&builder->average, joint));
            from = joint;
        }
    }
    return ours / average;
}

static float guess_metres_per_unit(float scale_in_units)
{
    for (size_t i = 0; i < COUNT_OF(common_units_metres); i++) {
        float scale = scale_in_units * common_units_metres[i];
        if (scale >= smallest_likely_scale && scale <= largest_likely_scale)
            return common_units_metres[i];
    }
    return 1 / scale_in_units;
}

static void lay_average_over(builder *builder, float scale)
{
    palpa_pose wrist = builder->rest->joints[PALPA_JOINT_WRIST];
    wrist.rotation = quat_mul(knuckle_frame(builder, builder->rest),
                              quat_inverse(knuckle_frame(builder, &builder->average)));
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_pose *average = &builder->average.joints[joint];
        average->position = vec3_scale(average->position, scale);
        *average = pose_mul(wrist, *average);
        builder->rest->radii[joint] = builder->average.radii[joint] * scale;
    }
    builder->rest->joints[PALPA_JOINT_WRIST] = wrist;
}

// A missing joint lies on the line to the next one that there is, or carries straight on.
static vec3 fill_joint(const builder *builder, palpa_finger finger, int joint)
{
    const palpa_hand_pose *rest = builder->rest;
    const palpa_hand_pose *average = &builder->average;
    int first = finger_joint(finger, 0);
    if (joint <= first)
        return position_of(average, joint);
    float length = vec3_length(bone_from(average, joint - 1));
    float span = length;
    for (int next = joint + 1; next <= (int)palpa_finger_tip(finger); next++) {
        span += vec3_length(bone_from(average, next - 1));
        if (builder->known[next])
            return vec3_lerp(position_of(rest, joint - 1), position_of(rest, next), length / span);
    }
    vec3 along = joint - 1 == first
                     ? bone_from(average, first)
                     : vec3_scale(bone_from(rest, joint - 2),
                                  length / vec3_length(bone_from(average, joint - 2)));
    return vec3_add(position_of(rest, joint - 1), along);
}

// `rotation`, turned as little as makes it point along a bone.
static quat pointed_along(quat rotation, vec3 bone)
{
    vec3 forward = quat_rotate(rotation, vec3_make(0, 0, -1));
    return quat_normalize(quat_mul(quat_from_to(forward, vec3_direction(bone, forward)), rotation));
}

static void build_finger(builder *builder, palpa_finger finger)
{
    palpa_pose *joints = builder->rest->joints;
    int base = finger_joint(finger, finger == PALPA_THUMB ? 0 : -1);
    int tip = palpa_finger_tip(finger);
    for (int joint = base; joint <= tip; joint++)
        if (!builder->known[joint])
            joints[joint].position = fill_joint(builder, finger, joint);
    quat rotation = builder->average.joints[base].rotation;
    for (int joint = base; joint <= tip; joint++) {
        if (joint < tip)
            rotation = pointed_along(rotation, bone_from(builder->rest, joint));
        joints[joint].rotation = rotation;
    }
}

// Metres from a point inside the character to its skin, or infinity past `reach`. It looks from
// the outside in, since a jointed model has surfaces within it.
static float skin_distance(const palpa_shape *skin, float metres_per_unit, palpa_pose from,
                           vec3 direction, float reach)
{
    vec3 inner = vec3_scale(from.position, 1 / metres_per_unit);
    vec3 outer =
        vec3_add_scaled(inner, quat_rotate(from.rotation, direction), reach / metres_per_unit);
    palpa_surface_point hit;
    return palpa_shape_cast(skin, outer, inner, 0, &hit) ? (1 - hit.share) * reach : INFINITY;
}

// Radii are measured to the pad, which is the side that touches. A rig's tip bone may be anywhere
// from the middle of the pad to past the nail; Palpa's tip is the centre of the rounded end.
static void measure_finger(palpa_hand_pose *rest, palpa_finger finger, const palpa_shape *skin,
                           float metres_per_unit)
{
    const vec3 to_pad = {0, -1, 0};
    const vec3 to_tip = {0, 0, -1};
    int tip = palpa_finger_tip(finger);
    palpa_pose last = rest->joints[tip - 1];
    float length = vec3_length(bone_from(rest, tip - 1));
    float end = skin_distance(skin, metres_per_unit, last, to_tip, 2 * length + rest->radii[tip]);
    if (isfinite(end) && end > 1.5F * rest->radii[tip])
        rest->joints[tip].position = pose_apply(last, vec3_scale(to_tip, end - rest->radii[tip]));
    // Under the first joint is the palm, which is no part of the finger.
    int first = finger_joint(finger, 0);
    for (int joint = first + 1; joint <= tip; joint++) {
        float average = rest->radii[joint];
        float pad = skin_distance(skin, metres_per_unit, rest->joints[joint], to_pad,
                                  thickest_skin * average);
        if (!isfinite(pad) || pad < thinnest_skin * average)
            continue;
        rest->radii[joint] = pad;
        if (joint == first + 1)
            rest->radii[first] *= pad / average;
    }
}

// Grips are authored against the palm joint, so in a thick hand it moves forward, to be as far
// under the skin as an average hand's is.
static void measure_palm(palpa_hand_pose *rest, const palpa_shape *skin, float metres_per_unit)
{
    const vec3 to_front = {0, -1, 0};
    palpa_pose *palm = &rest->joints[PALPA_JOINT_PALM];
    float depth = 0;
    for (palpa_finger finger = PALPA_INDEX; finger <= PALPA_RING; finger++) {
        palpa_pose pad = {position_of(rest, finger_joint(finger, 0)), palm->rotation};
        float under = skin_distance(skin, metres_per_unit, pad, to_front,
                                    thickest_skin * rest->radii[PALPA_JOINT_PALM]);
        if (isfinite(under))
            depth = float_max(depth, under - pose_unapply(*palm, pad.position).y);
    }
    const float average_depth_metres = 0.014F;
    palm->position =
        pose_apply(*palm, vec3_scale(to_front, float_max(depth - average_depth_metres, 0)));
}

static palpa_result check_bone_frames(const rig_bones *bones, const palpa_rig_hand *hand,
                                      palpa_error *error)
{
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        int32_t bone = hand->bones[joint];
        if (bone != PALPA_NO_BONE && (!isnormal(affine_determinant(&bones->read[bone].frame)) ||
                                      !(vec3_max_abs(rig_bone_position(bones, bone)) < 1e9F)))
            return FAIL(error, PALPA_ERROR_ARGUMENT,
                        "bone \"%s\" is scaled to nothing or to no finite size",
                        bones->given[bone].name);
    }
    return PALPA_OK;
}

palpa_result rig_rest_build(const rig_bones *bones, const palpa_rig_desc *desc,
                            palpa_rig_hand *hand, palpa_error *error)
{
    TRY(check_bone_frames(bones, hand, error));
    builder builder = {.rest = &hand->rest};
    const palpa_posture flat = {.size = sizeof flat, .pinch_gap = 0.06F, .scale = 1};
    TRY(palpa_posture_pose(&flat, desc->side, pose_identity, &builder.average, error));
    palpa_pose *joints = hand->rest.joints;
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        builder.known[joint] = hand->bones[joint] != PALPA_NO_BONE;
        joints[joint] = pose_identity;
        if (builder.known[joint])
            joints[joint].position = rig_bone_position(bones, hand->bones[joint]);
    }
    float ratio = size_ratio(&builder);
    if (!isnormal(ratio))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "the %s hand's fingers are all at its wrist",
                    palpa_side_name(desc->side));
    hand->metres_per_unit =
        desc->metres_per_unit > 0 ? desc->metres_per_unit : guess_metres_per_unit(ratio);
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        joints[joint].position = vec3_scale(joints[joint].position, hand->metres_per_unit);
    float scale = ratio * hand->metres_per_unit;
    lay_average_over(&builder, scale);

    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        build_finger(&builder, finger);
        if (desc->skin && builder.known[finger_joint(finger, 1)])
            measure_finger(&hand->rest, finger, desc->skin, hand->metres_per_unit);
    }
    joints[PALPA_JOINT_PALM] =
        pose_make(vec3_lerp(joints[PALPA_JOINT_MIDDLE_METACARPAL].position,
                            joints[PALPA_JOINT_MIDDLE_PROXIMAL].position, 0.5F),
                  joints[PALPA_JOINT_WRIST].rotation);
    if (desc->skin)
        measure_palm(&hand->rest, desc->skin, hand->metres_per_unit);
    return check_hand_pose(&hand->rest, "the rig's hand", error);
}
