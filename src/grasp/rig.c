// Posing is done with motions: the rigid move, in the rig's space, from where a joint rests to
// where it now is. A bone takes its joint's motion whatever its own axes are.
#include "base/sized.h"
#include "base/warnings.h"
#include "grasp/grasp.h"
#include "grasp/rig_rest.h"
#include "grasp/rig_search.h"

// What it takes to turn a joint's motion into its bone's local transform.
typedef struct bone_link {
    palpa_pose rest;      // in the parent's frame
    vec3 position;        // at rest, in the rig's space and metres
    affine parent_frame;  // at rest
    palpa_joint moved_by; // the joint whose motion the parent has; the wrist has none
} bone_link;

struct palpa_rig {
    palpa_rig_hand hand;
    bone_link links[PALPA_JOINT_COUNT];
    uint32_t bone_count;
    palpa_hooks hooks;
    warnings warnings; // only palpa_rig_create adds any
};

void palpa_rig_desc_init(palpa_rig_desc *desc, size_t size)
{
    const palpa_rig_desc defaults = {.side = PALPA_RIGHT};
    sized_write(desc, size, &defaults, sizeof defaults);
}

static palpa_joint joint_that_moves(const palpa_rig *rig, const rig_bones *bones, int32_t bone)
{
    for (; bone != PALPA_NO_BONE; bone = bones->given[bone].parent)
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            if (rig->hand.bones[joint] == bone)
                return joint;
    return PALPA_JOINT_WRIST;
}

static palpa_result build(palpa_rig *rig, const palpa_rig_desc *desc, rig_bones *bones,
                          palpa_error *error)
{
    TRY(rig_bones_read(bones, desc, &rig->hooks, error));
    palpa_error doubt = {""};
    TRY(rig_search(bones, desc->side, desc->map, rig->hand.bones, &doubt, error));
    TRY(rig_rest_build(bones, desc, &rig->hand, error));
    if (doubt.message[0])
        warnings_add(&rig->warnings, PALPA_WARNING_RIG_DOUBT, "%s", doubt.message);
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        int32_t bone = rig->hand.bones[joint];
        if (bone == PALPA_NO_BONE)
            continue;
        int32_t parent = bones->given[bone].parent;
        rig->links[joint] =
            (bone_link){pose_normalize(bones->given[bone].rest),
                        vec3_scale(rig_bone_position(bones, bone), rig->hand.metres_per_unit),
                        parent == PALPA_NO_BONE ? affine_identity : bones->read[parent].frame,
                        joint_that_moves(rig, bones, parent)};
    }
    return PALPA_OK;
}

palpa_result palpa_rig_create(const palpa_rig_desc *desc, palpa_rig **rig, palpa_error *error)
{
    TRY(check_present(rig, "rig", error));
    *rig = NULL;
    palpa_rig_desc full;
    palpa_rig_desc_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, desc, "palpa_rig_desc", error));
    TRY(check_side(full.side, error));
    TRY(check_not_negative(full.metres_per_unit, "metres_per_unit", error));
    palpa_rig made = {.bone_count = full.bone_count};
    TRY(hooks_read(&made.hooks, full.hooks, error));
    made.warnings.hooks = &made.hooks;
    rig_bones bones = {0};
    palpa_result result = build(&made, &full, &bones, error);
    memory_free(&made.hooks, bones.read);
    TRY(result);
    made.warnings.hooks = NULL;
    *rig = memory_copy(&made.hooks, &made, 1, sizeof made, error);
    return *rig ? PALPA_OK : PALPA_ERROR_MEMORY;
}

void palpa_rig_destroy(palpa_rig *rig)
{
    if (!rig)
        return;
    palpa_hooks hooks = rig->hooks;
    memory_free(&hooks, rig);
}

bool palpa_rig_next_warning(palpa_rig *rig, palpa_warning *warning, size_t size)
{
    return rig && warnings_next(&rig->warnings, warning, size, NULL);
}

palpa_result palpa_rig_get_hand(const palpa_rig *rig, palpa_rig_hand *hand, size_t size,
                                palpa_error *error)
{
    TRY(check_present(rig, "rig", error));
    return sized_output(hand, size, &rig->hand, sizeof rig->hand, error);
}

// `motion` is the bone's, less its parent's.
static palpa_pose local_after(const bone_link *link, palpa_pose motion, float metres_per_unit)
{
    vec3 shift = vec3_sub(pose_apply(motion, link->position), link->position);
    // Seen in a mirrored frame, a turn goes the other way round its axis.
    vec3 axis = vec3_make(motion.rotation.x, motion.rotation.y, motion.rotation.z);
    vec3 local_axis = affine_unturn(&link->parent_frame, axis);
    float length = vec3_length(local_axis);
    if (length > 0)
        axis = vec3_scale(local_axis, copysignf(vec3_length(axis) / length,
                                                affine_determinant(&link->parent_frame)));
    return pose_make(
        vec3_add_scaled(link->rest.position, affine_unturn(&link->parent_frame, shift),
                        1 / metres_per_unit),
        quat_mul(quat_make(axis.x, axis.y, axis.z, motion.rotation.w), link->rest.rotation));
}

palpa_result palpa_rig_pose(const palpa_rig *rig, const palpa_hand_pose *hand, palpa_pose *locals,
                            uint32_t bone_count, palpa_error *error)
{
    TRY(check_present(rig, "rig", error));
    TRY(check_present(hand, "hand", error));
    TRY(check_present(locals, "locals", error));
    if (bone_count != rig->bone_count)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "the rig has %u bones, but there is room for %u",
                    (unsigned)rig->bone_count, (unsigned)bone_count);
    palpa_hand_pose posed = *hand;
    TRY(check_hand_pose(&posed, "hand", error));
    const palpa_hand_pose *rest = &rig->hand.rest;
    palpa_pose to_rig =
        pose_mul(rest->joints[PALPA_JOINT_WRIST], pose_inverse(posed.joints[PALPA_JOINT_WRIST]));
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        posed.joints[joint] = pose_mul(to_rig, posed.joints[joint]);
    posed.joints[PALPA_JOINT_WRIST] = rest->joints[PALPA_JOINT_WRIST];
    refit_bones(&posed, rest, &posed);

    palpa_pose motions[PALPA_JOINT_COUNT];
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        motions[joint] = pose_mul(posed.joints[joint], pose_inverse(rest->joints[joint]));
    for (palpa_joint joint = PALPA_JOINT_THUMB_METACARPAL; joint < PALPA_JOINT_COUNT; joint++) {
        const bone_link *link = &rig->links[joint];
        if (rig->hand.bones[joint] != PALPA_NO_BONE)
            locals[rig->hand.bones[joint]] =
                local_after(link, pose_relative(motions[link->moved_by], motions[joint]),
                            rig->hand.metres_per_unit);
    }
    return PALPA_OK;
}
