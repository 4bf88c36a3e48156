#include "app/commands/hand_survey.h"

#include <palpa/vector_math.h>

#include <stdlib.h>

// Jitter is what is left in the fourth difference of this many fresh poses, which is blind to any
// cubic path.
enum {
    window_count = 5
};
static const size_t fewest_windows = 10;
// The median length of a vector of three normal deviates, in deviations.
static const double median_length = 1.538;

typedef struct window {
    double times[window_count];
    palpa_pose wrists[window_count];
    int count;
    bool has_repeats;
} window;

static bool is_tracked(const palpa_hand_sample *sample)
{
    return sample->tracked_joints >> PALPA_JOINT_WRIST & 1U;
}

static bool is_repeat(const palpa_hand_sample *sample, const palpa_hand_sample *before)
{
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_pose now = sample->pose.joints[joint];
        palpa_pose then = before->pose.joints[joint];
        if (vec3_max_abs(vec3_sub(now.position, then.position)) > 0 ||
            now.rotation.x != then.rotation.x || now.rotation.y != then.rotation.y ||
            now.rotation.z != then.rotation.z)
            return false;
    }
    return true;
}

static void slide(window *window, const palpa_hand_sample *sample)
{
    for (int index = 0; index + 1 < window_count; index++) {
        window->times[index] = window->times[index + 1];
        window->wrists[index] = window->wrists[index + 1];
    }
    window->times[window_count - 1] = sample->time;
    window->wrists[window_count - 1] = sample->pose.joints[PALPA_JOINT_WRIST];
    window->count++;
}

// The divided difference, scaled so that white noise keeps its size.
static void find_residuals(const window *window, float *metres, float *radians)
{
    // A runtime that repeats poses stamps each with a frame's time, though its cameras run evenly.
    const double even[window_count] = {0, 1, 2, 3, 4};
    const double *times = window->has_repeats ? even : window->times;
    vec3 move = vec3_zero;
    vec3 turn = vec3_zero;
    float squares = 0;
    for (int index = 0; index < window_count; index++) {
        float weight = 1;
        for (int other = 0; other < window_count; other++)
            if (other != index)
                weight *=
                    (float)((times[window_count - 1] - times[0]) / (times[index] - times[other]));
        palpa_pose from = window->wrists[window_count / 2];
        palpa_pose to = window->wrists[index];
        move = vec3_add_scaled(move, vec3_sub(to.position, from.position), weight);
        turn = vec3_add_scaled(turn, quat_turn_between(from.rotation, to.rotation), weight);
        squares += weight * weight;
    }
    *metres = vec3_length(move) / sqrtf(squares);
    *radians = vec3_length(turn) / sqrtf(squares);
}

static int compare_floats(const void *a, const void *b)
{
    return (*(const float *)a > *(const float *)b) - (*(const float *)a < *(const float *)b);
}

// From the median, so that a glitch or a sudden move does not count.
static double deviation_of(float *residuals, size_t count)
{
    if (count < fewest_windows)
        return NAN;
    qsort(residuals, count, sizeof *residuals, compare_floats);
    return residuals[count / 2] / median_length;
}

static bool measure_jitter(const palpa_hand_sample *samples, size_t count, hand_survey *survey)
{
    float *metres = calloc(2 * count + 1, sizeof *metres);
    if (!metres)
        return false;
    float *radians = metres + count;
    size_t found = 0;
    // A few repeats are dropped frames, and not cameras slower than the display.
    window window = {.has_repeats = survey->repeated_share > 0.1};
    for (size_t index = 0; index < count; index++) {
        if (!is_tracked(&samples[index])) {
            window.count = 0;
        } else if (!window.count || (!is_repeat(&samples[index], &samples[index - 1]) &&
                                     samples[index].time > samples[index - 1].time)) {
            slide(&window, &samples[index]);
            if (window.count < window_count)
                continue;
            find_residuals(&window, &metres[found], &radians[found]);
            found++;
        }
    }
    survey->jitter_metres = deviation_of(metres, found);
    survey->jitter_radians = deviation_of(radians, found);
    free(metres);
    return true;
}

static void measure_rate(const palpa_hand_sample *samples, size_t count, hand_survey *survey)
{
    const palpa_hand_sample *first = NULL;
    size_t pairs = 0;
    size_t repeats = 0;
    for (const palpa_hand_sample *sample = samples; sample < samples + count; sample++) {
        if (!is_tracked(sample))
            continue;
        first = first ? first : sample;
        survey->tracked_count++;
        survey->travel_metres = fmax(survey->travel_metres,
                                     vec3_distance(sample->pose.joints[PALPA_JOINT_WRIST].position,
                                                   first->pose.joints[PALPA_JOINT_WRIST].position));
        if (sample == first || !is_tracked(&sample[-1]))
            continue;
        pairs++;
        repeats += is_repeat(sample, &sample[-1]);
        survey->tracked_seconds += sample->time - sample[-1].time;
    }
    if (survey->tracked_seconds > 0) {
        survey->fresh_hertz = (double)(pairs - repeats) / survey->tracked_seconds;
        survey->repeated_share = (double)repeats / (double)pairs;
    }
}

static void measure_dropouts(const palpa_hand_sample *samples, size_t count, hand_survey *survey)
{
    const palpa_hand_sample *lost = NULL; // the first sample of the dropout in hand
    for (size_t index = 1; index < count; index++) {
        const palpa_hand_sample *sample = &samples[index];
        if (is_tracked(&sample[-1]) && !is_tracked(sample))
            lost = sample;
        if (!lost || (!is_tracked(sample) && index + 1 < count))
            continue;
        survey->dropout_count++;
        survey->dropout_seconds += sample->time - lost->time;
        survey->longest_dropout_seconds =
            fmax(survey->longest_dropout_seconds, sample->time - lost->time);
        lost = NULL;
    }
}

bool hand_survey_take(const palpa_hand_sample *samples, size_t count, hand_survey *survey)
{
    *survey = (hand_survey){0};
    measure_rate(samples, count, survey);
    measure_dropouts(samples, count, survey);
    return measure_jitter(samples, count, survey);
}
