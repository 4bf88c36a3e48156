#include "hand/swing.h"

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
// Some power of the speed is a parabola in time: 1/2 for a move of least jerk, and near 0 for a
// Gaussian bell.
static const float powers[] = {0.02F, 0.15F, 0.3F, 0.4F, 0.5F, 0.65F};
static const float usual_power = 0.25F;
static const float power_deviation = 0.25F;
// A step's speed is this uncertain, and strays from the parabola by this share of the peak, times
// the cube of its distance from it in steps. So a slow swing is fitted over more steps.
static const float noise_metres_a_second = 0.04F;
static const float straying_share = 0.0003F;
// The ends of a swing say nothing of its peak.
static const float slowest_fitted_share = 0.15F;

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

// The speed to a power is height + slope * t + bend * t², with t in steps from the fastest.
typedef struct parabola {
    float power, height, slope, bend;
    float misfit; // the sum of the squared misses, in deviations
} parabola;

// By weighted least squares, on shares of the fastest speed. The misfit is infinite if there are
// too few steps.
static parabola fit_parabola(const trace *way, int fastest, float power)
{
    const swing_step *top = &way->steps[fastest];
    double moments[5] = {0};
    double sums[3] = {0};
    double squares = 0;
    int used = 0;
    for (int age = 0; age < way->count; age++) {
        float share = way->speed[age] / way->speed[fastest];
        if (share < slowest_fitted_share && age > fastest + 1)
            break;
        if (share < slowest_fitted_share)
            continue;
        float steps = (way->steps[age].time - top->time) / top->seconds;
        double value = powf(share, power);
        double deviation = power * value / share *
                           hypotf(noise_metres_a_second / way->speed[fastest],
                                  straying_share * steps * steps * steps);
        double term = 1 / (deviation * deviation);
        squares += term * value * value;
        for (int degree = 0; degree < 5; degree++, term *= steps) {
            moments[degree] += term;
            if (degree < 3)
                sums[degree] += term * value;
        }
        used++;
    }
    if (used < 3)
        return (parabola){.misfit = INFINITY};
    // The normal equations, with the height eliminated.
    double mean = moments[1] / moments[0];
    double mean_square = moments[2] / moments[0];
    double spread = moments[2] - mean * moments[1];
    double skew = moments[3] - mean * moments[2];
    double tails = moments[4] - mean_square * moments[2];
    double rise = sums[1] - mean * sums[0];
    double curl = sums[2] - mean_square * sums[0];
    double bend = (curl * spread - rise * skew) / (tails * spread - skew * skew);
    double slope = (rise - bend * skew) / spread;
    double height = sums[0] / moments[0] - slope * mean - bend * mean_square;
    double surprise = (power - usual_power) / power_deviation;
    double misfit = squares - height * sums[0] - slope * sums[1] - bend * sums[2];
    return (parabola){power, (float)height, (float)slope, (float)bend,
                      (float)(misfit + surprise * surprise)};
}

static parabola best_parabola(const trace *way, int fastest)
{
    parabola best = {.misfit = INFINITY};
    for (size_t i = 0; i < sizeof powers / sizeof *powers; i++) {
        parabola fitted = fit_parabola(way, fastest, powers[i]);
        best = fitted.misfit < best.misfit ? fitted : best;
    }
    return best;
}

// The path bends as much in each metre as it does between the fastest step and its neighbour.
static vec3 direction_at(const trace *way, int fastest, float time, float speed, float growth)
{
    const swing_step *step = &way->steps[fastest];
    // A step that speeds up points the way that the path does a little after its middle.
    float pointing = step->time + growth * step->seconds * step->seconds / 8;
    float metres = (time - pointing) * (speed + way->speed[fastest]) / 2;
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

    parabola curve = best_parabola(&way, fastest);
    if (!isfinite(curve.misfit))
        return (swing_peak){0};
    const swing_step *step = &steps[fastest];
    float to_peak = float_clamp(curve.bend < 0 ? -curve.slope / (2 * curve.bend) : 1, -1,
                                float_min(1, (latest - step->time) / step->seconds));
    float time = step->time + to_peak * step->seconds;
    float height = curve.height + (curve.slope + curve.bend * to_peak) * to_peak;
    float speed = way.speed[fastest] *
                  float_clamp(powf(float_max(height, 0), 1 / curve.power), 1, greatest_gain);
    float growth = curve.slope / (curve.power * step->seconds);
    return (swing_peak){
        vec3_scale(direction_at(&way, fastest, time, speed, growth), speed), step->angular,
        float_ramp(way.speed[fastest], slowest_metres_a_second, brisk_metres_a_second) *
            float_ramp(way.speed[fastest + rising_steps] / way.speed[fastest], level_share,
                       rising_share)};
}
