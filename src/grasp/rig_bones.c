#include "grasp/rig_bones.h"

enum {
    most_bones = 1 << 20,
    deepest_hierarchy = 1024
};

static vec3 affine_turn(const affine *frame, vec3 v)
{
    return vec3_add_scaled(vec3_add_scaled(vec3_scale(frame->axes[0], v.x), frame->axes[1], v.y),
                           frame->axes[2], v.z);
}

float affine_determinant(const affine *frame)
{
    return vec3_dot(frame->axes[0], vec3_cross(frame->axes[1], frame->axes[2]));
}

vec3 affine_unturn(const affine *frame, vec3 direction)
{
    const vec3 *axes = frame->axes;
    return vec3_scale(vec3_make(vec3_dot(vec3_cross(axes[1], axes[2]), direction),
                                vec3_dot(vec3_cross(axes[2], axes[0]), direction),
                                vec3_dot(vec3_cross(axes[0], axes[1]), direction)),
                      1 / affine_determinant(frame));
}

static affine frame_within(const affine *parent, const palpa_bone *bone)
{
    affine frame = {.origin = vec3_add(parent->origin, affine_turn(parent, bone->rest.position))};
    quat rotation = quat_normalize(bone->rest.rotation);
    for (int axis = 0; axis < 3; axis++)
        frame.axes[axis] = affine_turn(
            parent, quat_rotate(rotation, vec3_mul(affine_identity.axes[axis], bone->scale)));
    return frame;
}

static palpa_result check_bone(const rig_bones *bones, int32_t index, palpa_error *error)
{
    const palpa_bone *bone = &bones->given[index];
    if (!bone->name)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "bone %d has a null name", (int)index);
    if (bone->parent < PALPA_NO_BONE || bone->parent >= bones->count)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "bone \"%s\" has parent %d, but there are %d bones", bone->name,
                    (int)bone->parent, (int)bones->count);
    if (!pose_is_usable(bone->rest) || !vec3_is_finite(bone->scale))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "bone \"%s\" needs a finite rest pose and scale, and a rotation of unit length",
                    bone->name);
    return PALPA_OK;
}

// Places a bone and those of its ancestors that are not placed yet, which have a depth of 0.
static palpa_result place(rig_bones *bones, int32_t bone, palpa_error *error)
{
    int32_t waiting[deepest_hierarchy];
    int count = 0;
    for (; bone != PALPA_NO_BONE && !bones->read[bone].depth; bone = bones->given[bone].parent) {
        if (count == deepest_hierarchy)
            return FAIL(error, PALPA_ERROR_ARGUMENT,
                        "bone \"%s\" is its own ancestor, or has more than %d",
                        bones->given[bone].name, deepest_hierarchy);
        waiting[count++] = bone;
    }
    while (count) {
        int32_t child = waiting[--count];
        bool is_root = bone == PALPA_NO_BONE;
        bones->read[child] =
            (rig_bone){bone_name_read(bones->given[child].name),
                       frame_within(is_root ? &affine_identity : &bones->read[bone].frame,
                                    &bones->given[child]),
                       is_root ? 1 : bones->read[bone].depth + 1,
                       PALPA_NO_BONE,
                       PALPA_NO_BONE,
                       0};
        bone = child;
    }
    return PALPA_OK;
}

static void link_children(rig_bones *bones)
{
    for (int32_t bone = bones->count - 1; bone >= 0; bone--) {
        int32_t parent = bones->given[bone].parent;
        if (parent != PALPA_NO_BONE) {
            bones->read[bone].next_sibling = bones->read[parent].first_child;
            bones->read[parent].first_child = bone;
        }
        int height = 1;
        for (int32_t above = bone; above != PALPA_NO_BONE && !bones->read[above].name.is_helper &&
                                   height > bones->read[above].height;
             above = bones->given[above].parent) {
            bones->read[above].height = height;
            height += height <= longest_chain;
        }
    }
}

palpa_side rig_bone_side(const rig_bones *bones, int32_t bone)
{
    while (bone != PALPA_NO_BONE && bones->read[bone].name.side == PALPA_SIDE_COUNT)
        bone = bones->given[bone].parent;
    return bone == PALPA_NO_BONE ? PALPA_SIDE_COUNT : bones->read[bone].name.side;
}

palpa_result rig_bones_read(rig_bones *bones, const palpa_rig_desc *desc, const palpa_hooks *hooks,
                            palpa_error *error)
{
    if (desc->bone_count == 0 || desc->bone_count > most_bones)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "a rig needs 1 to %d bones, got %u", most_bones,
                    (unsigned)desc->bone_count);
    TRY(check_present(desc->bones, "bones", error));
    bones->given = desc->bones;
    bones->count = (int32_t)desc->bone_count;
    for (int32_t bone = 0; bone < bones->count; bone++)
        TRY(check_bone(bones, bone, error));
    bones->read = memory_allocate(hooks, desc->bone_count, sizeof *bones->read, error);
    if (!bones->read)
        return PALPA_ERROR_MEMORY;
    for (int32_t bone = 0; bone < bones->count; bone++)
        TRY(place(bones, bone, error));
    link_children(bones);
    return PALPA_OK;
}
