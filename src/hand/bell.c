#include "hand/bell.h"

#include <palpa/vector_math.h>

// At u widths from the peak, the speed is its height times (1 - power * u² / 2) ^ (1 / power). The
// power is 1/2 for a move of least jerk, 0 for a Gaussian bell, and under 0 for longer tails.
enum {
    height,    // as a share of the fastest step's speed
    log_width, // of the rising side, in seconds
    log_haste, // how many times narrower the braking side is
    power,
    term_count
};

typedef struct bell {
    float terms[term_count];
} bell;

static const bell lowest = {{0.8F, -4.5F, -1, -0.6F}};
static const bell highest = {{1.4F, -0.5F, 1.6F, 0.8F}};

// What may be expected of a swing before its steps are seen.
typedef struct hypothesis {
    float noise; // of each sample, in metres
    // A step's speed strays from the bell by this share of the peak, times the cube of its distance
    // from it in steps.
    float straying;
    bell usual, deviation;
} hypothesis;

// The steps decide between these.
static const hypothesis hypotheses[] = {
    // Only the top of the swing is a bell.
    {0.0012F, 0.001F, {{1, -2.5F, 0.3F, 0.3F}}, {{0.3F, 0.7F, 0.3F, 0.2F}}},
    // All of it is, and it is even, or brakes sooner.
    {0.0014F, 0.00002F, {{1, -2.5F, 0, 0.3F}}, {{0.3F, 0.7F, 0.08F, 0.2F}}},
    {0.0014F, 0.00002F, {{1, -2.5F, 0.45F, 0.3F}}, {{0.3F, 0.7F, 0.25F, 0.2F}}},
    // The tracker has little noise.
    {0.0004F, 0.0001F, {{1, -2.5F, 0.3F, 0.3F}}, {{0.3F, 0.7F, 0.3F, 0.2F}}},
};

// The peak is tried at times this far apart, up to a step and a bit from the fastest one's middle.
static const float trial_spacing_steps = 0.06F;
static const int trials_each_way = 20;
static const int first_refinements = 5;

typedef struct evidence {
    const bell_step *steps;
    int count;
    const bell_step *fastest;
    const hypothesis *expected;
} evidence;

// Adds `weight` times the speed to `sum`, and as much of its derivative by each term to `slopes`.
static void add_speed(const bell *shape, float widths_a_second, bool is_braking, float seconds,
                      float weight, float *sum, bell *slopes)
{
    float exponent = copysignf(float_max(fabsf(shape->terms[power]), 0.005F), shape->terms[power]);
    float fall = seconds * widths_a_second * seconds * widths_a_second / 2;
    float base = 1 - exponent * fall;
    if (base < 1e-4F)
        return;
    float logarithm = logf(base) / exponent;
    float share = weight * expf(logarithm);
    float speed = share * shape->terms[height];
    *sum += speed;
    slopes->terms[height] += share;
    slopes->terms[log_width] += 2 * speed * fall / base;
    slopes->terms[log_haste] -= is_braking ? 2 * speed * fall / base : 0;
    slopes->terms[power] -= speed * (logarithm + fall / base) / exponent;
}

// Between two times from the peak, by Gauss-Legendre quadrature.
static float mean_speed(const bell *shape, float start, float end, bell *slopes)
{
    static const float places[] = {0.1127F, 0.5F, 0.8873F};
    static const float weights[] = {5.0F / 18, 8.0F / 18, 5.0F / 18};
    float rising = expf(-shape->terms[log_width]);
    float braking = rising * expf(shape->terms[log_haste]);
    float mean = 0;
    *slopes = (bell){0};
    for (int node = 0; node < 3; node++) {
        float seconds = float_lerp(start, end, places[node]);
        add_speed(shape, seconds > 0 ? braking : rising, seconds > 0, seconds, weights[node], &mean,
                  slopes);
    }
    return mean;
}

// The normal equations of a least-squares step. The last row and column are those of the misses.
typedef struct equations {
    double sums[term_count + 1][term_count + 1];
    double spread; // the product of the misses' deviations
} equations;

// How a miss, which comes last, depends on each term. All are in deviations.
typedef struct equation {
    float factors[term_count + 1];
} equation;

static void add_equation(equations *system, const equation *row)
{
    for (int i = 0; i <= term_count; i++)
        for (int j = i; j <= term_count; j++)
            system->sums[i][j] += (double)row->factors[i] * row->factors[j];
}

static equations equations_at(const evidence *seen, const bell *shape, float peak_time)
{
    equations system = {.spread = 1};
    for (int term = 0; term < term_count; term++) {
        equation prior = {0};
        float deviation = seen->expected->deviation.terms[term];
        prior.factors[term] = 1 / deviation;
        prior.factors[term_count] =
            (seen->expected->usual.terms[term] - shape->terms[term]) / deviation;
        system.spread *= deviation;
        add_equation(&system, &prior);
    }
    // A sample's noise lengthens one step as much as it shortens the next. So each equation has
    // the part that it shares with the last taken out, as in a Cholesky factorisation.
    const bell_step *top = seen->fastest;
    equation row = {0};
    float shared = 0;
    for (const bell_step *step = seen->steps; step < seen->steps + seen->count; step++) {
        bell slopes;
        float mean = mean_speed(shape, step->start - peak_time, step->end - peak_time, &slopes);
        float away = (step->start - top->start) / (top->end - top->start);
        float straying = seen->expected->straying * away * away * away;
        float noise = seen->expected->noise / ((top->end - top->start) * top->speed);
        float deviation = sqrtf(2 * noise * noise + straying * straying - shared * shared);
        for (int term = 0; term <= term_count; term++) {
            float own = term < term_count ? slopes.terms[term] : step->speed / top->speed - mean;
            row.factors[term] = (own + shared * row.factors[term]) / deviation;
        }
        add_equation(&system, &row);
        system.spread *= deviation;
        shared = noise * noise / deviation;
    }
    return system;
}

// One Gauss-Newton step. Returns the misfit of the shape that it started from: minus twice the log
// of its likelihood, by Laplace's approximation.
static float refine(const evidence *seen, bell *shape, float peak_time)
{
    equations system = equations_at(seen, shape, peak_time);
    double(*sums)[term_count + 1] = system.sums;
    double squares = sums[term_count][term_count];
    double volume = system.spread * system.spread;
    for (int pivot = 0; pivot < term_count; pivot++)
        for (int i = pivot + 1; i <= term_count; i++)
            for (int j = i; j <= term_count; j++)
                sums[i][j] -= sums[pivot][i] * sums[pivot][j] / sums[pivot][pivot];
    double change[term_count];
    for (int i = term_count - 1; i >= 0; i--) {
        change[i] = sums[i][term_count];
        for (int j = i + 1; j < term_count; j++)
            change[i] -= sums[i][j] * change[j];
        change[i] /= sums[i][i];
        volume *= sums[i][i];
        shape->terms[i] =
            float_clamp(shape->terms[i] + (float)change[i], lowest.terms[i], highest.terms[i]);
    }
    return (float)(squares + log(volume));
}

static bell_peak peak_of(const evidence *seen, const bell *shape, float time)
{
    const bell_step *top = seen->fastest;
    bell unused;
    float from_start = (time - top->start) * mean_speed(shape, top->start - time, 0, &unused);
    float to_end = (top->end - time) * mean_speed(shape, 0, top->end - time, &unused);
    return (bell_peak){shape->terms[height] * top->speed, (from_start - to_end) / 2 * top->speed};
}

// A sum of peaks, each weighted by its likelihood beside that of the best so far.
typedef struct tally {
    float least_misfit, weight, speed, metres;
} tally;

static void add_peak(tally *sum, bell_peak peak, float misfit)
{
    float least = float_min(sum->least_misfit, misfit);
    float kept = expf((least - sum->least_misfit) / 2);
    float weight = expf((least - misfit) / 2);
    *sum = (tally){least, kept * sum->weight + weight, kept * sum->speed + weight * peak.speed,
                   kept * sum->metres + weight * peak.metres};
}

// Outward from the fastest step's middle, so that each fit starts from its neighbour's.
static void try_times(const evidence *seen, float latest, tally *sum)
{
    float middle = (seen->fastest->start + seen->fastest->end) / 2;
    float spacing = trial_spacing_steps * (seen->fastest->end - seen->fastest->start);
    bell central = seen->expected->usual;
    for (int pass = 0; pass < first_refinements; pass++)
        refine(seen, &central, middle);
    for (int way = -1; way <= 1; way += 2) {
        bell shape = central;
        for (int trial = way > 0; trial <= trials_each_way; trial++) {
            float time = middle + (float)(way * trial) * spacing;
            if (trial > 0 && time > latest)
                break;
            refine(seen, &shape, time);
            float misfit = refine(seen, &shape, time);
            add_peak(sum, peak_of(seen, &shape, time), misfit);
        }
    }
}

// Noise can leave several times about as likely as each other, so the answer is their mean.
bell_peak bell_find_peak(const bell_step *steps, int count, int fastest, float latest)
{
    tally sum = {.least_misfit = INFINITY};
    for (size_t i = 0; i < sizeof hypotheses / sizeof *hypotheses; i++)
        try_times(&(evidence){steps, count, &steps[fastest], &hypotheses[i]}, latest, &sum);
    return (bell_peak){sum.speed / sum.weight, sum.metres / sum.weight};
}
