#include "kit/mesh/hand_form.h"

#include <palpa/vector_math.h>

// The width of the band over which two parts melt together.
static const float flesh_blend_metres = 0.004F;
static const float field_margin_metres = 0.028F;

// All in metres.
static const float metacarpal_base_radius = 0.013F;
static const float thumb_base_radius = 0.015F;
static const vec3 palmward = {0, -0.003F, 0};
static const limb wrist_bone = {{0, -0.003F, 0.008F}, {0, -0.003F, -0.008F}, 0.0165F, 0.0165F};
static const sheet wrist_sheet = {
    {{{-0.0095F, -0.003F, 0.008F}, {-0.014F, -0.003F, -0.02F}, 0.017F, 0.016F},
     {{0.0095F, -0.003F, 0.008F}, {0.014F, -0.003F, -0.02F}, 0.017F, 0.016F}}};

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

// The part of a limb between two shares of its length, with other radii.
static limb part_of(limb whole, float from, float to, float start_radius, float end_radius)
{
    return (limb){vec3_lerp(whole.start, whole.end, from), vec3_lerp(whole.start, whole.end, to),
                  start_radius, end_radius};
}

static limb moved(limb limb, vec3 by)
{
    limb.start = vec3_add(limb.start, by);
    limb.end = vec3_add(limb.end, by);
    return limb;
}

static void add_sheets(hand_form *form)
{
    const limb *bones = form->bones;
    sheet *next = form->sheets;
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_LITTLE; finger++) {
        palpa_joint own = palpa_finger_tip(finger - 1) + 1;
        palpa_joint beside = palpa_finger_tip(finger) + 1;
        *next++ = (sheet){{bones[own], bones[beside]}};
        // The webs between fingers are thin, and on the side of the palm.
        *next++ = (sheet){{moved(part_of(bones[own + 1], 0, 0.2F, 0.008F, 0.004F), palmward),
                           moved(part_of(bones[beside + 1], 0, 0.2F, 0.008F, 0.004F), palmward)}};
    }
    limb thumb = bones[PALPA_JOINT_THUMB_METACARPAL];
    limb index = bones[PALPA_JOINT_INDEX_METACARPAL];
    *next++ = (sheet){{part_of(thumb, 0, 0.85F, 0.013F, 0.009F),
                       moved(part_of(index, 0, 0.62F, 0.011F, 0.008F), palmward)}};
    *next++ = wrist_sheet;
    *next = (sheet){
        {moved(part_of(bones[PALPA_JOINT_LITTLE_METACARPAL], 0, 0.7F, 0.013F, 0.009F), palmward),
         moved(part_of(bones[PALPA_JOINT_RING_METACARPAL], 0, 0.3F, 0.012F, 0.009F), palmward)}};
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
    add_sheets(form);
}

static float smooth_min(float a, float b, float band)
{
    float overlap = float_max(band - fabsf(a - b), 0) / band;
    return float_min(a, b) - overlap * overlap * band / 4;
}

static float sheet_distance(const sheet *sheet, vec3 point)
{
    const limb *a = &sheet->edges[0];
    const limb *b = &sheet->edges[1];
    float along_a = segment_nearest_share(a->start, a->end, point);
    float along_b = segment_nearest_share(b->start, b->end, point);
    const limb across = {vec3_lerp(a->start, a->end, along_a), vec3_lerp(b->start, b->end, along_b),
                         float_lerp(a->start_radius, a->end_radius, along_a),
                         float_lerp(b->start_radius, b->end_radius, along_b)};
    return limb_distance(&across, point);
}

static float hand_distance(const void *user, vec3 point)
{
    const hand_form *form = user;
    float flesh = INFINITY;
    for (int index = 0; index < sheet_count; index++)
        flesh = smooth_min(flesh, sheet_distance(&form->sheets[index], point), flesh_blend_metres);
    float bones = INFINITY;
    for (palpa_joint joint = PALPA_JOINT_THUMB_METACARPAL; joint < PALPA_JOINT_COUNT; joint++)
        if (joint_has_bone(joint))
            bones = float_min(bones, limb_distance(&form->bones[joint], point));
    return smooth_min(flesh, bones, flesh_blend_metres);
}

distance_field hand_form_field(const hand_form *form)
{
    palpa_bounds bounds = bounds_of_segment(wrist_bone.start, wrist_bone.end);
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        bounds = bounds_include(bounds, form->pose.joints[joint].position);
    return (distance_field){hand_distance, form, bounds_grow(bounds, field_margin_metres)};
}
