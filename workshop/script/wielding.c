#include "workshop/script/wielding.h"

// How steeply each points down, which keeps the hand clear of the bench.
static const float dip_degrees[] = {
    [use_none] = 0, [use_strike] = 0, [use_grip] = 20, [use_pare] = 20,
    [use_lash] = 0, [use_saw] = 0,    [use_twist] = 0};
static const float travelling_metres = 0.18F;
static const float clear_metres = 0.11F;
// An open hand stops this far short of a tool that lies flat, to keep its fingers off the bench.
static const float knuckle_metres = 0.02F;
static const float swing_metres = 0.24F;
static const float cocked_radians = 0.5F;
// The hand goes on past where the tool lands, as a person's does.
static const float follow_through_metres = 0.04F;
static const float splitting_metres = 0.075F;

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

vec3 along_heading(vec3 point, float heading_radians, float metres)
{
    return vec3_add_scaled(point, vec3_make(-sinf(heading_radians), 0, -cosf(heading_radians)),
                           metres);
}

vec3 raised_by(vec3 point, float metres)
{
    return vec3_add_scaled(point, vec3_unit_y, metres);
}

void wielder_move(const wielder *wielder, double seconds, palpa_pose pose, script_pace pace)
{
    const puppet_fingers fingers = puppet_fingers_for(wielder->gesture);
    pose = pose_mul(pose, pose_inverse(tool_in_puppet(wielder->tool, wielder->side, &fingers)));
    script_move(wielder->script, seconds, pose_mul(wielder->frame, pose), wielder->gesture, pace);
}

void wielder_pause(const wielder *wielder, double seconds)
{
    script_wait_until(wielder->script, script_end(wielder->script) + seconds);
}

static void hover(wielder *wielder, double seconds, palpa_pose lying, float height,
                  puppet_gesture gesture)
{
    wielder->gesture = gesture;
    wielder_move(wielder, seconds, pose_make(raised_by(lying.position, height), lying.rotation),
                 pace_smooth);
}

// The same place, turned over about its length if that would put the palm beneath it.
static palpa_pose palm_uppermost(const wielder *wielder, palpa_pose lying)
{
    palpa_pose grip = wielder->tool->options.grip;
    grip = wielder->side == PALPA_LEFT ? pose_mirror(grip) : grip;
    if (quat_rotate(quat_mul(lying.rotation, grip.rotation), vec3_unit_y).y > 0)
        return lying;
    vec3 middle = bounds_centre(palpa_shape_bounds(wielder->tool->desc.shape));
    const palpa_pose over = {{2 * middle.x, 2 * middle.y, 0},
                             quat_from_axis_angle(vec3_unit_z, half_turn_radians)};
    return pose_mul(lying, over);
}

// Straight up, if need be, so that it knocks nothing over on its way.
static void rise_toward(const wielder *wielder, palpa_pose lying)
{
    palpa_pose pose = script_puppet(wielder->script, INFINITY).pose;
    float height = pose_apply(wielder->frame, lying.position).y + travelling_metres;
    if (pose.position.y >= height)
        return;
    pose.position.y = height;
    script_move(wielder->script, 0.15, pose, wielder->gesture, pace_smooth);
}

void wielder_take(wielder *wielder, palpa_pose lying)
{
    lying = palm_uppermost(wielder, lying);
    wielder->gesture = gesture_flat;
    rise_toward(wielder, lying);
    hover(wielder, 0.4, lying, travelling_metres, gesture_flat);
    hover(wielder, 0.25, lying, knuckle_metres, gesture_flat);
    hover(wielder, 0.2, lying, knuckle_metres, gesture_fist);
    hover(wielder, 0.25, lying, clear_metres, gesture_fist);
}

void wielder_put_down(wielder *wielder, palpa_pose lying)
{
    lying = palm_uppermost(wielder, lying);
    rise_toward(wielder, lying);
    hover(wielder, 0.4, lying, travelling_metres, wielder->gesture);
    hover(wielder, 0.25, lying, knuckle_metres, wielder->gesture);
    hover(wielder, 0.15, lying, knuckle_metres, gesture_flat);
    hover(wielder, 0.2, lying, clear_metres, gesture_flat);
}

void wielder_strike(const wielder *wielder, palpa_pose landing, palpa_substance_kind work,
                    float pace)
{
    const palpa_pose raised = {
        raised_by(landing.position, swing_metres),
        quat_mul(landing.rotation, quat_from_axis_angle(vec3_unit_x, cocked_radians))};
    wielder_move(wielder, 0.3, raised, pace_smooth);
    wielder_move(wielder, 0.115 / pace, landing, pace_speeding);
    landing.position.y -= work == PALPA_WOOD ? splitting_metres : follow_through_metres;
    wielder_move(wielder, 0.035 / pace, landing, pace_slowing);
    wielder_pause(wielder, 0.08);
}
