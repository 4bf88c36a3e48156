#include "grasp/rig_fit.h"

#include "tracking/skeleton.h"

// Fewer points always fit better, so a finger is left out only if it spoils the fit. And a rig that
// lacks fingers nearly always lacks the last ones.
static const float missing_finger_cost = 0.12F;
static const float skipped_finger_cost = 0.15F;
static const float skipped_thumb_cost = 0.06F;
// Of the row of knuckles, which is also fitted by itself, since palms differ most in their width.
static const float row_weight = 0.25F;

enum {
    all_fingers = (1U << PALPA_FINGER_COUNT) - 1,
    no_chain = -1,
};

// The first two joints that bend, of a chain taken as a thumb or as a finger.
typedef struct base {
    vec3 points[2];
    int count;
} base;

typedef struct trial {
    const hand_fitter *fitter;
    const chain_list *list;
    base bases[most_chains][2]; // as a finger, and as a thumb
    bool keeps_labels;
    unsigned fingers; // a bit for each that must be found
    hand_fit tried, best;
} trial;

typedef struct sums {
    float ours, average, product; // of squared distances, and of one times the other
} sums;

hand_fitter hand_fitter_make(const rig_bones *bones)
{
    hand_fitter fitter = {.bones = bones, .wrist = PALPA_NO_BONE};
    skeleton_relaxed(PALPA_RIGHT, &fitter.average);
    return fitter;
}

static base base_of(const hand_fitter *fitter, const chain *chain, bool is_thumb)
{
    int first =
        is_thumb || chain->count == 1 ? 0 : chain_knuckle(fitter->bones, fitter->wrist, chain);
    base found = {.count = chain->count - first > 1 ? 2 : 1};
    for (int i = 0; i < found.count; i++)
        found.points[i] = vec3_sub(rig_bone_position(fitter->bones, chain->bones[first + i]),
                                   rig_bone_position(fitter->bones, fitter->wrist));
    return found;
}

static trial trial_make(const hand_fitter *fitter, const chain_list *list, bool keeps_labels)
{
    trial made = {.fitter = fitter, .list = list, .keeps_labels = keeps_labels};
    for (int i = 0; i < 2 * list->count; i++)
        made.bases[i / 2][i % 2] = base_of(fitter, &list->items[i / 2], i % 2);
    for (int i = 0; i < list->count; i++)
        made.fingers |= (1U << list->items[i].finger) & all_fingers;
    return made;
}

static vec3 average_point(const trial *trial, palpa_finger finger, int joint)
{
    return trial->fitter->average.joints[finger_joint(finger, joint)].position;
}

static void add_pair(sums *sums, float ours, float average)
{
    sums->ours += ours * ours;
    sums->average += average * average;
    sums->product += ours * average;
}

// The wrist, the knuckles and the thumb's first two joints, each to each; and each first bone.
// `row` gets the knuckles alone.
static sums compare(const trial *trial, const hand_fit *fit, sums *row)
{
    vec3 ours[PALPA_FINGER_COUNT + 2] = {{0}};
    vec3 average[PALPA_FINGER_COUNT + 2] = {{0}};
    int count = 1;
    int first_knuckle = 1;
    sums sums = *row = (struct sums){0};
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        if (fit->chains[finger] == no_chain)
            continue;
        const base *base = &trial->bases[fit->chains[finger]][finger == PALPA_THUMB];
        for (int i = 0; i < (finger == PALPA_THUMB ? base->count : 1); i++) {
            ours[count] = base->points[i];
            average[count++] = average_point(trial, finger, i);
        }
        first_knuckle = finger == PALPA_THUMB ? count : first_knuckle;
        if (finger != PALPA_THUMB && base->count == 2)
            add_pair(
                &sums, vec3_distance(base->points[0], base->points[1]),
                vec3_distance(average_point(trial, finger, 0), average_point(trial, finger, 1)));
    }
    for (int i = 0; i < count; i++)
        for (int j = 0; j < i; j++) {
            float distances[2] = {vec3_distance(ours[i], ours[j]),
                                  vec3_distance(average[i], average[j])};
            add_pair(&sums, distances[0], distances[1]);
            if (j >= first_knuckle)
                add_pair(row, distances[0], distances[1]);
        }
    return sums;
}

// Of the angle between the two lists of distances.
static float sine_squared(sums sums)
{
    float cosine_squared = sums.product / sums.ours * (sums.product / sums.average);
    return isfinite(cosine_squared) ? float_max(1 - cosine_squared, 0) : sums.average > 0;
}

static float misfit_of(const trial *trial, const hand_fit *fit)
{
    sums row;
    sums whole = compare(trial, fit, &row);
    return sqrtf(sine_squared(whole) + row_weight * sine_squared(row));
}

// Tries each chain that is not among `used` as this finger, and so on for the rest.
static void try_orders(trial *trial, palpa_finger finger, unsigned used)
{
    if (finger == PALPA_FINGER_COUNT) {
        float misfit = trial->tried.misfit = misfit_of(trial, &trial->tried);
        float next = float_min(float_max(misfit, trial->best.misfit), trial->best.next_misfit);
        if (misfit < trial->best.misfit)
            trial->best = trial->tried;
        trial->best.next_misfit = next;
        return;
    }
    trial->tried.chains[finger] = no_chain;
    if (!(trial->fingers >> finger & 1U)) {
        try_orders(trial, finger + 1, used);
        return;
    }
    const chain *chains = trial->list->items;
    palpa_finger label = PALPA_FINGER_COUNT;
    for (int i = 0; i < trial->list->count; i++)
        label = chains[i].finger == finger ? finger : label;
    for (int i = 0; i < trial->list->count; i++) {
        if (used >> i & 1U || (trial->keeps_labels ? chains[i].finger != label
                                                   : chains[i].finger == PALPA_FINGER_COUNT))
            continue;
        trial->tried.chains[finger] = i;
        try_orders(trial, finger + 1, used | 1U << i);
    }
}

static hand_fit best_order(trial *trial)
{
    trial->best =
        (hand_fit){{no_chain, no_chain, no_chain, no_chain, no_chain}, 0, INFINITY, INFINITY};
    trial->tried.finger_count = 0;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        trial->tried.finger_count += (int)(trial->fingers >> finger & 1U);
    try_orders(trial, 0, 0);
    return trial->best;
}

hand_fit hand_fit_as_labelled(const hand_fitter *fitter, const chain_list *list)
{
    trial trial = trial_make(fitter, list, true);
    return best_order(&trial);
}

hand_fit hand_fit_reordered(const hand_fitter *fitter, const chain_list *list)
{
    trial trial = trial_make(fitter, list, false);
    return best_order(&trial);
}

float hand_fit_cost(const hand_fit *fit)
{
    float cost = fit->misfit;
    bool is_before_one = false;
    for (int finger = PALPA_LITTLE; finger >= (int)PALPA_THUMB; finger--) {
        float skipped_cost = finger == PALPA_THUMB ? skipped_thumb_cost : skipped_finger_cost;
        if (fit->chains[finger] == no_chain)
            cost += missing_finger_cost + (is_before_one ? skipped_cost : 0);
        is_before_one |= fit->chains[finger] != no_chain;
    }
    return cost;
}

hand_fit hand_fit_completed(const hand_fitter *fitter, const chain_list *list, int fewest,
                            float most_misfit)
{
    trial trial = trial_make(fitter, list, true);
    unsigned labelled = trial.fingers;
    hand_fit best = {{no_chain, no_chain, no_chain, no_chain, no_chain}, 0, INFINITY, INFINITY};
    for (trial.fingers = labelled; trial.fingers <= all_fingers; trial.fingers++) {
        if ((trial.fingers & labelled) != labelled)
            continue;
        hand_fit fit = best_order(&trial);
        if (fit.finger_count >= fewest && fit.misfit < most_misfit &&
            hand_fit_cost(&fit) < hand_fit_cost(&best))
            best = fit;
    }
    return best;
}

void hand_fit_apply(const hand_fit *fit, chain_list *list)
{
    for (int i = 0; i < list->count; i++)
        list->items[i].finger = PALPA_FINGER_COUNT;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        if (fit->chains[finger] != no_chain)
            list->items[fit->chains[finger]].finger = finger;
}

float hand_fit_rightness(const hand_fitter *fitter, const chain_list *list, const hand_fit *fit,
                         vec3 *back)
{
    const float finger_weight = 0.25F;
    trial trial = trial_make(fitter, list, true);
    vec3 forward = vec3_zero;
    vec3 across = vec3_zero;
    vec3 lean = vec3_zero;
    const vec3 *last = NULL;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        int place = fit->chains[finger];
        if (place == no_chain)
            continue;
        const chain *chain = &list->items[place];
        vec3 end = vec3_sub(rig_bone_position(fitter->bones, chain->bones[chain->count - 1]),
                            rig_bone_position(fitter->bones, fitter->wrist));
        lean = vec3_add_scaled(lean, end, finger == PALPA_THUMB ? 1 : finger_weight);
        if (finger == PALPA_THUMB)
            continue;
        const vec3 *knuckle = trial.bases[place][0].points;
        forward = vec3_add(forward, *knuckle);
        across = last ? vec3_add(across, vec3_sub(*knuckle, *last)) : across;
        last = knuckle;
    }
    if (last && vec3_max_abs(across) == 0 && fit->chains[PALPA_THUMB] != no_chain)
        across = vec3_sub(*last, trial.bases[fit->chains[PALPA_THUMB]][1].points[0]);
    sums sums = compare(&trial, fit, &(struct sums){0});
    float metres_per_unit = sums.ours > 0 ? sums.product / sums.ours : 0;
    *back = vec3_direction(
        vec3_cross(vec3_scale(across, metres_per_unit), vec3_scale(forward, metres_per_unit)),
        vec3_zero);
    return -vec3_dot(lean, *back) * metres_per_unit;
}
