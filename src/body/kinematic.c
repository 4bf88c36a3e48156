#include "body/kinematic.h"

// More than rounding, and less than anyone could see.
static const float same_place_metres = 1e-5F;
static const float same_rotation_radians = 2e-5F;

void kinematic_move(bodies *bodies, body *body, palpa_pose pose, float seconds)
{
    vec3 centre = body->state.centre_of_mass;
    vec3 travel = vec3_sub(pose_apply(pose, pose_unapply(body_pose(body), centre)), centre);
    vec3 turn = quat_turn_between(body_pose(body).rotation, pose.rotation);
    bodies_set_velocity(bodies, body, vec3_scale(travel, 1 / seconds),
                        vec3_scale(turn, 1 / seconds));
}

void kinematic_correct(bodies *bodies, body *body, palpa_pose pose)
{
    if (kinematic_is_at(body, pose))
        return;
    palpa_pose before = body->moved_in_step == bodies->step ? body->pose_before : body_pose(body);
    bodies_set_pose(bodies, body, pose);
    body->pose_before = before;
    body->moved_in_step = bodies->step;
}

bool kinematic_is_at(const body *body, palpa_pose pose)
{
    return vec3_distance(body_pose(body).position, pose.position) <
               same_place_metres * float_max(vec3_max_abs(pose.position) / 10, 1) &&
           vec3_length(quat_turn_between(body_pose(body).rotation, pose.rotation)) <
               same_rotation_radians;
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
