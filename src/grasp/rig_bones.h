// A caller's bones, checked, with each one's place in the rig's space.
#ifndef PALPA_SRC_GRASP_RIG_BONES_H
#define PALPA_SRC_GRASP_RIG_BONES_H

#include "base/memory.h"
#include "grasp/bone_name.h"

#include <palpa/rig.h>

enum {
    longest_chain = 8
};

// A frame that may be scaled, sheared or mirrored.
typedef struct affine {
    vec3 axes[3];
    vec3 origin;
} affine;

typedef struct rig_bone {
    bone_name name;
    affine frame; // in the rig's space and units
    uint32_t depth;
    int32_t first_child, next_sibling;
    // The bones in the longest line from it down, up to one more than longest_chain. 0 for a
    // helper.
    int height;
} rig_bone;

typedef struct rig_bones {
    const palpa_bone *given;
    rig_bone *read;
    int32_t count;
} rig_bones;

static const affine affine_identity = {{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, {0, 0, 0}};

float affine_determinant(const affine *frame);
// A direction of the outer space, in the frame's own coordinates.
vec3 affine_unturn(const affine *frame, vec3 direction);

// Free `bones->read` afterwards, after a failure too.
palpa_result rig_bones_read(rig_bones *bones, const palpa_rig_desc *desc, const palpa_hooks *hooks,
                            palpa_error *error);

// A bone that names no side is on that of its nearest ancestor that does.
palpa_side rig_bone_side(const rig_bones *bones, int32_t bone);

static inline vec3 rig_bone_position(const rig_bones *bones, int32_t bone)
{
    return bones->read[bone].frame.origin;
}

#endif
