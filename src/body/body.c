#include "body/body.h"

static palpa_surface_point into_world(const body *body, palpa_surface_point found)
{
    found.point = pose_apply(body_pose(body), found.point);
    found.normal = quat_rotate(body_pose(body).rotation, found.normal);
    return found;
}

palpa_surface_point body_nearest(const body *body, vec3 point)
{
    return into_world(body, palpa_shape_nearest(body->shape, pose_unapply(body_pose(body), point)));
}

palpa_surface_point body_nearest_to_segment(const body *body, vec3 start, vec3 end)
{
    palpa_pose pose = body_pose(body);
    return into_world(body, palpa_shape_nearest_to_segment(body->shape, pose_unapply(pose, start),
                                                           pose_unapply(pose, end)));
}

bool body_cast(const body *body, vec3 start, vec3 end, float radius, palpa_surface_point *hit)
{
    palpa_pose pose = body_pose(body);
    if (!palpa_shape_cast(body->shape, pose_unapply(pose, start), pose_unapply(pose, end), radius,
                          hit))
        return false;
    *hit = into_world(body, *hit);
    return true;
}

void body_add_press(body *body, body_press press)
{
    body_press *sum = &body->jointing.press;
    *sum = (body_press){vec3_add(sum->force, press.force), vec3_add(sum->torque, press.torque),
                        float_max(sum->fastest, press.fastest)};
}

vec3 body_velocity_at(const body *body, vec3 point)
{
    const palpa_port_state *state = &body->state;
    return vec3_add(state->motion.velocity, vec3_cross(state->motion.angular_velocity,
                                                       vec3_sub(point, state->centre_of_mass)));
}

float body_mass_along(const body *body, vec3 point, vec3 direction)
{
    const palpa_port_state *state = &body->state;
    vec3 lever = quat_unrotate(state->inertia_axes,
                               vec3_cross(vec3_sub(point, state->centre_of_mass), direction));
    float inverse_mass = 1 / state->mass;
    for (int axis = 0; axis < 3; axis++) {
        float arm = vec3_component(lever, axis);
        inverse_mass += arm * arm / vec3_component(state->inertia, axis);
    }
    return 1 / inverse_mass;
}

vec3 body_torque_for(const body *body, vec3 angular_acceleration)
{
    quat axes = body->state.inertia_axes;
    return quat_rotate(axes,
                       vec3_mul(body->state.inertia, quat_unrotate(axes, angular_acceleration)));
}
