#include "tracking/glitch.h"

// A calm hand may leave its course this fast: on average over a thirtieth of a second, it is what
// a sudden 220 m/s² does.
static const float calm_swerve_metres_per_second = 3.7F;
// One that is already fast, or already speeding up, may swerve by this share of that as well. In a
// pitch, the wrist turns through 50° and loses a third of its speed from one sample to the next.
static const float brisk_swerve_share = 0.55F;
static const float tracker_slack_metres = 0.015F;
// However fast the arm, a wrist that is this far from its course has been flipped by the tracker.
static const float flipped_radians = 2.4F;

static const float smallest_glitch_metres = 0.01F;
// After a glitch, the hand is back on course to within this share of it.
static const float glitch_return_share = 0.2F;

// Across a gap, the velocity may differ by this much, and by half of what it was.
static const float gap_swerve_metres_per_second = 0.2F;

static float apart(palpa_pose a, palpa_pose b, float scale)
{
    return float_max(vec3_distance(a.position, b.position) / scale,
                     turn_lever_metres * quat_angle_between(a.rotation, b.rotation));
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

// The change in velocity over the step that ends at a sample; zero if that is not known.
static wrist_velocity change_at(const history *past, int age)
{
    if (age + 2 >= past->count || history_at(past, age)->starts_over ||
        history_at(past, age + 1)->starts_over)
        return (wrist_velocity){vec3_zero, vec3_zero};
    wrist_velocity newer = history_velocity(past, age);
    wrist_velocity older = history_velocity(past, age + 1);
    return (wrist_velocity){vec3_sub(newer.linear, older.linear),
                            vec3_sub(newer.angular, older.angular)};
}

static float distance_from_segment(vec3 start, vec3 end, vec3 point)
{
    return vec3_distance(vec3_lerp(start, end, segment_nearest_share(start, end, point)), point);
}

typedef struct deviation {
    float metres, radians;
} deviation;

// A hand may stop dead, carry on, or go on curving, or anything between.
static deviation off_course(const history *past, sighting next)
{
    const snapshot *newest = history_at(past, 0);
    palpa_pose going = carried_on(past, 0, next.time);
    vec3 curving = vec3_add_scaled(going.position, change_at(past, 0).linear,
                                   (float)(next.time - newest->time));
    vec3 at = next.wrist.position;
    return (deviation){float_min(distance_from_segment(newest->wrist.position, going.position, at),
                                 distance_from_segment(going.position, curving, at)),
                       float_min(quat_angle_between(newest->wrist.rotation, next.wrist.rotation),
                                 quat_angle_between(going.rotation, next.wrist.rotation))};
}

bool is_leap(const history *past, sighting next, double seconds, float scale)
{
    scale = float_max(scale, 1);
    float calm = calm_swerve_metres_per_second * (float)seconds + tracker_slack_metres;
    if (apart(history_at(past, 0)->wrist, next.wrist, scale) <= calm)
        return false;
    float briskness = float_max(vec3_length(history_velocity(past, 0).linear),
                                vec3_length(change_at(past, 0).linear));
    float allowed = calm + brisk_swerve_share * briskness / scale * (float)seconds;
    deviation off = off_course(past, next);
    return off.metres > allowed * scale ||
           off.radians > float_min(allowed / turn_lever_metres,
                                   float_max(flipped_radians, calm / turn_lever_metres));
}

leap_verdict judge_leap(const history *past, sighting leap, sighting next)
{
    float from_leap = apart(leap.wrist, next.wrist, 1);
    const snapshot *newest = history_at(past, 0);
    deviation off = off_course(past, next);
    deviation leapt = off_course(past, leap);
    float off_metres = float_max(off.metres, turn_lever_metres * off.radians);
    // A hand that really swerved is further still from its old course.
    if (off_metres < from_leap / 2 ||
        (off_metres < from_leap &&
         off_metres < float_max(leapt.metres, turn_lever_metres * leapt.radians)))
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
    // A shaken hand also crosses its old course, but it was curving as hard before.
    float curved = vec3_length(change_at(past, 1).linear) * (float)(newest->time - before->time);
    return stray > smallest_glitch_metres && curved < stray &&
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
