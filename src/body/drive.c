#include "body/drive.h"

// The share of an error made good in one step. At 1, a motor that takes part of the step to come
// up to speed would ring.
static const float correction_share = 0.5F;
// A hand that slips off an obstacle must not snap back like a mousetrap.
static const float fastest_correction_metres_a_second = 2.5F;
static const float fastest_correction_radians_a_second = 20;

palpa_result drive_add(drive *drive, bodies *bodies, const body *base, const body *driven)
{
    TRY(bodies->port.add_drive(bodies->port.user, base ? &base->handle : NULL, driven->handle,
                               &drive->handle, bodies->error));
    drive->exists = true;
    return PALPA_OK;
}

void drive_remove(drive *drive, bodies *bodies)
{
    if (drive->exists)
        bodies->port.remove_drive(bodies->port.user, drive->handle);
    drive->exists = false;
}

void drive_set(const drive *drive, bodies *bodies, const palpa_port_drive *setting)
{
    if (drive->exists)
        bodies->port.set_drive(bodies->port.user, drive->handle, setting);
}

static vec3 correction(vec3 error, float braking, float fastest, float seconds)
{
    float stoppable = sqrtf(2 * braking * vec3_length(error));
    return vec3_limit(vec3_scale(error, correction_share / seconds), float_min(stoppable, fastest));
}

palpa_port_drive drive_toward(const body *body, const drive_goal *goal, float seconds)
{
    palpa_pose pose = body_pose(body);
    vec3 anchor = pose_apply(pose, goal->anchor);
    vec3 before = pose_apply(goal->before, goal->anchor);
    vec3 travel = vec3_sub(pose_apply(goal->after, goal->anchor), before);
    vec3 turn = quat_turn_between(goal->before.rotation, goal->after.rotation);
    vec3 catching_up = correction(vec3_sub(before, anchor), goal->braking,
                                  fastest_correction_metres_a_second, seconds);
    vec3 turning_up =
        correction(quat_turn_between(pose.rotation, goal->before.rotation), goal->angular_braking,
                   fastest_correction_radians_a_second, seconds);
    return (palpa_port_drive){
        .size = sizeof(palpa_port_drive),
        .anchor = anchor,
        .velocity = vec3_add_scaled(catching_up, travel, 1 / seconds),
        .angular_velocity = vec3_add_scaled(turning_up, turn, 1 / seconds),
    };
}

void drive_limit_to_need(palpa_port_drive *setting, const body *body, vec3 gravity, float seconds)
{
    const palpa_port_state *state = &body->state;
    vec3 arm = vec3_sub(state->centre_of_mass, setting->anchor);
    vec3 swing = vec3_cross(setting->angular_velocity, arm);
    vec3 speeding_up = vec3_scale(
        vec3_sub(vec3_add(setting->velocity, swing), state->motion.velocity), 1 / seconds);
    vec3 curving = vec3_cross(setting->angular_velocity, swing);
    vec3 force = vec3_scale(vec3_sub(vec3_add(speeding_up, curving), gravity), state->mass);
    vec3 spinning_up = vec3_scale(
        vec3_sub(setting->angular_velocity, state->motion.angular_velocity), 1 / seconds);
    setting->force_limit = vec3_length(force);
    setting->torque_limit =
        vec3_length(vec3_add(body_torque_for(body, spinning_up), vec3_cross(arm, force)));
}
