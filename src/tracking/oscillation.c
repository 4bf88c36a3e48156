// tools/predictor_model.py mirrors this file; change both, and fit again.
#include "tracking/oscillation.h"

static const int fewest_steps = 4;
// The share of the jerk that the law explains. A script's sudden start or stop reaches half.
static const float doubtful_fit = 0.6F;
static const float certain_fit = 0.95F;
// Noise fits the law too, but at a higher frequency or a smaller size than an arm's motion.
static const float arm_hertz = 6;
static const float noise_hertz = 8.5F;
static const float noise_metres_per_second_squared = 2;
static const float arm_metres_per_second_squared = 8;
// Steps that are nearer to half a cycle apart say little of the phase.
static const float widest_step_radians = 1.7F;
static const float narrowest_step_radians = 1e-3F;

// Seconds from the middle of the step before this one to its own.
static float span_of(const steps *recent, int age)
{
    return (recent->seconds[age] + recent->seconds[age + 1]) / 2;
}

static vec3 acceleration_of(const steps *recent, int age)
{
    return vec3_scale(vec3_sub(recent->velocity[age], recent->velocity[age + 1]),
                      1 / span_of(recent, age));
}

// A step's mean velocity is that of its middle, less a little.
static vec3 middle_velocity(const steps *recent, int age, float frequency)
{
    float half_angle = frequency * recent->seconds[age] / 2;
    return vec3_scale(recent->velocity[age],
                      half_angle / sinf(float_min(half_angle, widest_step_radians)));
}

oscillation oscillation_in(const steps *recent)
{
    // Sums for a least-squares fit of the jerk to the velocity.
    float restoring = 0;
    float moving = 0;
    float jerking = 0;
    for (int age = recent->count - 3; age >= 0; age--) {
        vec3 jerk =
            vec3_scale(vec3_sub(acceleration_of(recent, age), acceleration_of(recent, age + 1)),
                       2 / (span_of(recent, age) + span_of(recent, age + 1)));
        vec3 velocity = recent->velocity[age + 1];
        restoring = restoring * age_weight - vec3_dot(jerk, velocity);
        moving = moving * age_weight + vec3_length_squared(velocity);
        jerking = jerking * age_weight + vec3_length_squared(jerk);
    }
    float confidence =
        recent->count < fewest_steps || restoring <= 0
            ? 0
            : float_ramp(sqrtf(restoring) * recent->lever, noise_metres_per_second_squared,
                         arm_metres_per_second_squared);
    if (confidence == 0)
        return (oscillation){0};

    float span = span_of(recent, 0);
    float half_sine =
        float_min(sqrtf(restoring / moving) * span / 2, sinf(widest_step_radians / 2));
    float angle = float_max(2 * asinf(half_sine), narrowest_step_radians);
    float frequency = angle / span;
    confidence *= float_ramp(restoring / moving * restoring / jerking, doubtful_fit, certain_fit) *
                  float_ramp(frequency / (2 * half_turn_radians), noise_hertz, arm_hertz);
    if (confidence == 0)
        return (oscillation){0};

    // The wave through the two newest velocities, carried on to the newest sample.
    vec3 newer = vec3_scale(middle_velocity(recent, 0, frequency), 1 / sinf(angle));
    vec3 older = vec3_scale(middle_velocity(recent, 1, frequency), 1 / sinf(angle));
    float to_newer = frequency * recent->seconds[0] / 2;
    float to_older = to_newer + angle;
    return (oscillation){confidence, frequency,
                         vec3_add_scaled(vec3_scale(newer, sinf(to_older)), older, -sinf(to_newer)),
                         vec3_add_scaled(vec3_scale(newer, frequency * cosf(to_older)), older,
                                         -frequency * cosf(to_newer))};
}
