#include "workshop/wielding.h"

// How steeply each points down, which keeps the hand clear of the bench.
static const float dip_degrees[] = {
    [use_none] = 0, [use_strike] = 0, [use_grip] = 20, [use_pare] = 20};

palpa_pose tool_in_puppet(const scene_body *tool, palpa_side side, const puppet_fingers *fingers)
{
    const puppet at_origin = {pose_identity, *fingers};
    palpa_pose palm = puppet_sample(&at_origin, side, 0).pose.joints[PALPA_JOINT_PALM];
    palpa_pose grip = tool->options.grip;
    return pose_mul(palm, pose_inverse(side == PALPA_LEFT ? pose_mirror(grip) : grip));
}

quat tool_at_work(const scene_body *tool, float heading_radians)
{
    return quat_mul(
        quat_from_axis_angle(vec3_unit_y, heading_radians),
        quat_from_axis_angle(vec3_unit_x, -radians_from_degrees(dip_degrees[tool->use])));
}
