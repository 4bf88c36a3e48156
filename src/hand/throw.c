#include "hand/throw.h"

#include "hand/swing.h"

// The peak is looked for in intervals that end this long before the fingers open, at most.
static const double window_seconds = 0.11;
// Fingers that lose this much closure a second are opening, for this long at most.
static const float opening_closure_a_second = 3;
static const double longest_opening_seconds = 0.07;
// Shorter intervals would measure a fast tracker's noise; longer ones span a gap in tracking.
static const double shortest_interval_seconds = 0.025;
static const double longest_interval_seconds = 0.15;
// Samples closer than this would push the window out of the history.
static const double closest_samples_seconds = 0.006;

// A hand that has slowed to under the first share of its peak was stopping, not throwing.
static const float stopped_share = 0.08F;
static const float throwing_share = 0.2F;
// Near its peak, the newest motion has the truer direction, and the peak the truer speed.
static const float at_peak_share = 0.92F;

// Below these a hand is placing something, and its motion is tremor and tracking noise.
static const float placing_metres_a_second = 0.2F;
static const float tossing_metres_a_second = 0.4F;
static const float placing_radians_a_second = 1.5F;
static const float spinning_radians_a_second = 3;

static const wrist_sample *sample_back(const throw_history *history, uint32_t age)
{
    return &history->samples[(history->count - 1 - age) % throw_history_length];
}

static bool has_sample(const throw_history *history, uint32_t age)
{
    return age < history->count && age < throw_history_length;
}

static double seconds_back(const throw_history *history, uint32_t age)
{
    return sample_back(history, 0)->time - sample_back(history, age)->time;
}

void throw_history_add(throw_history *history, wrist_sample sample)
{
    if (history->count && sample.time < sample_back(history, 0)->time)
        history->count = 0; // the source's clock has started again
    if (history->count && sample.time < sample_back(history, 0)->time + closest_samples_seconds)
        return;
    history->samples[history->count++ % throw_history_length] = sample;
}

typedef struct wrist_motion {
    vec3 linear, angular;
    quat rotation;  // halfway through
    uint32_t start; // the age of the sample that it began at; 0 if there is none
} wrist_motion;

// Over the interval that ends at a sample.
static wrist_motion motion_before(const throw_history *history, uint32_t age)
{
    const wrist_sample *end = sample_back(history, age);
    for (uint32_t older = age + 1; has_sample(history, older); older++) {
        const wrist_sample *start = sample_back(history, older);
        double seconds = end->time - start->time;
        if (seconds < shortest_interval_seconds)
            continue;
        if (seconds > longest_interval_seconds)
            break;
        float rate = (float)(1 / seconds);
        return (wrist_motion){
            vec3_scale(vec3_sub(end->pose.position, start->pose.position), rate),
            vec3_scale(quat_turn_between(start->pose.rotation, end->pose.rotation), rate),
            quat_slerp(start->pose.rotation, end->pose.rotation, 0.5F), older};
    }
    return (wrist_motion){vec3_zero, vec3_zero, end->pose.rotation, 0};
}

// Not the chord of the centre's path, which is shorter than the arc in a fast turn.
static throw_velocity velocity_of(wrist_motion motion, vec3 centre)
{
    vec3 swing = vec3_cross(motion.angular, quat_rotate(motion.rotation, centre));
    return (throw_velocity){vec3_add(motion.linear, swing), motion.angular};
}

// The first sample in which the fingers were opening. What comes after it is follow-through.
static uint32_t age_of_opening(const throw_history *history)
{
    uint32_t age = 0;
    while (has_sample(history, age + 2) &&
           seconds_back(history, age + 1) <= longest_opening_seconds) {
        const wrist_sample *later = sample_back(history, age + 1);
        const wrist_sample *earlier = sample_back(history, age + 2);
        if (earlier->closure - later->closure <
            opening_closure_a_second * (later->time - earlier->time))
            break;
        age++;
    }
    return age;
}

static swing_peak peak_of_swing(const throw_history *history, uint32_t opening, vec3 centre)
{
    swing_step steps[most_swing_steps];
    int count = 0;
    for (uint32_t age = 0; count < most_swing_steps; count++) {
        wrist_motion motion = motion_before(history, age);
        if (!motion.start)
            break;
        float end = (float)-seconds_back(history, age);
        float start = (float)-seconds_back(history, motion.start);
        steps[count] = (swing_step){(start + end) / 2, end - start, motion.linear,
                                    vec3_sub(velocity_of(motion, centre).linear, motion.linear),
                                    motion.angular};
        age = motion.start;
    }
    double opened = -seconds_back(history, opening);
    return swing_find_peak(
        steps, count, (float)(opened - window_seconds - shortest_interval_seconds), (float)opened);
}

// A hard swing can brake to nearly nothing within the interval in which the fingers open, so it is
// the speed as that interval began that shows whether it had stopped.
static float trust_in_swing(const throw_history *history, wrist_motion at_opening, vec3 centre,
                            float peak_speed)
{
    wrist_motion before = motion_before(history, at_opening.start);
    float speed = (vec3_length(velocity_of(before, centre).linear) +
                   vec3_length(velocity_of(at_opening, centre).linear)) /
                  2;
    return float_ramp(speed / float_max(peak_speed, 1e-6F), stopped_share, throwing_share);
}

static throw_velocity blend(throw_velocity from, throw_velocity to, float share)
{
    return (throw_velocity){vec3_lerp(from.linear, to.linear, share),
                            vec3_lerp(from.angular, to.angular, share)};
}

static vec3 without_tremor(vec3 motion, float still, float moving)
{
    return vec3_scale(motion, float_ramp(vec3_length(motion), still, moving));
}

throw_velocity throw_estimate(const throw_history *history, vec3 centre)
{
    if (history->count == 0)
        return (throw_velocity){vec3_zero, vec3_zero};
    uint32_t opening = age_of_opening(history);
    wrist_motion at_opening = motion_before(history, opening);
    // The body has swung on since then, and leaves along the tangent where it is now.
    at_opening.rotation = motion_before(history, 0).rotation;
    throw_velocity last = velocity_of(at_opening, centre);
    throw_velocity peak = last;
    double window_start = seconds_back(history, opening) + window_seconds;
    for (uint32_t age = opening + 1;
         has_sample(history, age) && seconds_back(history, age) <= window_start; age++) {
        throw_velocity earlier = velocity_of(motion_before(history, age), centre);
        if (vec3_length(earlier.linear) > vec3_length(peak.linear))
            peak = earlier;
    }

    float share = vec3_length(last.linear) / float_max(vec3_length(peak.linear), 1e-6F);
    // The largest of several slow readings is only the noisiest.
    float trust =
        float_ramp(share, stopped_share, throwing_share) *
        float_ramp(vec3_length(peak.linear), tossing_metres_a_second, 2 * tossing_metres_a_second);
    throw_velocity thrown = blend(last, peak, trust);
    if (share >= at_peak_share)
        thrown = (throw_velocity){vec3_scale(last.linear, 1 / share), last.angular};
    swing_peak swing = peak_of_swing(history, opening, centre);
    trust =
        float_max(trust, trust_in_swing(history, at_opening, centre, vec3_length(swing.linear)));
    thrown = blend(thrown, (throw_velocity){swing.linear, swing.angular}, trust * swing.confidence);
    return (throw_velocity){
        without_tremor(thrown.linear, placing_metres_a_second, tossing_metres_a_second),
        without_tremor(thrown.angular, placing_radians_a_second, spinning_radians_a_second)};
}
