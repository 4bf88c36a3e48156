#include "tracking/follower.h"

#include "tracking/fingers.h"

// A forecast's miss fades evenly over this long once a new sample has shown it up.
// tools/predictor_model.py mirrors it.
static const double correction_seconds = 0.022;
// Catching up on a large miss goes past this speed only by speeding up, at this share a second of
// the real hand's latest speed. So a swing is never held back, and a slow hand never lurches.
static const float catch_up_metres_per_second = 2.2F;
static const float catch_up_share_a_second = 70;
// A forecast is furthest behind as an arm sets off, so it may then go at this many times the speed
// that the arm has just gained.
static const float catch_up_gains = 4;
// Smaller corrections end, so that a still hand's target is exactly on it.
static const float smallest_correction_metres = 1e-6F;
static const float smallest_correction_radians = 1e-5F;

// The time constant of coasting, beside the longest prediction.
static const double coast_share = 0.25;

// A glide takes as long as this acceleration needs, within the two limits.
static const float glide_metres_per_second_squared = 20;
static const float glide_radians_per_second_squared = 120;
static const double shortest_glide_seconds = 0.12;
static const double longest_glide_seconds = 0.6;
static const double longest_frame_seconds = 0.02;

typedef struct wrist_state {
    palpa_pose pose;
    wrist_velocity velocity;
} wrist_state;

static wrist_offset offset_between(palpa_pose from, palpa_pose to)
{
    return (wrist_offset){vec3_sub(to.position, from.position),
                          quat_turn_between(from.rotation, to.rotation)};
}

static palpa_pose offset_by(palpa_pose pose, wrist_offset offset, float share)
{
    if (vec3_max_abs(offset.move) * share > smallest_correction_metres)
        pose.position = vec3_add_scaled(pose.position, offset.move, share);
    if (vec3_max_abs(offset.turn) * share > smallest_correction_radians)
        pose.rotation = quat_turned(pose.rotation, vec3_scale(offset.turn, share));
    return pose;
}

static wrist_state wrist_in_history(const history *past, double time)
{
    history_span span = history_find(past, time);
    if (span.older == span.newer)
        return (wrist_state){.pose = span.newer->wrist};
    wrist_state state = {.pose = pose_lerp(span.older->wrist, span.newer->wrist, span.share)};
    if (!span.newer->starts_over)
        state.velocity = velocity_between(span.older, span.newer);
    return state;
}

// The best guess from the samples so far, with no regard for earlier answers.
static wrist_state wrist_at(const follower *hand, const history *past, double time)
{
    const snapshot *newest = history_at(past, 0);
    double age = time - newest->time;
    if (age < 0)
        return wrist_in_history(past, time);

    // Past the longest prediction, the forecast's clock runs down.
    double limit = hand->longest_prediction;
    float pace = 1;
    if (age > limit) {
        double coast = coast_share * limit;
        pace = coast > 0 ? (float)exp((limit - age) / coast) : 0;
        age = limit + coast * (1 - pace);
    }
    float seconds = (float)age;
    const forecast *ahead = &hand->ahead;
    wrist_offset offset = {course_offset(&ahead->move, seconds),
                           course_offset(&ahead->turn, seconds)};
    offset.move = vec3_sub(offset.move, sweep_excess(&hand->sweep, offset.move));
    return (wrist_state){offset_by(newest->wrist, offset, 1),
                         {vec3_scale(course_velocity(&ahead->move, seconds), pace),
                          vec3_scale(course_velocity(&ahead->turn, seconds), pace)}};
}

static void fingers_at(const history *past, double time, local_hand *fingers)
{
    history_span span = history_find(past, time);
    fingers_blend(&span.older->fingers, &span.newer->fingers, span.share, fingers);
}

// How much of the glide is still to go, from 1 to 0.
static float glide_left(const glide *back, double time)
{
    if (back->seconds == 0 || time >= back->start + back->seconds)
        return 0;
    return 1 - float_ease((float)(fmax(time - back->start, 0) / back->seconds));
}

static void shown_fingers(const follower *hand, const history *past, local_hand *fingers)
{
    fingers_at(past, hand->finger_time, fingers);
    float left = glide_left(&hand->glide, hand->time);
    if (left > 0)
        fingers_blend(fingers, &hand->glide.fingers, left, fingers);
}

static void start_glide(follower *hand, const history *past, palpa_pose goal, double elapsed)
{
    local_hand fingers;
    shown_fingers(hand, past, &fingers);
    palpa_pose from = hand->wrist;
    from.position =
        vec3_add_scaled(from.position, hand->velocity, (float)fmin(elapsed, longest_frame_seconds));
    wrist_offset offset = offset_between(goal, from);
    // An eased move over d in time T starts with an acceleration of 6 d / T².
    double seconds =
        sqrtf(6 * float_max(vec3_length(offset.move) / glide_metres_per_second_squared,
                            vec3_length(offset.turn) / glide_radians_per_second_squared));
    hand->glide =
        (glide){hand->time, fmin(fmax(seconds, shortest_glide_seconds), longest_glide_seconds),
                offset, fingers};
}

static float catch_up_speed(const follower *hand, const history *past, float seconds)
{
    float speed = vec3_length(history_velocity(past, 0).linear);
    float gained = hand->ahead.move.onset * (speed - vec3_length(history_velocity(past, 1).linear));
    return float_max(float_max(catch_up_metres_per_second, catch_up_gains * gained),
                     hand->shown_speed + catch_up_share_a_second * speed * seconds);
}

// Carries over the distance between the last answer and what is now thought of that moment.
static palpa_pose corrected(follower *hand, const history *past, palpa_pose pose, double elapsed)
{
    wrist_offset miss =
        offset_between(wrist_at(hand, past, hand->time).pose, hand->wrist_before_glide);
    if (hand->revised)
        hand->correction_end = hand->time + correction_seconds;
    double left = hand->correction_end - hand->time;
    if (elapsed < left)
        pose = offset_by(pose, miss, (float)(1 - elapsed / left));
    if (vec3_max_abs(miss.move) <= smallest_correction_metres)
        return pose;

    float longest = (float)elapsed * catch_up_speed(hand, past, (float)elapsed);
    vec3 from = hand->wrist_before_glide.position;
    if (vec3_distance(from, pose.position) > longest)
        pose.position = vec3_add(from, vec3_limit(vec3_sub(pose.position, from), longest));
    return pose;
}

// Fingers set off for a new sample in the frame that first sees it, and get there as the next is
// due. With a sample for every frame, that is no delay at all.
static void advance_fingers(follower *hand, const history *past, double time, double elapsed)
{
    double newest = history_at(past, 0)->time;
    if (hand->revised)
        hand->finger_delay = fmax(time - newest, 0) + fmax(hand->finger_interval - elapsed, 0);
    double wanted = time - hand->finger_delay;
    if (wanted > newest - same_time_seconds || (hand->left_alone && time >= newest))
        wanted = newest;
    hand->finger_time = hand->answered ? fmax(hand->finger_time, wanted) : wanted;
}

void follower_revise(follower *hand, const history *past, double interval, palpa_sample_kind kind)
{
    bool left_alone = kind != PALPA_SAMPLE_MEASURED;
    trail_follow(&hand->trail, past);
    hand->sweep = left_alone ? (sweep){0} : sweep_of(&hand->trail, past);
    hand->ahead = left_alone ? forecast_steady(past, kind == PALPA_SAMPLE_EXACT)
                             : forecast_fitted(past, hand->sweep.confidence > 0);
    hand->left_alone = left_alone;
    hand->finger_interval = interval;
    hand->revised = true;
}

bool follower_has_stalled(const follower *hand, const history *past)
{
    return hand->answered && hand->time - history_at(past, 0)->time > hand->longest_prediction;
}

bool follower_expects_reversal(const follower *hand, const history *past, double time)
{
    vec3 expected = course_velocity(&hand->ahead.move, (float)(time - history_at(past, 0)->time));
    return vec3_dot(history_velocity(past, 0).linear, expected) < 0;
}

void follower_answer(follower *hand, const history *past, double time, palpa_target_hand *target)
{
    double elapsed = hand->answered ? fmax(time - hand->time, 0) : INFINITY;
    wrist_state wrist = wrist_at(hand, past, time);
    const snapshot *newest = history_at(past, 0);
    bool as_given = hand->left_alone && time > newest->time - same_time_seconds &&
                    (time < newest->time + same_time_seconds || newest->starts_over);
    if (hand->answered && hand->must_glide)
        start_glide(hand, past, wrist.pose, elapsed);
    else if (hand->answered && !as_given)
        wrist.pose = corrected(hand, past, wrist.pose, elapsed);
    advance_fingers(hand, past, time, elapsed);

    if (hand->must_glide)
        hand->shown_speed = vec3_length(wrist.velocity.linear);
    else if (elapsed > same_time_seconds)
        hand->shown_speed =
            vec3_distance(hand->wrist_before_glide.position, wrist.pose.position) / (float)elapsed;
    hand->revised = hand->must_glide = false;
    hand->answered = true;
    hand->time = time;
    hand->wrist_before_glide = wrist.pose;
    float left = glide_left(&hand->glide, time);
    hand->wrist = offset_by(wrist.pose, hand->glide.offset, left);
    hand->velocity = wrist.velocity.linear;

    local_hand fingers;
    shown_fingers(hand, past, &fingers);
    skeleton_from_local(&fingers, hand->wrist, target->pose.joints);
    target->returning = left > 0;
    target->velocity = wrist.velocity.linear;
    target->angular_velocity = wrist.velocity.angular;
}
