#include "hand/throw.h"

// The peak is looked for in intervals that end this recently.
static const double window_seconds = 0.11;
// Shorter intervals would measure a fast tracker's noise; longer ones span a gap in tracking.
static const double shortest_interval_seconds = 0.025;
static const double longest_interval_seconds = 0.15;
// Samples closer than this would push the window out of the history.
static const double closest_samples_seconds = 0.006;

// A hand that has slowed to under the first share of its peak was stopping, not throwing.
static const float stopped_share = 0.08F;
static const float throwing_share = 0.2F;
// Near its peak, the newest motion has the truer direction.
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

void throw_history_add(throw_history *history, double time, palpa_pose wrist)
{
    if (history->count && time < sample_back(history, 0)->time + closest_samples_seconds)
        return;
    history->samples[history->count++ % throw_history_length] = (wrist_sample){time, wrist};
}

// The motion over the interval that ends at a sample, as it is halfway through.
static throw_velocity motion_before(const throw_history *history, uint32_t age, vec3 centre)
{
    const wrist_sample *end = sample_back(history, age);
    for (uint32_t older = age + 1; older < history->count && older < throw_history_length;
         older++) {
        const wrist_sample *start = sample_back(history, older);
        double seconds = end->time - start->time;
        if (seconds < shortest_interval_seconds)
            continue;
        if (seconds > longest_interval_seconds)
            break;
        float rate = (float)(1 / seconds);
        vec3 spin = vec3_scale(quat_turn_between(start->pose.rotation, end->pose.rotation), rate);
        // Not the chord of the centre's path, which is shorter than the arc in a fast turn.
        quat midway = quat_slerp(start->pose.rotation, end->pose.rotation, 0.5F);
        vec3 swing = vec3_cross(spin, quat_rotate(midway, centre));
        return (throw_velocity){
            vec3_add_scaled(swing, vec3_sub(end->pose.position, start->pose.position), rate), spin};
    }
    return (throw_velocity){vec3_zero, vec3_zero};
}

static vec3 without_tremor(vec3 motion, float still, float moving)
{
    return vec3_scale(motion, float_ramp(vec3_length(motion), still, moving));
}

throw_velocity throw_estimate(const throw_history *history, vec3 centre)
{
    if (history->count == 0)
        return (throw_velocity){vec3_zero, vec3_zero};
    throw_velocity newest = motion_before(history, 0, centre);
    throw_velocity peak = newest;
    double window_start = sample_back(history, 0)->time - window_seconds;
    for (uint32_t age = 1; age < history->count && age < throw_history_length &&
                           sample_back(history, age)->time >= window_start;
         age++) {
        throw_velocity motion = motion_before(history, age, centre);
        if (vec3_length(motion.linear) > vec3_length(peak.linear))
            peak = motion;
    }

    float share = vec3_length(newest.linear) / float_max(vec3_length(peak.linear), 1e-6F);
    float trust = share < at_peak_share ? float_ramp(share, stopped_share, throwing_share) : 0;
    // The largest of several slow readings is only the noisiest.
    trust *=
        float_ramp(vec3_length(peak.linear), tossing_metres_a_second, 2 * tossing_metres_a_second);
    return (throw_velocity){without_tremor(vec3_lerp(newest.linear, peak.linear, trust),
                                           placing_metres_a_second, tossing_metres_a_second),
                            without_tremor(vec3_lerp(newest.angular, peak.angular, trust),
                                           placing_radians_a_second, spinning_radians_a_second)};
}
