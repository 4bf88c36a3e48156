#include "mechanism/mechanism.h"

static const float play_metres = 1e-5F;
// A float's rounding, as a share of a value of many turns.
static const float rounding_share = 2e-7F;

float twist_about(vec3 axis, quat from, quat to)
{
    quat turn = quat_mul(to, quat_inverse(from));
    float sine = vec3_dot(vec3_make(turn.x, turn.y, turn.z), axis);
    return 2 * atan2f(turn.w < 0 ? -sine : sine, fabsf(turn.w));
}

palpa_pose mechanism_pose(const mechanism *mechanism, palpa_pose base_pose, float value)
{
    const palpa_mechanism_desc *desc = &mechanism->desc;
    palpa_pose moved = pose_make(vec3_scale(desc->axis, value), quat_identity);
    if (mechanism_turns(mechanism)) {
        quat turn = quat_from_axis_angle(desc->axis, value);
        moved =
            pose_make(vec3_add_scaled(vec3_sub(desc->pivot, quat_rotate(turn, desc->pivot)),
                                      desc->axis, value * desc->pitch / (2 * half_turn_radians)),
                      turn);
    }
    return pose_normalize(pose_mul(base_pose, pose_mul(moved, mechanism->at_zero)));
}

float mechanism_offset(const mechanism *mechanism, palpa_pose pose, float value)
{
    palpa_pose there = mechanism_pose(mechanism, mechanism->base_pose, value);
    vec3 axis = mechanism_axis(mechanism);
    if (mechanism_turns(mechanism))
        return twist_about(axis, there.rotation, pose.rotation);
    vec3 anchor = pose_unapply(mechanism->at_zero, mechanism->desc.pivot);
    return vec3_dot(vec3_sub(pose_apply(pose, anchor), pose_apply(there, anchor)), axis);
}

vec3 mechanism_travel_at(const mechanism *mechanism, vec3 point)
{
    vec3 axis = mechanism_axis(mechanism);
    vec3 pivot = pose_apply(mechanism->base_pose, mechanism->desc.pivot);
    return mechanism_turns(mechanism) ? vec3_cross(axis, vec3_sub(point, pivot)) : axis;
}

void mechanism_push(mechanism *mechanism, vec3 force, vec3 point)
{
    mechanism->effort += vec3_dot(force, mechanism_travel_at(mechanism, point));
    mechanism->is_astir = true;
}

float mechanism_play(const mechanism *mechanism)
{
    return play_metres / mechanism->reach + rounding_share * fabsf(mechanism->value);
}

void mechanism_set_locked(mechanism *mechanism, bool is_locked)
{
    if (is_locked && !mechanism->is_locked)
        mechanism->locked_at = mechanism->value;
    mechanism->is_astir |= is_locked != mechanism->is_locked;
    mechanism->is_locked = is_locked;
}
