#include "body/freedom.h"

static const float still_metres_a_second = 0.01F;
// A body whose axis is this many times its own size away is sliding.
static const float furthest_axis_sizes = 20;
// How many times as hard it is to move against the joint.
static const float held_factor = 1000;

bool freedom_find(const body *body, freedom *found)
{
    const palpa_port_state *state = &body->state;
    const palpa_motion *motion = &state->motion;
    float size = vec3_length(bounds_half_size(palpa_shape_bounds(body->shape)));
    float speed = vec3_length(motion->velocity);
    float spin = vec3_length(motion->angular_velocity);
    if (speed + spin * size < still_metres_a_second)
        return false;
    found->turns = spin * size * furthest_axis_sizes > speed;
    found->axis =
        vec3_direction(found->turns ? motion->angular_velocity : motion->velocity, vec3_unit_x);
    vec3 to_axis =
        found->turns ? vec3_scale(vec3_cross(found->axis, motion->velocity), 1 / spin) : vec3_zero;
    float inertia = vec3_dot(found->axis, body_torque_for(body, found->axis)) +
                    state->mass * vec3_length_squared(to_axis);
    float held = held_factor * (inertia + state->mass * size * size);
    found->mass = found->turns ? held_factor * state->mass : state->mass;
    found->centre_of_mass = pose_unapply(motion->pose, vec3_add(state->centre_of_mass, to_axis));
    found->inertia = vec3_make(found->turns ? inertia : held, held, held);
    found->inertia_axes =
        quat_from_to(vec3_unit_x, quat_unrotate(motion->pose.rotation, found->axis));
    return true;
}

void freedom_follow(const freedom *freedom, bodies *bodies, body *body, palpa_pose pose,
                    vec3 added_velocity, vec3 added_spin)
{
    const palpa_motion before = body->state.motion;
    vec3 added = vec3_scale(freedom->axis,
                            vec3_dot(freedom->turns ? added_spin : added_velocity, freedom->axis));
    bodies_nudge(bodies, body, pose_normalize(pose));
    if (!freedom->turns) {
        bodies_set_velocity(bodies, body, vec3_add(before.velocity, added),
                            before.angular_velocity);
        return;
    }
    vec3 spin = vec3_add(before.angular_velocity, added);
    vec3 arm = vec3_sub(body->state.centre_of_mass, pose_apply(pose, freedom->centre_of_mass));
    bodies_set_velocity(bodies, body, vec3_cross(spin, arm), spin);
}
