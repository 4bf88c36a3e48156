// One step of a rope, in as many substeps as its speed needs.
#include "base/sized.h"
#include "rope/coil.h"
#include "rope/contacts.h"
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
    // From here on contacts only join, so that the iteration cannot go round in circles.
    last_releasing_iteration = 3
};
// A crack is reported once the tip has slowed to this share of its peak; the next needs the tip
// to have slowed to this share of the crack speed.
static const float past_peak_share = 0.8F;
static const float rearming_share = 0.4F;

static palpa_rope_body *body_at(palpa_rope_body *bodies, uint32_t index)
{
    return (palpa_rope_body *)((char *)bodies + (size_t)index * bodies->size);
}

static palpa_result read_bodies(palpa_rope *rope, palpa_rope_body *bodies, uint32_t count,
                                float seconds, palpa_error *error)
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
        TRY(sized_read(&body, sizeof body, body_at(bodies, i), "palpa_rope_body", error));
        TRY(mover_start(&rope->movers[i + 1], &body, seconds, error));
    }
    rope->mover_count = count + 1;
    return pulls_find_movers(rope, error);
}

// Divides what is left of the step evenly, and takes the first part.
static void choose_substep(palpa_rope *rope, float seconds_left)
{
    float surface_speed = 0;
    for (uint32_t i = 1; i < rope->mover_count; i++)
        surface_speed = float_max(surface_speed, mover_speed(&rope->movers[i]));
    float speed_squared = 0;
    for (uint32_t i = 0; i <= rope->link_count; i++)
        speed_squared = float_max(speed_squared, vec3_length_squared(rope->velocities[i]));
    float speed = float_max(sqrtf(speed_squared), surface_speed);
    float rate = float_clamp(speed / substep_metres, 1 / longest_substep_seconds,
                             1 / shortest_substep_seconds);
    const float rounding = 0.01F;
    rope->seconds = seconds_left / float_max(ceilf(seconds_left * rate - rounding), 1);
    rope->mover_travel = surface_speed * rope->seconds;
}

static void solve(palpa_rope *rope)
{
    for (int iteration = 0;; iteration++) {
        for (uint32_t i = 0; i < rope->mover_count; i++)
            rope->movers[i].spring_count = 0;
        bool lengths_hold = links_measure(rope);
        bool contacts_hold = !contacts_update(rope, iteration <= last_releasing_iteration);
        if (iteration == most_iterations || (iteration > 0 && lengths_hold && contacts_hold))
            return;
        links_fill_rows(rope);
        pulls_add_springs(rope);
        contacts_add_springs(rope);
        chain_solve(rope->rows, rope->link_count + 1);
        pulls_read_pushes(rope);
        contacts_read_pushes(rope);
        links_read_solution(rope);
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

static void substep(palpa_rope *rope, vec3 gravity, vec3 down)
{
    links_begin_substep(rope);
    flight_predict(rope, gravity);
    pulls_begin_substep(rope);
    if (rope->rolled)
        coil_add_pulls(rope, down);
    solve(rope);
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

palpa_result palpa_rope_step(palpa_rope *rope, double seconds, vec3 gravity,
                             palpa_rope_body *bodies, uint32_t body_count, palpa_error *error)
{
    TRY(check_present(rope, "rope", error));
    TRY(check_step_seconds(seconds, error));
    TRY(check_range(vec3_length(gravity), 0, 1e4F, "the strength of gravity", error));
    TRY(read_bodies(rope, bodies, body_count, (float)seconds, error));

    vec3 down = vec3_direction(gravity, vec3_negate(vec3_unit_y));
    if (rope->rolled && !rope->has_stepped)
        coil_lay(rope, down);
    rope->has_stepped = true;
    rope->crack_speed = 0;
    contacts_begin_step(rope);
    float seconds_left = (float)seconds;
    while (seconds_left > 0) {
        choose_substep(rope, seconds_left);
        substep(rope, gravity, down);
        seconds_left -= rope->seconds;
    }
    for (uint32_t i = 0; i < body_count; i++)
        sized_write(body_at(bodies, i), bodies->size, &rope->movers[i + 1].body,
                    sizeof(palpa_rope_body));
    return PALPA_OK;
}
