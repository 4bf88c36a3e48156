#include "tracking/glitch.h"

// A hand may leave its course this fast. The hardest throw changes its speed by about 3 m/s in a
// thirtieth of a second.
static const float fastest_swerve_metres_per_second = 3.7F;
static const float tracker_slack_metres = 0.015F;
// A turn counts as the way that it moves a point this far from the wrist.
static const float lever_metres = 0.1F;

static const float smallest_glitch_metres = 0.025F;
// After a glitch, the hand is back on course to within this share of it.
static const float glitch_return_share = 0.2F;

// Across a gap, the velocity may differ by this much, and by half of what it was.
static const float gap_swerve_metres_per_second = 0.2F;

static float apart(palpa_pose a, palpa_pose b, float scale)
{
    return float_max(vec3_distance(a.position, b.position) / scale,
                     lever_metres * quat_angle_between(a.rotation, b.rotation));
}

// Where the sample of that age would be at `time` with no change in its velocity.
static palpa_pose carried_on(const history *past, int age, double time)
{
    const snapshot *from = history_at(past, age);
    wrist_velocity velocity = history_velocity(past, age);
    float seconds = (float)(time - from->time);
    return pose_make(vec3_add_scaled(from->wrist.position, velocity.linear, seconds),
                     quat_turned(from->wrist.rotation, vec3_scale(velocity.angular, seconds)));
}

// A hand may carry on or stop dead, or anything between.
static float off_course(const history *past, sighting next, float scale)
{
    palpa_pose stopped = history_at(past, 0)->wrist;
    palpa_pose going = carried_on(past, 0, next.time);
    float share = segment_nearest_share(stopped.position, going.position, next.wrist.position);
    vec3 nearest = vec3_lerp(stopped.position, going.position, share);
    return float_min(apart(pose_make(nearest, stopped.rotation), next.wrist, scale),
                     apart(pose_make(nearest, going.rotation), next.wrist, scale));
}

bool is_leap(const history *past, sighting next, double seconds, float scale)
{
    float allowed = fastest_swerve_metres_per_second * (float)seconds + tracker_slack_metres;
    scale = float_max(scale, 1);
    return apart(history_at(past, 0)->wrist, next.wrist, scale) > allowed &&
           off_course(past, next, scale) > allowed;
}

leap_verdict judge_leap(const history *past, sighting leap, sighting next)
{
    float from_leap = apart(leap.wrist, next.wrist, 1);
    const snapshot *newest = history_at(past, 0);
    if (off_course(past, next, 1) < from_leap / 2)
        return leap_was_glitch;
    float share = (float)((next.time - newest->time) / (leap.time - newest->time));
    palpa_pose kept_going = pose_lerp(newest->wrist, leap.wrist, share);
    return apart(kept_going, next.wrist, 1) < from_leap ? leap_was_motion : leap_was_jump;
}

bool newest_was_glitch(const history *past, sighting next)
{
    if (past->count < 3 || history_at(past, 0)->starts_over)
        return false;
    const snapshot *newest = history_at(past, 0);
    const snapshot *before = history_at(past, 1);
    float share = (float)((newest->time - before->time) / (next.time - before->time));
    float stray = vec3_distance(newest->wrist.position,
                                vec3_lerp(before->wrist.position, next.wrist.position, share));
    return stray > smallest_glitch_metres &&
           vec3_distance(carried_on(past, 1, next.time).position, next.wrist.position) <
               glitch_return_share * stray;
}

bool carries_on(const history *past, sighting next)
{
    float speed = vec3_length(history_velocity(past, 0).linear);
    float seconds = (float)(next.time - history_at(past, 0)->time);
    return apart(carried_on(past, 0, next.time), next.wrist, 1) <
           (gap_swerve_metres_per_second + speed / 2) * seconds;
}
