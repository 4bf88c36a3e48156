#include "app/matrices.h"

#include <cglm/cglm.h>

#include <string.h>

static matrix seen_from(palpa_pose pose, mat4 projection)
{
    vec3 position = {pose.position.x, pose.position.y, pose.position.z};
    versor rotation = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    mat4 view, product;
    glm_quat_look(position, rotation, view);
    glm_mat4_mul(projection, view, product);
    matrix made;
    memcpy(made.columns, product, sizeof made.columns);
    return made;
}

matrix perspective_matrix(palpa_pose eye, float view_radians, float aspect, float near, float far)
{
    mat4 projection;
    glm_perspective(view_radians, aspect, near, far, projection);
    return seen_from(eye, projection);
}

matrix parallel_matrix(palpa_pose centre, float half_width, float half_depth)
{
    mat4 projection;
    glm_ortho(-half_width, half_width, -half_width, half_width, -half_depth, half_depth,
              projection);
    return seen_from(centre, projection);
}
