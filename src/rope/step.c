// One step of some ropes, in as many substeps as their speed needs.
#include "rope/step.h"

#include "base/sized.h"
#include "rope/coil.h"
#include "rope/contacts.h"
#include "rope/crossings.h"
#include "rope/flight.h"
#include "rope/links.h"
#include "rope/pulls.h"

// Within these bounds, a substep is as long as the fastest point takes to go this far. They do not
// depend on the link count, so the cost is proportional to it.
static const float substep_metres = 0.007F;
static const float longest_substep_seconds = 1.0F / 360;
static const float shortest_substep_seconds = 1.0F / 4320;
enum {
    most_iterations = 8,
    most_halvings = 3,
    // From here on contacts only join, so that the iteration cannot go round in circles.
    last_releasing_iteration = 3
};
// Ropes are stepped together if they could meet by speeding up this much, and going this far more.
static const float grouping_speed_factor = 3;
static const float grouping_margin_metres = 0.05F;
// A crack is reported once the tip has slowed to this share of its peak; the next needs the tip
// to have slowed to this share of the crack speed.
static const float past_peak_share = 0.8F;
static const float rearming_share = 0.4F;

static size_t offset_of(const palpa_rope_body *bodies, uint32_t index)
{
    return (size_t)index * bodies->size;
}

palpa_result rope_batch_add(rope_batch *batch, palpa_rope *rope, float seconds,
                            const palpa_rope_body *bodies, uint32_t count, palpa_error *error)
{
    if (count)
        TRY(check_present(bodies, "the rope's bodies", error));
    TRY(memory_reserve(&rope->hooks, &rope->movers, &rope->mover_capacity, (size_t)count + 1,
                       sizeof *rope->movers, error));
    palpa_rope_body defaults;
    palpa_rope_body_init(&defaults, sizeof defaults);
    TRY(mover_start(&rope->movers[0], &defaults, seconds, error));
    for (uint32_t i = 0; i < count; i++) {
        palpa_rope_body body = defaults;
        TRY(sized_read(&body, sizeof body, (const char *)bodies + offset_of(bodies, i),
                       "palpa_rope_body", error));
        TRY(mover_start(&rope->movers[i + 1], &body, seconds, error));
    }
    rope->mover_count = count + 1;
    TRY(pulls_find_movers(rope, error));
    rope->next = NULL;
    *(batch->last ? &batch->last->next : &batch->first) = rope;
    batch->last = rope;
    return PALPA_OK;
}

const palpa_rope_body *rope_stepped_body(const palpa_rope *rope, uint32_t index)
{
    return index + 1 < rope->mover_count ? &rope->movers[index + 1].body : NULL;
}

static float surface_speed(const palpa_rope *rope)
{
    float speed = 0;
    for (uint32_t i = 1; i < rope->mover_count; i++)
        speed = float_max(speed, mover_speed(&rope->movers[i]));
    return speed;
}

static float point_speed(const palpa_rope *rope)
{
    float squared = 0;
    for (uint32_t i = 0; i <= rope->link_count; i++)
        squared = float_max(squared, vec3_length_squared(rope->velocities[i]));
    return sqrtf(squared);
}

// Divides what is left of the step evenly, and takes the first part.
static void choose_substep(palpa_rope *first, float seconds_left)
{
    float speed = 0;
    for (palpa_rope *rope = first; rope; rope = rope->next) {
        rope->mover_travel = surface_speed(rope);
        speed = float_max(speed, float_max(point_speed(rope), rope->mover_travel));
    }
    float rate = float_clamp(speed / substep_metres, 1 / longest_substep_seconds,
                             1 / shortest_substep_seconds);
    const float rounding = 0.01F;
    for (palpa_rope *rope = first; rope; rope = rope->next) {
        rope->seconds = seconds_left / float_max(ceilf(seconds_left * rate - rounding), 1);
        rope->mover_travel *= rope->seconds;
    }
}

// Whether the last solution still stands.
static bool update(palpa_rope *first, int iteration)
{
    bool may_release = iteration <= last_releasing_iteration;
    bool stands = iteration > 0;
    for (palpa_rope *rope = first; rope; rope = rope->next) {
        for (uint32_t i = 0; i < rope->mover_count; i++)
            rope->movers[i].spring_count = 0;
        stands &= rope->has_its_length = links_measure(rope);
        stands &= !contacts_update(rope, may_release);
    }
    return !crossings_update(first, iteration == 0, may_release) && stands;
}

static void solve(palpa_rope *first)
{
    for (int iteration = 0; !update(first, iteration) && iteration < most_iterations; iteration++) {
        for (palpa_rope *rope = first; rope; rope = rope->next) {
            links_fill_rows(rope);
            pulls_add_springs(rope);
            contacts_add_springs(rope);
        }
        crossings_solve(first);
        for (palpa_rope *rope = first; rope; rope = rope->next) {
            pulls_read_pushes(rope);
            contacts_read_pushes(rope);
            links_read_solution(rope);
        }
    }
}

static void listen_for_crack(palpa_rope *rope)
{
    float speed = vec3_distance(rope->velocities[rope->link_count], rope->velocities[0]);
    if (rope->has_cracked) {
        rope->has_cracked = speed > rearming_share * rope->desc.crack_speed;
        return;
    }
    rope->tip_peak = float_max(rope->tip_peak, speed);
    if (rope->tip_peak < rope->desc.crack_speed || speed > past_peak_share * rope->tip_peak)
        return;
    rope->crack_speed = rope->tip_peak;
    rope->tip_peak = 0;
    rope->has_cracked = true;
}

static void begin_substep(palpa_rope *rope, vec3 gravity, vec3 down)
{
    links_begin_substep(rope);
    flight_predict(rope, gravity);
    pulls_begin_substep(rope);
    if (rope->rolled)
        coil_add_pulls(rope, down);
}

static void end_substep(palpa_rope *rope)
{
    pulls_end_substep(rope);
    contacts_end_substep(rope);
    for (uint32_t i = 0; i <= rope->link_count; i++) {
        rope->points[i] = vec3_add(rope->points[i], rope->moves[i]);
        rope->velocities[i] = vec3_scale(rope->moves[i], 1 / rope->seconds);
    }
    for (uint32_t i = 1; i < rope->mover_count; i++)
        mover_advance(&rope->movers[i], rope->seconds);
    if (!rope->rolled)
        listen_for_crack(rope);
}

static bool has_failed(const palpa_rope *first)
{
    bool lengths_hold = true;
    for (const palpa_rope *rope = first; rope && first->crossings.count > 0; rope = rope->next)
        lengths_hold &= rope->has_its_length;
    return !lengths_hold || crossings_have_failed(first);
}

// Newton's method now and then loses its way among many crossings. It is tried again over less
// time, since links that have once passed through each other would stay so.
static void substep(palpa_rope *first, vec3 gravity, vec3 down)
{
    for (int halvings = 0;; halvings++) {
        for (palpa_rope *rope = first; rope; rope = rope->next)
            begin_substep(rope, gravity, down);
        solve(first);
        bool is_kept = halvings == most_halvings || !has_failed(first);
        crossings_end_substep(first, is_kept);
        if (is_kept)
            break;
        for (palpa_rope *rope = first; rope; rope = rope->next) {
            links_undo_substep(rope);
            contacts_undo_substep(rope);
            rope->seconds /= 2;
            rope->mover_travel /= 2;
        }
    }
    for (palpa_rope *rope = first; rope; rope = rope->next)
        end_substep(rope);
}

static void step_group(palpa_rope *first, float seconds, vec3 gravity)
{
    vec3 down = vec3_direction(gravity, vec3_negate(vec3_unit_y));
    for (palpa_rope *rope = first; rope; rope = rope->next) {
        if (rope->rolled && !rope->has_stepped)
            coil_lay(rope, down);
        rope->has_stepped = true;
        rope->crack_speed = 0;
        contacts_begin_step(rope);
    }
    while (seconds > 0) {
        choose_substep(first, seconds);
        substep(first, gravity, down);
        seconds -= first->seconds;
    }
}

// Takes the first of the ropes, and every other that it could meet directly or through others.
static palpa_rope *take_group(palpa_rope **ropes)
{
    palpa_rope *first = *ropes;
    palpa_rope *last = first;
    *ropes = first->next;
    first->next = NULL;
    for (const palpa_rope *member = first; member; member = member->next) {
        for (palpa_rope **link = ropes; *link;) {
            if (!bounds_overlap(member->bounds, (*link)->bounds)) {
                link = &(*link)->next;
                continue;
            }
            last = last->next = *link;
            *link = last->next;
            last->next = NULL;
        }
    }
    return first;
}

palpa_result rope_batch_step(const rope_batch *batch, float seconds, vec3 gravity,
                             palpa_error *error)
{
    TRY(check_range(vec3_length(gravity), 0, 1e4F, "the strength of gravity", error));
    for (palpa_rope *rope = batch->first; rope && batch->first->next; rope = rope->next) {
        float speed = float_max(point_speed(rope), surface_speed(rope));
        rope->bounds =
            rope_bounds(rope, grouping_speed_factor * speed * seconds + grouping_margin_metres);
    }
    palpa_rope *groups = NULL;
    for (palpa_rope *left = batch->first; left;) {
        palpa_rope *first = take_group(&left);
        TRY(crossings_begin_step(first, error));
        first->next_group = groups;
        groups = first;
    }
    for (; groups; groups = groups->next_group)
        step_group(groups, seconds, gravity);
    return PALPA_OK;
}

palpa_result palpa_rope_step(palpa_rope *rope, double seconds, vec3 gravity,
                             palpa_rope_body *bodies, uint32_t body_count, palpa_error *error)
{
    TRY(check_present(rope, "rope", error));
    TRY(check_step_seconds(seconds, error));
    rope_batch batch = {0};
    TRY(rope_batch_add(&batch, rope, (float)seconds, bodies, body_count, error));
    TRY(rope_batch_step(&batch, (float)seconds, gravity, error));
    for (uint32_t i = 0; i < body_count; i++)
        sized_write((char *)bodies + offset_of(bodies, i), bodies->size, rope_stepped_body(rope, i),
                    sizeof(palpa_rope_body));
    return PALPA_OK;
}
