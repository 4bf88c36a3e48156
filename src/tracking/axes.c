#include <palpa/axes.h>
#include <palpa/vector_math.h>

static const float unreal_units_per_metre = 100;
// A half turn, so it is its own inverse.
static const quat godot_joint_turn = {0, -0.70710678F, 0.70710678F, 0};

static vec3 into_palpa(vec3 v, palpa_axes from)
{
    switch (from) {
    case PALPA_AXES_PALPA:
    case PALPA_AXES_GODOT:
        return v;
    case PALPA_AXES_UNITY:
        return vec3_make(v.x, v.y, -v.z);
    case PALPA_AXES_UNREAL:
        return vec3_make(v.y, v.z, -v.x);
    }
    return vec3_make(NAN, NAN, NAN);
}

static vec3 out_of_palpa(vec3 v, palpa_axes to)
{
    // Each of the others is its own inverse.
    return to == PALPA_AXES_UNREAL ? vec3_make(-v.z, v.x, v.y) : into_palpa(v, to);
}

static bool is_left_handed(palpa_axes axes)
{
    return axes == PALPA_AXES_UNITY || axes == PALPA_AXES_UNREAL;
}

static float units_per_metre(palpa_axes axes)
{
    return axes == PALPA_AXES_UNREAL ? unreal_units_per_metre : 1;
}

palpa_vec3 palpa_convert_direction(palpa_vec3 direction, palpa_axes from, palpa_axes to)
{
    return out_of_palpa(into_palpa(direction, from), to);
}

palpa_vec3 palpa_convert_position(palpa_vec3 position, palpa_axes from, palpa_axes to)
{
    return vec3_scale(palpa_convert_direction(position, from, to),
                      units_per_metre(to) / units_per_metre(from));
}

palpa_vec3 palpa_convert_angular_velocity(palpa_vec3 spin, palpa_axes from, palpa_axes to)
{
    vec3 axis = palpa_convert_direction(spin, from, to);
    return is_left_handed(from) == is_left_handed(to) ? axis : vec3_negate(axis);
}

palpa_pose palpa_convert_pose(palpa_pose pose, palpa_axes from, palpa_axes to)
{
    quat turn = pose.rotation;
    vec3 axis = palpa_convert_angular_velocity(vec3_make(turn.x, turn.y, turn.z), from, to);
    return pose_make(palpa_convert_position(pose.position, from, to),
                     quat_make(axis.x, axis.y, axis.z, turn.w));
}

palpa_pose palpa_convert_joint(palpa_pose joint, palpa_axes from, palpa_axes to)
{
    if (from == PALPA_AXES_GODOT)
        joint.rotation = quat_mul(joint.rotation, godot_joint_turn);
    joint = palpa_convert_pose(joint, from, to);
    if (to == PALPA_AXES_GODOT)
        joint.rotation = quat_mul(joint.rotation, godot_joint_turn);
    return joint;
}
