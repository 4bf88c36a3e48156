#include "ticks.h"

#include "mirror.h"

// A change of pace by this share is a jolt. Ticks give one jolt, and soon its opposite.
static const float jolt_share = 0.3F;
static const float longest_tick_seconds = 0.1F;
// With frames and ticks at nearly the same rate, jolts are a second or more apart.
static const float remembered_seconds = 3;
// A pose that has stood for this many ticks has stopped.
static const float missed_ticks = 1.5F;
static const float tick_fading_share_a_second = 0.5F;
// Faster filters follow a change of speed more closely, and pass on more of the ticks.
static const float guessing_radians_a_second = 14;
static const float following_radians_a_second = 8;
// Ticks explain no more than this much of the motion, so a real jolt is followed at once.
static const float straying_seconds = 0.08F;
static const float straying_metres = 0.01F;
static const float straying_radians = 0.02F;

static bool is_shaken(tick_filter *filter, vec3 pace, float seconds)
{
    vec3 change = vec3_sub(pace, filter->pace);
    float fastest = float_max(vec3_length(pace), vec3_length(filter->pace));
    filter->pace = pace;
    filter->seconds_since_jolt += seconds;
    if (vec3_length(change) <= jolt_share * fastest)
        return false;
    bool is_undone =
        filter->seconds_since_jolt < longest_tick_seconds && vec3_dot(change, filter->jolt) < 0;
    filter->jolt = change;
    filter->seconds_since_jolt = 0;
    return is_undone && vec3_max_abs(pace) > 0;
}

// A critically damped alpha-beta-gamma filter, which does not lag under a steady acceleration.
static void guess(tick_filter *filter, vec3 travel, float seconds)
{
    vec3 gain = vec3_scale(filter->guessed_acceleration, seconds);
    vec3 mean_velocity = vec3_add_scaled(filter->guessed_velocity, gain, 0.5F);
    vec3 miss = vec3_sub(travel, vec3_add_scaled(filter->guess, mean_velocity, seconds));
    float kept = expf(-guessing_radians_a_second * seconds);
    float rate = (1 - kept) / seconds;
    filter->guess = vec3_scale(miss, -kept * kept * kept);
    filter->guessed_velocity = vec3_add_scaled(vec3_add(filter->guessed_velocity, gain), miss,
                                               1.5F * (1 - kept * kept) * rate);
    filter->guessed_acceleration =
        vec3_add_scaled(filter->guessed_acceleration, miss, (1 - kept) * rate * rate);
}

// A critically damped spring toward the guess, solved at the frame's end so that any frame is
// stable.
static void follow(tick_filter *filter, vec3 travel, float seconds, float straying)
{
    float turn = following_radians_a_second * seconds;
    vec3 start = vec3_sub(filter->offset, travel);
    vec3 sum = vec3_add_scaled(filter->velocity, filter->guessed_acceleration, seconds);
    sum = vec3_add_scaled(sum, filter->guessed_velocity, 2 * turn);
    sum = vec3_add_scaled(sum, vec3_sub(filter->guess, start), following_radians_a_second * turn);
    filter->velocity = vec3_scale(sum, 1 / ((1 + turn) * (1 + turn)));
    filter->offset = vec3_limit(vec3_add_scaled(start, filter->velocity, seconds),
                                straying + straying_seconds * vec3_length(filter->velocity));
}

static void restart(tick_filter *filter, vec3 velocity)
{
    *filter = (tick_filter){.guessed_velocity = velocity, .velocity = velocity, .pace = velocity};
}

static void note_change(ticks *ticks, bool has_changed, float seconds)
{
    ticks->still_seconds += seconds;
    if (!has_changed)
        return;
    ticks->tick_seconds *= 1 - tick_fading_share_a_second * seconds;
    if (ticks->still_seconds < longest_tick_seconds)
        ticks->tick_seconds = float_max(ticks->tick_seconds, ticks->still_seconds);
    ticks->smoothing_seconds -= seconds;
    ticks->still_seconds = 0;
}

palpa_pose ticks_smooth(ticks *ticks, palpa_pose pose, float seconds)
{
    bool has_changed = !is_same_pose(ticks->pose, pose);
    tick_filter *filters[] = {&ticks->moves, &ticks->turns};
    const float strayings[] = {straying_metres, straying_radians};
    const vec3 travels[] = {vec3_sub(pose.position, ticks->pose.position),
                            is_same_rotation(ticks->pose.rotation, pose.rotation)
                                ? vec3_zero
                                : quat_turn_between(ticks->pose.rotation, pose.rotation)};
    ticks->pose = pose;
    if (seconds < 0 || seconds > longest_tick_seconds) {
        for (int i = 0; i < 2; i++)
            restart(filters[i], vec3_scale(travels[i], 1 / seconds));
        return pose;
    }
    note_change(ticks, has_changed, seconds);
    bool has_stopped = ticks->still_seconds > missed_ticks * ticks->tick_seconds;
    for (int i = 0; i < 2; i++)
        if (is_shaken(filters[i], vec3_scale(travels[i], 1 / seconds), seconds))
            ticks->smoothing_seconds = remembered_seconds;
    bool is_smoothed = ticks->smoothing_seconds > 0 && !has_stopped;
    for (int i = 0; i < 2; i++) {
        tick_filter *filter = filters[i];
        guess(filter, travels[i], seconds);
        if (ticks->smoothing_seconds > 0 && has_stopped)
            restart(filter, vec3_zero);
        if (is_smoothed) {
            follow(filter, travels[i], seconds, strayings[i]);
        } else {
            filter->offset = vec3_zero;
            filter->velocity = filter->guessed_velocity;
        }
    }
    return is_smoothed ? pose_make(vec3_add(pose.position, ticks->moves.offset),
                                   quat_turned(pose.rotation, ticks->turns.offset))
                       : pose;
}
