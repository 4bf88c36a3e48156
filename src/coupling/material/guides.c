#include "coupling/material/guides.h"

#include "mechanism/joint.h"
#include "mechanism/latch.h"

// Less than this needs no support, so that what lies on a turntable can rest.
static const float least_support_newtons = 0.01F;

static float path_speed(const mechanism *mechanism, float seconds)
{
    return (mechanism->value - mechanism->value_before) / seconds;
}

void guides_see(const mechanism *mechanism, const body *moved, palpa_material_body *seen,
                float seconds)
{
    vec3 axis = mechanism_axis(mechanism);
    value_range range = latch_range(mechanism);
    bool is_still = mechanism->value == mechanism->value_before;
    seen->mass = moved->state.mass;
    seen->inertia = vec3_make(mechanism->inertia, mechanism->inertia, mechanism->inertia);
    seen->guide_axis = axis;
    seen->guide_turns = mechanism_turns(mechanism);
    seen->guide_lower = float_min(range.lower - mechanism->value, 0);
    seen->guide_upper = float_max(range.upper - mechanism->value, 0);
    // The friction on one that moved is in what the engine gave it.
    seen->guide_friction = is_still ? joint_friction(mechanism) : 0;
    float gained = is_still ? 0 : mechanism->speed - mechanism->speed_before;
    vec3 effort =
        vec3_scale(axis, mechanism->inertia * gained / seconds - mechanism->support.given);
    vec3 added =
        vec3_scale(axis, is_still ? 0 : mechanism->speed_before - path_speed(mechanism, seconds));
    if (!seen->guide_turns) {
        seen->force = effort;
        seen->added_velocity = added;
        return;
    }
    vec3 pivot = pose_apply(mechanism->base_pose, mechanism->desc.pivot);
    vec3 arm = vec3_reject(vec3_sub(moved->state.centre_of_mass, pivot), axis);
    seen->centre_of_mass = pose_unapply(seen->to, vec3_sub(moved->state.centre_of_mass, arm));
    seen->torque = effort;
    seen->added_angular_velocity = added;
}

// A blow is over by the next step, and friction or a stop needs no help to bear a load.
static float support_for(const mechanism *mechanism, float effort)
{
    value_range range = latch_range(mechanism);
    bool is_stopped =
        effort > 0 ? mechanism->value >= range.upper : mechanism->value <= range.lower;
    float borne = least_support_newtons * mechanism->reach +
                  (mechanism->speed == 0 ? joint_friction(mechanism) : 0);
    if (is_stopped || fabsf(effort) <= borne || effort * mechanism->support.last_effort <= 0)
        return 0;
    return copysignf(float_min(fabsf(effort), fabsf(mechanism->support.last_effort)), effort);
}

void guides_answer(mechanism *mechanism, bodies *bodies, body *moved,
                   const palpa_material_body *seen, float seconds)
{
    vec3 axis = seen->guide_axis;
    float effort =
        vec3_dot(seen->guide_turns ? seen->angular_impulse : seen->impulse, axis) / seconds;
    if (vec3_max_abs(seen->impulse) > 0 || mechanism->support.given != 0) {
        float stray = seen->guide_turns
                          ? twist_about(axis, seen->to.rotation, seen->moved_to.rotation)
                          : vec3_dot(vec3_sub(seen->moved_to.position, seen->to.position), axis);
        float added =
            vec3_dot(seen->guide_turns ? seen->added_angular_velocity : seen->added_velocity, axis);
        if (stray != 0 || added != 0)
            joint_move(mechanism, bodies, moved, mechanism->value + stray,
                       path_speed(mechanism, seconds) + added);
    }
    mechanism->support.next = support_for(mechanism, effort);
    mechanism->support.last_effort = effort;
}
