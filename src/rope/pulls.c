#include "rope/pulls.h"

// A place that is far from where it belongs goes there no faster than this.
static const float drawing_metres_a_second = 3;
// A limited pull is a damper, which needs this much slip to give half of its force.
static const float slip_metres_a_second = 1;
// The share of a tie's error made good in one substep.
static const float tie_correction_share = 0.5F;

palpa_result pulls_find_movers(palpa_rope *rope, palpa_error *error)
{
    for (uint32_t i = 0; i < rope->tie_count; i++) {
        rope_tie *tie = &rope->ties[i];
        tie->mover = 0;
        while (tie->mover < rope->mover_count && rope->movers[tie->mover].body.key != tie->key)
            tie->mover++;
        if (tie->mover == rope->mover_count)
            return FAIL(error, PALPA_ERROR_ARGUMENT,
                        "the rope is tied to the body with key %llu, which the step was not given",
                        (unsigned long long)tie->key);
    }
    return PALPA_OK;
}

void pulls_add(palpa_rope *rope, rope_place place, uint32_t mover, vec3 point, vec3 offset,
               float share_of_way, float most_newtons)
{
    vec3 way = vec3_scale(vec3_sub(vec3_add(point, offset), rope_between(rope->points, place)),
                          share_of_way);
    rope_pull *pull = &rope->pulls[rope->pull_count++];
    pull->place = place;
    pull->mover = mover;
    pull->point = point;
    pull->move = vec3_add(mover_travel_at(&rope->movers[mover], point, rope->seconds),
                          vec3_limit(way, drawing_metres_a_second * rope->seconds));
    pull->most_newtons = most_newtons;
}

void pulls_begin_substep(palpa_rope *rope)
{
    rope->pull_count = 0;
    for (uint32_t i = 0; i < rope->tie_count; i++) {
        const rope_tie *tie = &rope->ties[i];
        pulls_add(rope, tie->place, tie->mover,
                  pose_apply(rope->movers[tie->mover].body.moved_to, tie->point), vec3_zero,
                  tie_correction_share, INFINITY);
    }
}

void pulls_add_springs(palpa_rope *rope)
{
    // The coil's many pulls divide one share of the handle's mass, which leaves its tie firm.
    uint32_t coil_count = rope->pull_count - rope->tie_count;
    for (uint32_t i = 0; i < rope->tie_count + (coil_count > 0); i++)
        rope->movers[rope->pulls[i].mover].spring_count++;
    for (uint32_t i = 0; i < rope->pull_count; i++) {
        rope_pull *pull = &rope->pulls[i];
        pull->wanted = vec3_sub(pull->move, rope_between(rope->moves, pull->place));
        // A limited pull is as soft as it must be for a place that carries on as it is.
        vec3 shortfall = vec3_add_scaled(pull->move, rope_between(rope->velocities, pull->place),
                                         -rope->seconds);
        double softness =
            1 / rope->rigid +
            vec3_length(shortfall) / (pull->most_newtons * rope->seconds * rope->seconds);
        bool is_tie = i < rope->tie_count;
        if (!is_tie)
            softness += slip_metres_a_second / (pull->most_newtons * rope->seconds);
        symmetric3 give = {softness, softness, softness, 0, 0, 0};
        symmetric3 body_give = mover_give_at(&rope->movers[pull->mover], pull->point);
        symmetric_add(&give, &body_give, is_tie ? 1 : coil_count);
        pull->stiffness = symmetric_inverse(&give);
        chain_add_spring(&rope->rows[pull->place.link], pull->place.share, &pull->stiffness,
                         pull->wanted);
    }
}

void pulls_read_pushes(palpa_rope *rope)
{
    for (uint32_t i = 0; i < rope->pull_count; i++) {
        rope_pull *pull = &rope->pulls[i];
        pull->push = narrow(chain_spring_push(&rope->rows[pull->place.link], pull->place.share,
                                              &pull->stiffness, pull->wanted));
    }
}

void pulls_end_substep(palpa_rope *rope)
{
    for (uint32_t i = 0; i < rope->pull_count; i++) {
        const rope_pull *pull = &rope->pulls[i];
        mover_push(&rope->movers[pull->mover], pull->point,
                   vec3_scale(pull->push, -1 / rope->seconds));
    }
}
