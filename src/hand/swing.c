#include "hand/swing.h"

#include "hand/bell.h"

// In slower motion, noise moves the peak further than the swing itself curves.
static const float slowest_metres_a_second = 1.5F;
static const float brisk_metres_a_second = 2.5F;
// A swing has a peak if it was this much slower three steps earlier. One that whirls evenly has
// none.
static const int rising_steps = 3;
static const float level_share = 0.95F;
static const float rising_share = 0.85F;
// The peak is no more than this much faster than the fastest step.
static const float greatest_gain = 1.15F;

typedef struct trace {
    const swing_step *steps;
    int count;
    vec3 velocity[most_swing_steps];
    float speed[most_swing_steps];
} trace;

static vec3 turn_between(vec3 from, vec3 to)
{
    return quat_to_turn(
        quat_from_to(vec3_direction(from, vec3_unit_x), vec3_direction(to, vec3_unit_x)));
}

// A chord is shorter than its arc, whose bend shows in the step before.
static vec3 along_arc(const swing_step *step, const swing_step *before)
{
    float speed = vec3_length(step->chord);
    float bend = vec3_length(turn_between(before->chord, step->chord)) * speed /
                 (speed + vec3_length(before->chord) + 1e-6F);
    float half_angle = float_clamp(bend, 1e-3F, 0.6F);
    return vec3_add_scaled(step->turning, step->chord, half_angle / sinf(half_angle));
}

static bool turns_back(const trace *way, int age)
{
    return vec3_dot(way->velocity[age], way->velocity[age + 1]) < 0;
}

// To the steps of this stroke alone, with no wind-up or recoil.
static bell_peak fit_bell(const trace *way, int fastest, float latest)
{
    int newest = fastest;
    while (newest > 0 && !turns_back(way, newest - 1))
        newest--;
    int oldest = fastest + 1;
    while (oldest + 1 < way->count && !turns_back(way, oldest))
        oldest++;
    bell_step steps[most_swing_steps];
    for (int age = newest; age <= oldest; age++) {
        const swing_step *step = &way->steps[age];
        steps[age - newest] = (bell_step){step->time - step->seconds / 2,
                                          step->time + step->seconds / 2, way->speed[age]};
    }
    return bell_find_peak(steps, oldest - newest + 1, fastest - newest, latest);
}

// At `metres` from the middle of the fastest step. The path bends as much in each metre as it does
// between the fastest step and its neighbour.
static vec3 direction_at(const trace *way, int fastest, float metres)
{
    const swing_step *step = &way->steps[fastest];
    int other = metres > 0 && fastest > 0 ? fastest - 1 : fastest + 1;
    float apart =
        (way->speed[fastest] * step->seconds + way->speed[other] * way->steps[other].seconds) / 2;
    float share = float_clamp((other < fastest ? metres : -metres) / apart, -1, 1);
    vec3 turn = vec3_scale(turn_between(way->velocity[fastest], way->velocity[other]), share);
    return quat_rotate(quat_from_turn(turn), vec3_direction(way->velocity[fastest], vec3_zero));
}

swing_peak swing_find_peak(const swing_step *steps, int count, float earliest, float latest)
{
    trace way = {.steps = steps, .count = count};
    int fastest = -1;
    for (int age = 0; age < count; age++) {
        way.velocity[age] = along_arc(&steps[age], &steps[age + 1 < count ? age + 1 : age]);
        way.speed[age] = vec3_length(way.velocity[age]);
        if (steps[age].time >= earliest && steps[age].time <= latest &&
            (fastest < 0 || way.speed[age] > way.speed[fastest]))
            fastest = age;
    }
    if (fastest < 0 || fastest + rising_steps >= count ||
        way.speed[fastest] <= slowest_metres_a_second)
        return (swing_peak){0};

    float confidence =
        float_ramp(way.speed[fastest], slowest_metres_a_second, brisk_metres_a_second) *
        float_ramp(way.speed[fastest + rising_steps] / way.speed[fastest], level_share,
                   rising_share);
    if (confidence == 0)
        return (swing_peak){0};
    bell_peak peak = fit_bell(&way, fastest, latest);
    float speed = float_clamp(peak.speed, way.speed[fastest], greatest_gain * way.speed[fastest]);
    return (swing_peak){vec3_scale(direction_at(&way, fastest, peak.metres), speed),
                        steps[fastest].angular, confidence};
}
