#include "workshop/script/lashing.h"

#include "workshop/model/path.h"

// All for a right hand, in the spot's frame. The arm turns about the vertical, and a swing from the
// spot reaches a lever that stands here.
static const vec3 lever_in_reach = {-0.665F, 1.13F, -2.15F};
static const float arm_metres = 0.45F;
static const float wound_up_radians = -2.3F;
static const vec3 aim_high = {0, 0.15F, -0.08F};
static const float longest_step_metres = 2;
static const float ready_share = 0.75F;
static const float step_seconds = 0.5F;
static const float cast_seconds = 0.9F;
static const float pause_seconds = 0.2F;
static const float swing_seconds = 0.62F;
static const float flight_seconds = 0.8F; // from the swing's start
// In the frame of a handle that points along -Z.
static const palpa_pose wielding_wrist = {{0.0290F, 0.0611F, 0.0282F},
                                          {-0.3428F, -0.3428F, -0.6184F, 0.6184F}};

// A level sweep from behind the shoulder, at a share of its way.
static palpa_pose pose_in_swing(const lasher *lasher, float share, vec3 offset)
{
    float yaw = float_lerp(wound_up_radians, 0.05F, share);
    vec3 grip = quat_rotate(quat_from_axis_angle(vec3_unit_y, yaw),
                            vec3_make(0, float_lerp(1.55F, 1.58F, share), -arm_metres));
    palpa_pose handle = pose_make(
        grip, quat_mul(quat_from_axis_angle(vec3_unit_y, yaw + 0.53F * (2 * share - 1)),
                       quat_from_axis_angle(vec3_unit_x, float_lerp(0.05F, 0.15F, share))));
    const puppet fist = {pose_identity, puppet_fingers_for(gesture_fist)};
    palpa_pose wrist = puppet_sample(&fist, PALPA_RIGHT, 0).pose.joints[PALPA_JOINT_WRIST];
    palpa_pose pose =
        pose_mul(pose_mul(handle, pose_normalize(wielding_wrist)), pose_inverse(wrist));
    pose = lasher->side == PALPA_LEFT ? pose_mirror(pose) : pose;
    return pose_mul(lasher->spot, pose_make(vec3_add(pose.position, offset), pose.rotation));
}

palpa_pose lasher_ready_pose(const lasher *lasher, vec3 offset)
{
    return pose_in_swing(lasher, ready_share, offset);
}

vec3 lasher_aim(const lasher *lasher, const snapshot *now, const scene_mechanism *lever)
{
    vec3 met = now->scene->bodies[lever->body].desc.motion.pose.position;
    const scene_body *base = lever->has_base ? &now->scene->bodies[lever->base] : NULL;
    if (base && base->path.count)
        met = pose_apply(pose_on_path(&base->path, now->time + step_seconds + cast_seconds +
                                                       pause_seconds + flight_seconds),
                         pose_unapply(base->desc.motion.pose, met));
    vec3 reached = vec3_sub(lever_in_reach, aim_high);
    reached.x *= lasher->side == PALPA_LEFT ? -1 : 1;
    return vec3_sub(pose_unapply(lasher->spot, met), reached);
}

static void sweep(const lasher *lasher, float seconds, float from, float to, vec3 offset)
{
    enum {
        steps = 24
    };
    for (int step = 1; step <= steps; step++)
        script_move(
            lasher->script, seconds / steps,
            pose_in_swing(lasher, float_lerp(from, to, float_ease((float)step / steps)), offset),
            gesture_fist, pace_steady);
}

void lasher_lash(const lasher *lasher, vec3 offset)
{
    script_move(lasher->script, step_seconds, lasher_ready_pose(lasher, offset), gesture_fist,
                pace_smooth);
    sweep(lasher, cast_seconds, ready_share, 0, offset);
    script_wait_until(lasher->script, script_end(lasher->script) + pause_seconds);
    sweep(lasher, swing_seconds, 0, 1, offset);
}

void lasher_pull(const lasher *lasher, float metres, double seconds, script_pace pace)
{
    palpa_pose pose = script_puppet(lasher->script, INFINITY).pose;
    pose.position =
        vec3_add(pose.position, quat_rotate(lasher->spot.rotation, vec3_make(0, 0, metres)));
    script_move(lasher->script, seconds, pose, gesture_fist, pace);
}

const scene_mechanism *lasher_choose_lever(const lasher *lasher, const snapshot *now)
{
    const scene_mechanism *chosen = NULL;
    float least = longest_step_metres;
    for (size_t index = 0; index < now->scene->mechanism_count; index++) {
        const scene_mechanism *each = &now->scene->mechanisms[index];
        float step = each->desc.sticky ? vec3_length(lasher_aim(lasher, now, each)) : INFINITY;
        if (step < least)
            chosen = each;
        least = float_min(least, step);
    }
    return chosen;
}
