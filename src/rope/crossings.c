#include "rope/crossings.h"

#include "rope/contacts.h"
#include "rope/link_pairs.h"

enum {
    crossings_a_point = 6,
    spare_crossings = 32
};
static const float masses_of_firmness = 30;
// A crossing that has sunk in by this share of its radii is worth solving again for. If it is still
// this much deeper at the end, the substep has failed.
static const float tolerated_share = 0.05F;
static const float failing_share = 0.1F;

palpa_result crossings_begin_step(palpa_rope *first, palpa_error *error)
{
    crossing_list *list = &first->crossings;
    uint32_t point_count = first->link_count + 1;
    first->first_node = 0;
    for (palpa_rope *rope = first->next; rope; rope = rope->next) {
        rope->first_node = point_count;
        point_count += rope->link_count + 1;
    }
    // What is remembered of the last step names links by their place in that step's group.
    if (point_count != first->network.node_count)
        list->count = 0;
    size_t most = (size_t)crossings_a_point * point_count + spare_crossings;
    TRY(memory_reserve(&first->hooks, &list->items, &list->capacity, most, sizeof *list->items,
                       error));
    TRY(memory_reserve(&first->hooks, &list->old, &list->old_capacity, most, sizeof *list->old,
                       error));
    TRY(network_reserve(&first->network, point_count, &first->hooks, error));
    list->most = (uint32_t)most;
    for (palpa_rope *rope = first->next; rope; rope = rope->next)
        rope->crossings.count = 0;
    return PALPA_OK;
}

// Holding the places that will be nearest, and not those that were at first, stops links that slide
// and turn at once from cutting through each other.
static void follow(rope_crossing *crossing)
{
    vec3 ends[2][2];
    for (int side = 0; side < 2; side++) {
        const palpa_rope *rope = crossing->ropes[side];
        for (uint32_t end = 0; end < 2; end++) {
            uint32_t point = crossing->places[side].link + end;
            ends[side][end] = vec3_add(rope->points[point], rope->moves[point]);
        }
    }
    rope_place *places = crossing->places;
    if (crossing->kind == crossing_of_links)
        segments_nearest(ends[0], ends[1], &places[0].share, &places[1].share);
    else if (crossing->kind == crossing_of_first_end)
        places[1].share = segment_nearest_share(ends[1][0], ends[1][1], ends[0][1]);
    else
        places[0].share = segment_nearest_share(ends[0][0], ends[0][1], ends[1][1]);
}

static bool is_within(rope_place place)
{
    return place.share > 0 && place.share < 1;
}

// The normal as the substep starts would stop links that only slide past each other's ends. So
// where their middle lines stay clear, the normal is that of where they get to.
static vec3 meeting_normal(const rope_crossing *crossing, vec3 start, vec3 end)
{
    const float clear_share = 0.5F;
    vec3 first = crossing->first_normal;
    vec3 last = vec3_direction(end, first);
    if (is_within(crossing->places[0]) && is_within(crossing->places[1]) &&
        vec3_dot(last, first) < 0)
        return first;
    float passing =
        vec3_length(vec3_lerp(start, end, segment_nearest_share(start, end, vec3_zero)));
    return passing > clear_share * crossing->clearance ? last : first;
}

// Friction comes from the last solution's force. A knot that is jerked would slip before it had
// any.
static bool has_slipped_unduly(const rope_crossing *crossing)
{
    const float least_growth = 1.5F;
    return crossing->newtons > least_growth * crossing->rubbing_newtons &&
           vec3_length(vec3_reject(crossing->wanted, crossing->normal)) >
               crossing->slip + crossing_squash_share * crossing->owed;
}

static bool update_crossing(rope_crossing *crossing, bool may_release)
{
    follow(crossing);
    const palpa_rope *a = crossing->ropes[0];
    const palpa_rope *b = crossing->ropes[1];
    const rope_place *places = crossing->places;
    vec3 move = vec3_sub(rope_between(a->moves, places[0]), rope_between(b->moves, places[1]));
    // From a point of its own, which keeps the precision far from the origin.
    vec3 apart = vec3_sub(a->points[places[0].link], b->points[places[1].link]);
    apart = vec3_add_scaled(apart, rope_span(a, places[0].link), places[0].share);
    apart = vec3_add_scaled(apart, rope_span(b, places[1].link), -places[1].share);
    if (!crossing->is_active)
        crossing->normal = meeting_normal(crossing, apart, vec3_add(apart, move));
    float gap = vec3_dot(vec3_add(apart, move), crossing->normal) - crossing->clearance;
    crossing->wanted =
        vec3_add_scaled(vec3_negate(vec3_reject(move, crossing->normal)), crossing->normal, -gap);
    if (!crossing->is_active) {
        crossing->is_active = gap < 0;
        return gap < -crossing_squash_share * crossing->owed;
    }
    if (crossing->newtons >= 0 || !may_release)
        return gap < -tolerated_share * crossing->owed || has_slipped_unduly(crossing);
    float held_back = -crossing->newtons * a->seconds * a->seconds /
                      float_min(a->masses[places[0].link], b->masses[places[1].link]);
    crossing->is_active = false;
    crossing->newtons = 0;
    return held_back > crossing_squash_share * crossing->owed;
}

bool crossings_update(palpa_rope *first, bool is_new_substep, bool may_release)
{
    crossing_list *list = &first->crossings;
    bool has_changed = false;
    if (is_new_substep || link_pairs_are_stale(first)) {
        has_changed = list->count > 0;
        link_pairs_find(first);
    }
    for (uint32_t i = 0; i < list->count; i++)
        has_changed |= update_crossing(&list->items[i], may_release);
    return has_changed;
}

bool crossings_have_failed(const palpa_rope *first)
{
    for (uint32_t i = 0; i < first->crossings.count; i++) {
        const rope_crossing *crossing = &first->crossings.items[i];
        if (!(vec3_dot(crossing->wanted, crossing->normal) <= failing_share * crossing->owed))
            return true;
    }
    return false;
}

void crossings_end_substep(palpa_rope *first, bool is_kept)
{
    for (uint32_t i = 0; i < first->crossings.count; i++) {
        rope_crossing *crossing = &first->crossings.items[i];
        if (is_kept)
            crossing->last_newtons = crossing->newtons;
        else
            crossing->newtons = crossing->last_newtons;
    }
}

static chain_row *row_of(const rope_crossing *crossing, int side)
{
    return &crossing->ropes[side]->rows[crossing->places[side].link];
}

// No stiffer than it must be to stop the links and bear their load. Rigid crossings in a heap would
// contradict each other, with forces that throw it apart.
static double firmness(const rope_crossing *crossing)
{
    const palpa_rope *a = crossing->ropes[0];
    const palpa_rope *b = crossing->ropes[1];
    uint32_t i = crossing->places[0].link;
    uint32_t j = crossing->places[1].link;
    float load = float_max(crossing->newtons, float_max(a->links[i].tension, b->links[j].tension));
    return masses_of_firmness * (a->masses[i] + b->masses[j]) +
           float_max(load, 0) * a->seconds * a->seconds / (crossing_squash_share * crossing->owed);
}

static void add_spring(rope_crossing *crossing, network *network)
{
    const palpa_rope *a = crossing->ropes[0];
    const palpa_rope *b = crossing->ropes[1];
    const rope_place *places = crossing->places;
    crossing->rubbing_newtons = crossing->newtons;
    double rigid = fmin(a->rigid, b->rigid);
    double across = contact_friction_stiffness(sqrtf(a->desc.friction * b->desc.friction),
                                               crossing->newtons, crossing->slip, a->seconds);
    crossing->stiffness =
        symmetric_about(crossing->normal, fmin(firmness(crossing), rigid), fmin(across, rigid));
    chain_add_spring(row_of(crossing, 0), places[0].share, &crossing->stiffness, crossing->wanted);
    chain_add_spring(row_of(crossing, 1), places[1].share, &crossing->stiffness,
                     vec3_negate(crossing->wanted));
    const double weights[2][2] = {{1 - (double)places[0].share, places[0].share},
                                  {1 - (double)places[1].share, places[1].share}};
    for (uint32_t i = 0; i < 2; i++)
        for (uint32_t j = 0; j < 2; j++)
            network_couple(network, a->first_node + places[0].link + i,
                           b->first_node + places[1].link + j, &crossing->stiffness,
                           -weights[0][i] * weights[1][j]);
}

static void read_push(rope_crossing *crossing)
{
    const symmetric3 *stiffness = &crossing->stiffness;
    wide3 push = wide_add_scaled(
        chain_spring_push(row_of(crossing, 0), crossing->places[0].share, stiffness,
                          crossing->wanted),
        chain_spring_push(row_of(crossing, 1), crossing->places[1].share, stiffness, vec3_zero),
        -1);
    float seconds = crossing->ropes[0]->seconds;
    crossing->newtons = (float)wide_dot(push, widen(crossing->normal)) / (seconds * seconds);
}

void crossings_solve(palpa_rope *first)
{
    const crossing_list *list = &first->crossings;
    bool is_any_active = false;
    for (uint32_t i = 0; i < list->count; i++) {
        rope_crossing *crossing = &list->items[i];
        if (!crossing->is_active)
            continue;
        if (!is_any_active)
            network_clear(&first->network);
        is_any_active = crossing->ropes[0]->is_crossed = crossing->ropes[1]->is_crossed = true;
        add_spring(crossing, &first->network);
    }
    for (palpa_rope *rope = first; rope; rope = rope->next) {
        if (rope->is_crossed)
            network_add_chain(&first->network, rope->first_node, rope->rows, rope->link_count + 1);
        else
            chain_solve(rope->rows, rope->link_count + 1);
        rope->is_crossed = false;
    }
    if (!is_any_active)
        return;
    network_solve(&first->network);
    for (uint32_t i = 0; i < list->count; i++)
        if (list->items[i].is_active)
            read_push(&list->items[i]);
}
