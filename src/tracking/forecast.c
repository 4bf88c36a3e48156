// A gated linear filter. It starts from the newest velocity, or from an oscillator that fits the
// latest steps, and adds a weighted sum of recent changes in velocity. Its weights shift with the
// character of the motion. tools/predictor_model.py mirrors this file; change both, and fit again.
#include "tracking/forecast.h"

#include "tracking/oscillation.h"

enum {
    changes_used = 4,
    vector_count = 2 + changes_used,
    irregular_gate_count = 15,
    periodic_gate_count = 5,
    gate_count = irregular_gate_count + periodic_gate_count,
};

// For the horizon, and for its square.
typedef float weight_table[2][vector_count][gate_count];

// Position and rotation for each of the fitted rates.
static const weight_table tables[4] = {
#include "tracking/forecast_weights.inc"
};

// A source is thinned to the nearer of these.
static const float fitted_hertz[2] = {30, 60};
// Over less than this, a step is mostly noise.
static const double shortest_step_seconds = 0.004;
static const float negligible_share = 0.01F;
// As an arm sets off, each step's gain in speed may be this many times the one before.
static const float onset_growth = 3;
// An arm has set off if one step gains this much speed, most of its change in velocity is that
// gain, and that is this many times the change before. A tracker that slips mostly goes sideways.
static const float onset_metres_per_second[2] = {0.5F, 0.85F};
static const float onset_straightness[2] = {0.8F, 0.94F};
static const float onset_suddenness[2] = {1.5F, 3.5F};
// It then goes on speeding up by at least this share as much.
static const float onset_persistence = 0.6F;
// A step's velocity is half believed if it differs from the recent mean by this many times the
// smallest recent jolt, which is about 1.5 times what noise adds to it.
static const float believed_jolts = 2.5F;
// No tracker's noise comes near this, so motion that does is the arm's own.
static const float vigorous_metres_per_second_squared = 25;
// The weights are fitted for one step and about this much latency. Any further, a curve would fling
// a hand that has just been lost.
static const float fitted_latency_seconds = 0.035F;

// What a hand can do, in metres or radians, and seconds.
typedef struct limits {
    float sudden_speed; // gained in one step with no warning
    float speed, acceleration;
    bool has_onsets; // a sudden turn is nearly always a slip
} limits;

static const limits move_limits = {1.4F, 25, 450, true};
static const limits turn_limits = {12, 60, 900, false};

static float recent_power(const vec3 *vectors, int count)
{
    float power = 0;
    for (int age = count - 1; age >= 0; age--)
        power = power * age_weight + vec3_length_squared(vectors[age]);
    return power;
}

static float share_of(float part, float rest)
{
    return part / (part + rest + 1e-12F);
}

// Returns how unsteady the motion is, from 0 to 1.
static float find_gates(const steps *recent, const vec3 *change, float periodic,
                        float gates[gate_count])
{
    vec3 jolt[velocity_count] = {0};
    for (int age = 0; age + 2 < recent->count; age++)
        jolt[age] = vec3_sub(change[age], change[age + 1]);
    float changing = recent_power(change, velocity_count);
    float speed_squared = vec3_length_squared(recent->velocity[0]);
    float change_squared = vec3_length_squared(change[0]);

    float unsteady = sqrtf(share_of(changing, recent_power(recent->velocity, velocity_count)));
    float rough = share_of(recent_power(jolt, velocity_count), changing);
    float sudden = change_squared / (changing + 1e-12F);
    float vigorous_change = vigorous_metres_per_second_squared / (recent->hertz * recent->lever);
    float vigour = share_of(changing, vigorous_change * vigorous_change);
    // An arm that sets off keeps accelerating one way, where a tracker that slips does not.
    float agreement = float_max(vec3_dot(change[0], change[1]), 0);
    float sustained =
        vigour * agreement * agreement / (change_squared * vec3_length_squared(change[1]) + 1e-12F);
    // clang-format off
    const float terms[gate_count] = {
        1, unsteady, rough, sudden,
        unsteady * rough, unsteady * sudden, rough * sudden, unsteady * unsteady, rough * rough,
        vigour, vigour * unsteady, vigour * rough, vigour * sudden, sustained, sustained * sudden,
        1, unsteady, rough, sudden, vigour};
    // clang-format on

    // A hand that has just kept its velocity exactly, or stopped dead, owes nothing to its past.
    float negligible = negligible_share * negligible_share;
    float relevance = share_of(change_squared, negligible * speed_squared) *
                      share_of(speed_squared, negligible * change_squared);
    for (int gate = 0; gate < gate_count; gate++)
        gates[gate] =
            terms[gate] * relevance * (gate < irregular_gate_count ? 1 - periodic : periodic);
    return unsteady;
}

static vec3 weighted_sum(const float weights[vector_count][gate_count], const vec3 *vectors,
                         const float *gates)
{
    enum {
        lanes = 4
    };
    _Static_assert(gate_count % lanes == 0, "the gates must fill whole lanes");
    vec3 sum = vec3_zero;
    for (int vector = 0; vector < vector_count; vector++) {
        // Separate sums, which a compiler may work on at once.
        float parts[lanes] = {0};
        for (int gate = 0; gate < gate_count; gate += lanes)
            for (int lane = 0; lane < lanes; lane++)
                parts[lane] += weights[vector][gate + lane] * gates[gate + lane];
        sum = vec3_add_scaled(sum, vectors[vector], (parts[0] + parts[1]) + (parts[2] + parts[3]));
    }
    return sum;
}

// A leap out of calm motion may be a glitch too small to reject, so it is not carried further
// until a second sample bears it out.
static float credence(const steps *recent, const vec3 *change, float sudden_speed)
{
    float likely =
        vec3_length(recent->velocity[1]) + onset_growth * vec3_length(change[1]) + sudden_speed;
    float speed_squared = vec3_length_squared(recent->velocity[0]);
    if (recent->count < 2 || speed_squared <= likely * likely)
        return 1;
    float share = likely * likely / speed_squared;
    return share * share;
}

// The weights expect a sudden step to be a slip, since in recordings most are. The start of a swing
// is rare, but that is where a miss is largest. Returns how sure it is that one has begun.
static float allow_for_onset(const steps *recent, const vec3 *change, vec3 *rate, vec3 *curve)
{
    float speed = vec3_length(recent->velocity[0]);
    float gain = speed - vec3_length(recent->velocity[1]);
    if (recent->count < 2 || gain <= onset_metres_per_second[0])
        return 0;
    float onset = float_ramp(gain, onset_metres_per_second[0], onset_metres_per_second[1]) *
                  float_ramp(gain / vec3_distance(recent->velocity[0], recent->velocity[1]),
                             onset_straightness[0], onset_straightness[1]) *
                  float_ramp(gain / (vec3_length(change[1]) + 1e-6F), onset_suddenness[0],
                             onset_suddenness[1]);
    vec3 way = vec3_scale(recent->velocity[0], 1 / speed);
    float half_gain = onset_persistence * gain / 2;
    float rate_lacks = speed + half_gain - vec3_dot(*rate, way);
    float curve_lacks = half_gain * recent->hertz - vec3_dot(*curve, way);
    *rate = vec3_add_scaled(*rate, way, onset * float_max(rate_lacks, 0));
    *curve = vec3_add_scaled(*curve, way, onset * float_max(curve_lacks, 0));
    return onset;
}

static course fit_course(const steps *recent, const weight_table weights, const limits *most)
{
    vec3 change[velocity_count] = {0};
    for (int age = 0; age + 1 < recent->count; age++)
        change[age] =
            vec3_scale(vec3_sub(recent->velocity[age], recent->velocity[age + 1]),
                       2 / (recent->hertz * (recent->seconds[age] + recent->seconds[age + 1])));
    oscillation wave = oscillation_in(recent);
    float gates[gate_count];
    float unsteady = find_gates(recent, change, wave.confidence, gates);

    vec3 velocity = recent->velocity[0];
    // Speeding up and braking carry on differently from swerving.
    float along = vec3_dot(change[0], velocity) /
                  (vec3_length_squared(velocity) + vec3_length_squared(change[0]) + 1e-12F);
    vec3 vectors[vector_count] = {vec3_scale(velocity, unsteady), vec3_scale(velocity, along)};
    for (int age = 0; age < changes_used; age++)
        vectors[2 + age] = change[age];

    vec3 rate = vec3_add(vec3_lerp(velocity, wave.velocity, wave.confidence),
                         weighted_sum(weights[0], vectors, gates));
    vec3 curve = vec3_add_scaled(vec3_scale(wave.acceleration, wave.confidence / 2),
                                 weighted_sum(weights[1], vectors, gates), recent->hertz);
    float onset = most->has_onsets ? allow_for_onset(recent, change, &rate, &curve) : 0;
    float trust = credence(recent, change, most->sudden_speed);
    return (course){vec3_limit(vec3_scale(rate, trust), most->speed),
                    vec3_limit(vec3_scale(curve, trust), most->acceleration / 2),
                    wave.frequency * sqrtf(wave.confidence),
                    1 / recent->hertz + fitted_latency_seconds, onset * trust};
}

// The age of the sample nearest to one fitted step before `age`, within the same motion.
static int step_back(const history *past, int age, float hertz)
{
    double wanted = history_at(past, age)->time - 1 / hertz;
    int best = age;
    while (best + 1 < past->count && !history_at(past, best)->starts_over) {
        double over = history_at(past, best)->time - wanted;
        if (best > age && over < wanted - history_at(past, best + 1)->time && over < 0.5 / hertz)
            break;
        best++;
    }
    return best;
}

static bool is_fast(const history *past)
{
    int oldest = past->count > velocity_count ? velocity_count : past->count - 1;
    double seconds = history_at(past, 0)->time - history_at(past, oldest)->time;
    return seconds * (fitted_hertz[0] + fitted_hertz[1]) / 2 < oldest;
}

forecast forecast_fitted(const history *past, bool is_shaken)
{
    int rate = !is_shaken && is_fast(past);
    steps moves = {.hertz = fitted_hertz[rate], .lever = 1};
    steps turns = {.hertz = fitted_hertz[rate], .lever = turn_lever_metres};
    for (int age = 0, step = 0; step < velocity_count; step++) {
        const snapshot *newer = history_at(past, age);
        age = step_back(past, age, moves.hertz);
        double seconds = newer->time - history_at(past, age)->time;
        if (seconds < shortest_step_seconds)
            break;
        wrist_velocity velocity = velocity_between(history_at(past, age), newer);
        moves.velocity[step] = velocity.linear;
        turns.velocity[step] = velocity.angular;
        moves.seconds[step] = turns.seconds[step] = (float)seconds;
        moves.count = turns.count = step + 1;
    }
    return (forecast){fit_course(&moves, tables[2 * rate], &move_limits),
                      fit_course(&turns, tables[2 * rate + 1], &turn_limits)};
}

// The newest velocity, drawn toward the mean of all as far as noise explains the difference. Noise
// jolts every step, where a real change of course jolts one or two.
static vec3 without_noise(const vec3 velocity[velocity_count])
{
    vec3 mean = vec3_zero;
    for (int age = 0; age < velocity_count; age++)
        mean = vec3_add_scaled(mean, velocity[age], 1.0F / velocity_count);
    float noise = INFINITY;
    for (int age = 0; age + 2 < velocity_count; age++) {
        vec3 jolt =
            vec3_add_scaled(vec3_add(velocity[age], velocity[age + 2]), velocity[age + 1], -2);
        noise = float_min(noise, vec3_length_squared(jolt));
    }
    return vec3_lerp(velocity[0], mean,
                     share_of(believed_jolts * believed_jolts * noise,
                              vec3_length_squared(vec3_sub(velocity[0], mean))));
}

static wrist_velocity steady_velocity(const history *past)
{
    vec3 moves[velocity_count];
    vec3 turns[velocity_count];
    for (int age = 0; age < velocity_count; age++) {
        if (age + 1 >= past->count || history_at(past, age)->starts_over)
            return history_velocity(past, 0);
        wrist_velocity step = history_velocity(past, age);
        moves[age] = step.linear;
        turns[age] = step.angular;
    }
    return (wrist_velocity){without_noise(moves), without_noise(turns)};
}

forecast forecast_steady(const history *past, bool is_exact)
{
    wrist_velocity velocity = is_exact ? history_velocity(past, 0) : steady_velocity(past);
    return (forecast){.move.rate = vec3_limit(velocity.linear, move_limits.speed),
                      .turn.rate = vec3_limit(velocity.angular, turn_limits.speed)};
}

vec3 course_velocity(const course *way, float seconds)
{
    float curving = float_min(seconds, way->straightens);
    if (way->frequency == 0)
        return vec3_add_scaled(way->rate, way->curve, 2 * curving);
    float phase = way->frequency * curving;
    return vec3_add_scaled(vec3_scale(way->rate, cosf(phase)), way->curve,
                           2 * sinf(phase) / way->frequency);
}

vec3 course_offset(const course *way, float seconds)
{
    float curving = float_min(seconds, way->straightens);
    float phase = way->frequency * curving;
    float along = way->frequency > 0 ? sinf(phase) / way->frequency : curving;
    float chord = way->frequency > 0 ? 2 * sinf(phase / 2) / way->frequency : curving;
    vec3 offset = vec3_add_scaled(vec3_scale(way->rate, along), way->curve, chord * chord);
    return seconds > curving
               ? vec3_add_scaled(offset, course_velocity(way, seconds), seconds - curving)
               : offset;
}
