#include "interaction/rolling.h"

#include "hand/reach.h"

// Lengths are for a hand of scale 1.
static const float thickest_metres = 0.034F;
static const float tips_metres = 0.02F; // the flesh of both, from joint to skin
// A longer thing, such as a pencil, rolls only about its own length.
static const float longest_free_metres = 0.06F;
// Tips nearer than this have no line between them that a tracker could measure.
static const float least_span_metres = 0.006F;
static const float smoothing_seconds = 0.06F;
// A line that keeps within the first angle of its mean is at rest, and the mean may span this long.
// By the second angle it is moving, and the mean spans no more than the smoothing does.
static const float resting_radians[] = {0.02F, 0.12F};
static const float longest_mean_seconds = 0.25F;
// A roll is measured from the mean of the first samples, since any one of them is mostly noise.
static const float first_seconds = 0.4F;
// The tips wander as people carry things. A roll begins when their line has turned by the first
// angle, and lasts while it goes on turning by the second in so many seconds.
static const float starting_radians = 0.22F;
static const float continuing_radians = 0.04F;
static const float lasting_seconds = 0.5F;
// Between rolls, wander is forgotten over this long, or it would add up to one.
static const float forgetting_seconds = 8;
static const float fastest_radians_a_second = 8;
// Tips that close or part this fast are taking or leaving the thing, and swing as they do.
static const float closing_metres = 0.006F;

// False for a body that is too thick. `axis` is its length, in its frame, or zero if it has none.
static bool can_roll(const body *held, float scale, vec3 *axis)
{
    vec3 size = vec3_scale(bounds_half_size(palpa_shape_bounds(held->shape)), 2 / scale);
    float longest = vec3_max_abs(size);
    float shortest = float_min(size.x, float_min(size.y, size.z));
    *axis = longest < longest_free_metres ? vec3_zero
            : size.x == longest           ? vec3_unit_x
            : size.y == longest           ? vec3_unit_y
                                          : vec3_unit_z;
    return size.x + size.y + size.z - longest - shortest < thickest_metres;
}

static bool is_between_tips(const hand *hand, const body *held, vec3 span)
{
    return vec3_length(span) < (thickest_metres + tips_metres) * hand_scale(hand) &&
           body_nearest(held, reach_grip_in_world(hand, PALPA_HOLD_PINCH)).distance <= 0;
}

static float angle_between(vec3 from, vec3 to)
{
    return atan2f(vec3_length(vec3_cross(from, to)), vec3_dot(from, to));
}

static void smooth_line(hold_roll *roll, vec3 line, float seconds)
{
    roll->line =
        vec3_direction(vec3_lerp(roll->line, line, seconds / (seconds + smoothing_seconds)), line);
    float moving =
        float_ramp(angle_between(roll->mean, roll->line), resting_radians[0], resting_radians[1]);
    roll->mean_seconds =
        seconds +
        float_min(roll->mean_seconds, float_lerp(longest_mean_seconds, smoothing_seconds, moving));
    roll->mean = vec3_direction(vec3_lerp(roll->mean, line, seconds / roll->mean_seconds), line);
    roll->age_seconds += seconds;
    if (roll->age_seconds < first_seconds && roll->rolling_seconds <= 0 &&
        angle_between(roll->followed, roll->line) < resting_radians[1])
        roll->followed =
            vec3_direction(vec3_lerp(roll->followed, line, seconds / roll->age_seconds), line);
}

// Returns the turn for this step, in the wrist's frame.
static vec3 follow_line(hold_roll *roll, float seconds)
{
    bool goes_on = roll->rolling_seconds > 0
                       ? angle_between(roll->rested, roll->mean) > continuing_radians
                       : angle_between(roll->followed, roll->mean) > starting_radians;
    roll->rolling_seconds = goes_on ? lasting_seconds : roll->rolling_seconds - seconds;
    if (goes_on)
        roll->rested = roll->mean;
    vec3 left = quat_to_turn(quat_from_to(roll->followed, roll->mean));
    bool is_rolling = roll->rolling_seconds > 0;
    vec3 turn = is_rolling ? vec3_limit(left, fastest_radians_a_second * seconds)
                           : vec3_scale(left, seconds / forgetting_seconds);
    roll->followed = vec3_direction(quat_rotate(quat_from_turn(turn), roll->followed), roll->mean);
    return is_rolling ? turn : vec3_zero;
}

void rolling_turn(hand *hand, const body *held, float seconds)
{
    hold *hold = &hand->hold;
    hold_roll *roll = &hold->roll;
    float scale = hand_scale(hand);
    vec3 span = reach_pinch_span(hand);
    vec3 axis;
    if (!held->shape || !can_roll(held, scale, &axis) ||
        vec3_length(span) < least_span_metres * scale)
        return;
    // Tips on either side of a thick thing make no gesture, but nor do tips that are not on it.
    if (!hand->tracked.pinch.active && !is_between_tips(hand, held, span)) {
        *roll = (hold_roll){0};
        return;
    }
    vec3 line = vec3_direction(span, vec3_unit_x);
    bool is_closing = fabsf(reach_span(hand) - hand->recent_span) > closing_metres * scale;
    if (is_closing || vec3_max_abs(roll->line) == 0) {
        *roll = (hold_roll){.line = line, .mean = line, .followed = line, .rested = line};
        return;
    }
    smooth_line(roll, line, seconds);
    vec3 turn = follow_line(roll, seconds);
    if (vec3_max_abs(axis) > 0) {
        axis = quat_rotate(hold->in_hand.rotation, axis);
        turn = vec3_scale(axis, vec3_dot(turn, axis));
    }
    if (vec3_max_abs(turn) == 0)
        return;
    // About its own middle, as near to the fingers as that lies, so that it stays between them.
    vec3 pivot = pose_apply(hold->in_hand, bounds_centre(palpa_shape_bounds(held->shape)));
    hold->in_hand =
        pose_normalize(pose_mul(pose_make(pivot, quat_from_turn(turn)),
                                pose_relative(pose_make(pivot, quat_identity), hold->in_hand)));
    hold->in_hand_before = hold->in_hand;
}
