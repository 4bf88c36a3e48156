// Mirror images, in the plane x = 0 of a pose.
#ifndef PALPA_SRC_MATERIAL_CONTACT_MIRROR_H
#define PALPA_SRC_MATERIAL_CONTACT_MIRROR_H

#include <palpa/vector_math.h>

typedef struct mirror {
    bool is_on;
    palpa_pose plane;
} mirror;

static inline vec3 flipped_x(vec3 v)
{
    return vec3_make(-v.x, v.y, v.z);
}

static inline vec3 mirror_vector(const mirror *mirror, vec3 v)
{
    return quat_rotate(mirror->plane.rotation, flipped_x(quat_unrotate(mirror->plane.rotation, v)));
}

static inline vec3 mirror_point(const mirror *mirror, vec3 point)
{
    return pose_apply(mirror->plane, flipped_x(pose_unapply(mirror->plane, point)));
}

// Whatever is in the pose's own frame must also be flipped along X.
static inline palpa_pose mirror_pose(const mirror *mirror, palpa_pose pose)
{
    return pose_mul(mirror->plane, pose_mirror(pose_relative(mirror->plane, pose)));
}

#endif
