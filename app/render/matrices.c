#include "app/render/matrices.h"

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

matrix perspective_matrix(palpa_pose eye, view_angles angles, float near, float far)
{
    mat4 projection;
    glm_frustum(near * tanf(angles.left), near * tanf(angles.right), near * tanf(angles.down),
                near * tanf(angles.up), near, far, projection);
    return seen_from(eye, projection);
}

matrix parallel_matrix(palpa_pose centre, float half_width, float half_depth)
{
    mat4 projection;
    glm_ortho(-half_width, half_width, -half_width, half_width, -half_depth, half_depth,
              projection);
    return seen_from(centre, projection);
}

matrix page_matrix(const matrix *view, palpa_pose pose, float pixel_size)
{
    mat4 product;
    memcpy(product, view->columns, sizeof product);
    glm_translate(product, (vec3){pose.position.x, pose.position.y, pose.position.z});
    versor rotation = {pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w};
    glm_quat_rotate(product, rotation, product);
    glm_scale(product, (vec3){pixel_size, -pixel_size, pixel_size});
    matrix made;
    memcpy(made.columns, product, sizeof made.columns);
    return made;
}

bool matrix_sees(const matrix *view, palpa_bounds bounds)
{
    mat4 copy;
    memcpy(copy, view->columns, sizeof copy);
    vec4 planes[6];
    glm_frustum_planes(copy, planes);
    vec3 box[2] = {{bounds.lower.x, bounds.lower.y, bounds.lower.z},
                   {bounds.upper.x, bounds.upper.y, bounds.upper.z}};
    return glm_aabb_frustum(box, planes);
}
