#include "body/kinematic.h"

void kinematic_move(bodies *bodies, body *body, palpa_pose pose, float seconds)
{
    vec3 centre = body->state.centre_of_mass;
    vec3 travel = vec3_sub(pose_apply(pose, pose_unapply(body_pose(body), centre)), centre);
    vec3 turn = quat_turn_between(body_pose(body).rotation, pose.rotation);
    bodies_set_velocity(bodies, body, vec3_scale(travel, 1 / seconds),
                        vec3_scale(turn, 1 / seconds));
}

bool kinematic_has_velocity(const body *body)
{
    return vec3_max_abs(body->state.motion.velocity) > 0 ||
           vec3_max_abs(body->state.motion.angular_velocity) > 0;
}

palpa_pose kinematic_foresee(const body *body, float seconds)
{
    const palpa_motion *motion = &body->state.motion;
    vec3 centre = body->state.centre_of_mass;
    quat turn = quat_from_turn(vec3_scale(motion->angular_velocity, seconds));
    return pose_make(vec3_add(vec3_add_scaled(centre, motion->velocity, seconds),
                              quat_rotate(turn, vec3_sub(motion->pose.position, centre))),
                     quat_mul(turn, motion->pose.rotation));
}
