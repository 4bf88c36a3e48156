#include "rope/links.h"

// The tension that would double a link: a little for any rope, and more for a thick one.
static const float least_stretching_newtons = 1e5F;
static const float stretching_pascals = 5e8F;
// Between two things that cannot be stopped, the rope gives rather than cut through what it is
// round: its tension stops growing at this strain.
static const float yielding_strain = 0.005F;
// Contacts and ties are this many times as stiff as a link.
static const float rigid_factor = 10;
// The lengths are good enough when their errors come to this share of the rope, on average.
static const float tolerated_strain = 0.0005F;

static float stretching_newtons(const palpa_rope *rope)
{
    float radius = float_max(rope->desc.radius, rope->desc.tip_radius);
    return least_stretching_newtons + stretching_pascals * half_turn_radians * radius * radius;
}

void links_begin_substep(palpa_rope *rope)
{
    float total = 0;
    for (uint32_t i = 0; i < rope->link_count; i++) {
        total += rope->links[i].length;
        rope->links[i].last_tension = rope->links[i].tension;
    }
    float strain = total / rope->desc.length - 1;
    float stiffness = stretching_newtons(rope) / rope->link_length * rope->seconds * rope->seconds;
    rope->rigid = rigid_factor * stiffness;
    rope->link_stiffness = stiffness * yielding_strain / float_max(strain, yielding_strain);
}

bool links_measure(palpa_rope *rope)
{
    float metres_a_newton = rope->seconds * rope->seconds / rope->link_stiffness;
    float error = 0;
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope_link *link = &rope->links[i];
        vec3 span = vec3_add(vec3_sub(rope->points[i + 1], rope->points[i]),
                             vec3_sub(rope->moves[i + 1], rope->moves[i]));
        link->length = vec3_length(span);
        link->direction = link->length > 1e-9F ? vec3_scale(span, 1 / link->length) : vec3_unit_y;
        error += fabsf(link->length - rope->link_length - link->tension * metres_a_newton);
    }
    return error < tolerated_strain * rope->desc.length;
}

void links_fill_rows(palpa_rope *rope)
{
    float sideways_a_newton = rope->seconds * rope->seconds / rope->link_length;
    symmetric3 before = {0};
    wide3 pull_before = {0};
    for (uint32_t i = 0; i <= rope->link_count; i++) {
        symmetric3 after = {0};
        wide3 pull = {0};
        if (i < rope->link_count) {
            const rope_link *link = &rope->links[i];
            after = symmetric_about(link->direction, rope->link_stiffness,
                                    fabsf(link->tension) * sideways_a_newton);
            pull = wide_scale(widen(link->direction),
                              (double)rope->link_stiffness * (link->length - rope->link_length));
        }
        double mass = rope->masses[i];
        chain_row *row = &rope->rows[i];
        row->own = (symmetric3){mass + before.xx + after.xx, mass + before.yy + after.yy,
                                mass + before.zz + after.zz, before.xy + after.xy,
                                before.xz + after.xz,        before.yz + after.yz};
        row->next = (symmetric3){-after.xx, -after.yy, -after.zz, -after.xy, -after.xz, -after.yz};
        row->value = wide_add_scaled(wide_add_scaled(pull, pull_before, -1),
                                     widen(vec3_sub(rope->free_moves[i], rope->moves[i])), mass);
        before = after;
        pull_before = pull;
    }
}

void links_read_solution(palpa_rope *rope)
{
    double newtons_a_metre = rope->link_stiffness / (rope->seconds * rope->seconds);
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope_link *link = &rope->links[i];
        wide3 change = wide_add_scaled(rope->rows[i + 1].value, rope->rows[i].value, -1);
        link->tension = (float)(newtons_a_metre * ((link->length - rope->link_length) +
                                                   wide_dot(widen(link->direction), change)));
    }
    for (uint32_t i = 0; i <= rope->link_count; i++)
        rope->moves[i] = vec3_add(rope->moves[i], narrow(rope->rows[i].value));
}

void links_undo_substep(palpa_rope *rope)
{
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope->links[i].tension = rope->links[i].last_tension;
        rope->links[i].length = vec3_length(rope_span(rope, i));
    }
}
