#include "workshop/hand_form.h"

#include <palpa/vector_math.h>

// Over how wide a band two parts melt together, in metres.
static const float palm_blend = 0.011F;
static const float finger_root_blend = 0.009F;
static const float field_margin_metres = 0.028F;

static const float metacarpal_base_radius = 0.0115F;
static const float thumb_base_radius = 0.014F;
static const limb wrist_bone = {{0, -0.002F, 0.012F}, {0, -0.002F, -0.008F}, 0.0145F, 0.0145F};

bool joint_is_metacarpal(palpa_joint joint)
{
    return joint > PALPA_JOINT_WRIST && palpa_joint_parent(joint) == PALPA_JOINT_WRIST;
}

bool joint_has_bone(palpa_joint joint)
{
    return joint == PALPA_JOINT_WRIST ||
           (joint + 1 < PALPA_JOINT_COUNT && palpa_joint_parent(joint + 1) == joint);
}

float limb_distance(const limb *limb, vec3 point)
{
    float share = segment_nearest_share(limb->start, limb->end, point);
    return vec3_distance(point, vec3_lerp(limb->start, limb->end, share)) -
           float_lerp(limb->start_radius, limb->end_radius, share);
}

static void add_pads(hand_form *form)
{
    const limb *thumb = &form->bones[PALPA_JOINT_THUMB_METACARPAL];
    const limb *index = &form->bones[PALPA_JOINT_INDEX_METACARPAL];
    const limb *little = &form->bones[PALPA_JOINT_LITTLE_METACARPAL];
    const vec3 palmward = {0, -0.005F, 0};
    const limb pads[hand_pad_count] = {
        // The two sides of the wrist.
        {{-0.010F, -0.002F, 0.016F}, {-0.011F, -0.003F, -0.012F}, 0.0145F, 0.014F},
        {{0.010F, -0.002F, 0.016F}, {0.012F, -0.003F, -0.012F}, 0.0145F, 0.014F},
        // The ball of the thumb, and its web.
        {{-0.010F, -0.012F, -0.026F}, vec3_lerp(thumb->start, thumb->end, 0.7F), 0.012F, 0.011F},
        {vec3_lerp(thumb->start, thumb->end, 0.85F), vec3_lerp(index->start, index->end, 0.65F),
         0.008F, 0.007F},
        // The heel of the hand, and the ridge under the knuckles.
        {vec3_add(little->start, palmward),
         vec3_add(vec3_lerp(little->start, little->end, 0.7F), palmward), 0.0115F, 0.009F},
        {vec3_add(index->end, vec3_make(0.003F, -0.003F, -0.005F)),
         vec3_add(little->end, vec3_make(-0.003F, -0.002F, -0.006F)), 0.007F, 0.006F},
    };
    for (int pad = 0; pad < hand_pad_count; pad++)
        form->pads[pad] = pads[pad];
}

void hand_form_init(hand_form *form)
{
    *form = (hand_form){0};
    // Slightly bent, as hands mostly are, and spread so that the fingers do not melt together.
    const palpa_posture spread = {
        .size = sizeof spread, .curl = {0.15F, 0.1F, 0.1F, 0.1F, 0.1F}, .spread = 1, .scale = 1};
    palpa_hand_pose *pose = &form->pose;
    palpa_posture_pose(&spread, PALPA_RIGHT, pose_identity, pose, NULL);
    for (palpa_joint joint = PALPA_JOINT_THUMB_METACARPAL; joint < PALPA_JOINT_COUNT; joint++) {
        if (!joint_has_bone(joint))
            continue;
        float radius = joint_is_metacarpal(joint) ? metacarpal_base_radius : pose->radii[joint];
        form->bones[joint] = (limb){pose->joints[joint].position, pose->joints[joint + 1].position,
                                    radius, pose->radii[joint + 1]};
    }
    form->bones[PALPA_JOINT_THUMB_METACARPAL].start_radius = thumb_base_radius;
    form->bones[PALPA_JOINT_WRIST] = wrist_bone;
    add_pads(form);
}

static float smooth_min(float a, float b, float band)
{
    float overlap = float_max(band - fabsf(a - b), 0) / band;
    return float_min(a, b) - overlap * overlap * band / 4;
}

static float hand_distance(const void *user, vec3 point)
{
    const hand_form *form = user;
    float palm = INFINITY;
    float fingers = INFINITY;
    for (palpa_joint joint = PALPA_JOINT_THUMB_METACARPAL; joint < PALPA_JOINT_COUNT; joint++) {
        if (joint_is_metacarpal(joint))
            palm = smooth_min(palm, limb_distance(&form->bones[joint], point), palm_blend);
        else if (joint_has_bone(joint))
            fingers = float_min(fingers, limb_distance(&form->bones[joint], point));
    }
    for (int pad = 0; pad < hand_pad_count; pad++)
        palm = smooth_min(palm, limb_distance(&form->pads[pad], point), palm_blend);
    // Melting swells the palm, which would then show through what it rests on.
    return smooth_min(palm + palm_blend / 8, fingers, finger_root_blend);
}

distance_field hand_form_field(const hand_form *form)
{
    palpa_bounds bounds = bounds_of_segment(wrist_bone.start, wrist_bone.end);
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        bounds = bounds_include(bounds, form->pose.joints[joint].position);
    return (distance_field){hand_distance, form, bounds_grow(bounds, field_margin_metres)};
}
