#include "rope/link_pairs.h"

static const float search_margin_metres = 0.001F;
static const float search_factor = 1.5F;
// A stretch of rope that turns by less than this, in all, cannot reach itself.
static const float least_turn_radians = 1.4F;
// Nor can a rope that turns by less than this have a knot in it.
static const float knotless_radians = 6;
// Links do not meet if they have less rope between them than this many times their radii.
static const float least_loop_share = 2;
// Links that are first found this deep in each other, as a share of their radii, were put there,
// such as by two ties to one hook. They pass through until they have come apart.
static const float merged_share = 0.5F;
static const float emerging_metres_a_second = 0.1F;
// A straight flick throws a whip head on into its own loop, which would spoil the crack. A real one
// misses, since no arm is that exact. So two of a whip's links pass each other at the first speed,
// and all of them do while any moves at the second, relative to the handle.
static const float passing_metres_a_second = 4;
static const float lashing_metres_a_second = 10;
static const float whip_taper = 0.5F;
enum {
    most_searches = 6
};

typedef struct search {
    crossing_list *list;
    uint32_t old_count, old_place;
    float reach_share; // less than 1 if there was no room for all the pairs
    bool is_full;
} search;

void segments_nearest(const vec3 *a, const vec3 *b, float *a_share, float *b_share)
{
    const float parallel_sine_squared = 1e-5F;
    vec3 u = vec3_sub(a[1], a[0]);
    vec3 v = vec3_sub(b[1], b[0]);
    vec3 across = vec3_cross(u, v);
    float squared = vec3_length_squared(across);
    if (squared > parallel_sine_squared * vec3_length_squared(u) * vec3_length_squared(v))
        *a_share =
            float_clamp(vec3_dot(vec3_cross(vec3_sub(b[0], a[0]), v), across) / squared, 0, 1);
    *b_share = segment_nearest_share(b[0], b[1], vec3_add_scaled(a[0], u, *a_share));
    *a_share = segment_nearest_share(a[0], a[1], vec3_add_scaled(b[0], v, *b_share));
}

static float own_travel(const palpa_rope *rope, uint32_t link)
{
    return rope->links[link].travel - rope->mover_travel;
}

static float thickest(const palpa_rope *rope)
{
    return float_max(rope->desc.radius, rope->desc.tip_radius);
}

// Its lowest bits are left for a crossing's kind.
static uint64_t key_of(const palpa_rope *a, uint32_t i, const palpa_rope *b, uint32_t j)
{
    return (uint64_t)(a->first_node + i) << 32 | (uint64_t)(b->first_node + j) << 2;
}

// Pairs are found in the order of their keys, so the old ones are passed over once.
static const crossing_memory *recall(search *search, uint64_t key)
{
    const crossing_memory *old = search->list->old;
    while (search->old_place < search->old_count && old[search->old_place].key < key)
        search->old_place++;
    return search->old_place < search->old_count && old[search->old_place].key == key
               ? &old[search->old_place]
               : NULL;
}

// True if they are near enough to meet.
static bool try_places(search *search, palpa_rope *a, palpa_rope *b, const rope_place *places,
                       crossing_kind kind)
{
    uint32_t i = places[0].link;
    uint32_t j = places[1].link;
    vec3 apart = vec3_sub(rope_between(a->points, places[0]), rope_between(b->points, places[1]));
    float distance = vec3_length(apart);
    float radii = rope_radius_at(a, places[0]) + rope_radius_at(b, places[1]);
    if (distance - radii > search->reach_share * (a->links[i].reach + b->links[j].reach) ||
        distance == 0)
        return false;
    uint64_t key = key_of(a, i, b, j) + kind;
    const crossing_memory *old = recall(search, key);
    if (!old && distance < merged_share * radii)
        return false;
    vec3 sliding =
        vec3_sub(rope_between(a->velocities, places[0]), rope_between(b->velocities, places[1]));
    search->is_full |= search->list->count == search->list->most;
    if (search->is_full)
        return false;
    // Links that start a little inside each other are not pushed apart, which would add energy.
    float owed =
        old ? float_min(float_max(old->owed, distance), radii) : float_min(distance, radii);
    vec3 normal = vec3_scale(apart, 1 / distance);
    search->list->items[search->list->count++] =
        (rope_crossing){.ropes = {a, b},
                        .places = {places[0], places[1]},
                        .key = key,
                        .kind = kind,
                        .normal = normal,
                        .first_normal = normal,
                        .owed = owed,
                        .clearance = float_min(owed, distance + crossing_squash_share * owed +
                                                         emerging_metres_a_second * a->seconds),
                        .slip = vec3_length(vec3_reject(sliding, normal)) * a->seconds,
                        .newtons = old ? old->newtons : 0,
                        .last_newtons = old ? old->last_newtons : 0,
                        .is_active = old && old->newtons > 0};
    return true;
}

// Links that lie along each other would rock on one point, so their ends are held too.
static void try_pair(search *search, palpa_rope *a, uint32_t i, palpa_rope *b, uint32_t j)
{
    const float alongside_cosine = 0.7F;
    rope_place nearest[2] = {{i, 0.5F}, {j, 0.5F}};
    segments_nearest(&a->points[i], &b->points[j], &nearest[0].share, &nearest[1].share);
    if (!try_places(search, a, b, nearest, crossing_of_links) ||
        fabsf(vec3_dot(a->links[i].direction, b->links[j].direction)) < alongside_cosine)
        return;
    float on_b = segment_nearest_share(b->points[j], b->points[j + 1], a->points[i + 1]);
    if (on_b > 0 && on_b < 1)
        try_places(search, a, b, (rope_place[]){{i, 1}, {j, on_b}}, crossing_of_first_end);
    float on_a = segment_nearest_share(a->points[i], a->points[i + 1], b->points[j + 1]);
    if (on_a > 0 && on_a < 1)
        try_places(search, a, b, (rope_place[]){{i, on_a}, {j, 1}}, crossing_of_second_end);
}

static bool is_whip(const palpa_rope *rope)
{
    return rope->desc.tip_radius <= whip_taper * rope->desc.radius && rope_handle(rope);
}

static bool is_lashing(const palpa_rope *rope)
{
    for (uint32_t i = is_whip(rope) ? rope->link_count : 0; i > 0; i--)
        if (vec3_length_squared(vec3_sub(rope->velocities[i], rope->velocities[0])) >
            lashing_metres_a_second * lashing_metres_a_second)
            return true;
    return false;
}

static bool is_lashing_past(search *search, const palpa_rope *whip, uint32_t i, uint32_t j)
{
    vec3 twice = vec3_sub(vec3_add(whip->velocities[i], whip->velocities[i + 1]),
                          vec3_add(whip->velocities[j], whip->velocities[j + 1]));
    if (vec3_length(twice) < 2 * passing_metres_a_second)
        return false;
    const crossing_memory *old = recall(search, key_of(whip, i, whip, j));
    return !old || old->newtons <= 0;
}

static float girth(const palpa_rope *rope, uint32_t link)
{
    return float_max(rope->radii[link], rope->radii[link + 1]) + rope->links[link].reach;
}

// A rope comes no nearer than a link's length with each link, so most of it can be stepped over.
static void walk(search *search, palpa_rope *a, uint32_t i, palpa_rope *b, uint32_t from)
{
    bool may_lash = a == b && is_whip(a);
    vec3 middle = vec3_lerp(a->points[i], a->points[i + 1], 0.5F);
    float near = (a->longest_link + b->longest_link) / 2 + girth(a, i);
    float widest = thickest(b) + b->farthest_reach;
    for (uint32_t j = from; j < b->link_count; j++) {
        float beyond =
            vec3_distance(middle, vec3_lerp(b->points[j], b->points[j + 1], 0.5F)) - near;
        if (beyond > widest)
            j += (uint32_t)float_min((beyond - widest) / b->longest_link, PALPA_MOST_LINKS);
        else if (beyond < girth(b, j) && !(may_lash && is_lashing_past(search, a, i, j)))
            try_pair(search, a, i, b, j);
    }
}

// The links' directions are those at the end of the substep, as far as it has been solved.
static void measure(palpa_rope *rope, bool has_company)
{
    rope->passes_itself |= rope->rolled;
    rope->meets_itself = !rope->rolled && !is_lashing(rope);
    rope->is_searched = rope->meets_itself || has_company;
    if (!rope->is_searched)
        return;
    rope->longest_link = rope->link_length;
    rope->farthest_reach = 0;
    float turned = 0;
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope_link *link = &rope->links[i];
        link->reach = search_factor * own_travel(rope, i) + search_margin_metres;
        link->turned = turned += i ? vec3_distance(link->direction, link[-1].direction) : 0;
        rope->farthest_reach = float_max(rope->farthest_reach, link->reach);
        rope->longest_link = float_max(rope->longest_link, link->length);
    }
    rope->passes_itself = rope->rolled || (rope->passes_itself && turned > knotless_radians);
    rope->meets_itself &= turned >= least_turn_radians && !rope->passes_itself;
    if (has_company)
        rope->bounds = rope_bounds(rope, rope->farthest_reach);
}

static bool meets_any_later(const palpa_rope *rope)
{
    for (const palpa_rope *other = rope->next; other; other = other->next)
        if (bounds_overlap(rope->bounds, other->bounds))
            return true;
    return false;
}

static void search_rope(search *search, palpa_rope *rope)
{
    bool meets_itself = rope->meets_itself;
    bool meets_others = meets_any_later(rope);
    uint32_t turned_to = 0;
    for (uint32_t i = 0; i < rope->link_count && (meets_itself || meets_others); i++) {
        while (turned_to < rope->link_count &&
               rope->links[turned_to].turned - rope->links[i].turned < least_turn_radians)
            turned_to++;
        if (meets_itself && turned_to < rope->link_count) {
            float loop = least_loop_share * 2 * rope->radii[i] / rope->link_length;
            uint32_t past_loop = i + 2 + (uint32_t)float_min(loop, PALPA_MOST_LINKS);
            walk(search, rope, i, rope, turned_to > past_loop ? turned_to : past_loop);
        }
        for (palpa_rope *other = rope->next; meets_others && other; other = other->next)
            if (bounds_overlap(rope->bounds, other->bounds))
                walk(search, rope, i, other, 0);
    }
}

void link_pairs_find(palpa_rope *first)
{
    crossing_list *list = &first->crossings;
    for (uint32_t i = 0; i < list->count; i++)
        list->old[i] = (crossing_memory){list->items[i].key, list->items[i].newtons,
                                         list->items[i].last_newtons, list->items[i].owed};
    for (palpa_rope *rope = first; rope; rope = rope->next)
        measure(rope, first->next != NULL);
    search search = {.list = list, .old_count = list->count, .reach_share = 1, .is_full = true};
    for (int tries = 0; tries < most_searches && search.is_full; tries++) {
        list->count = search.old_place = 0;
        search.is_full = false;
        for (palpa_rope *rope = first; rope; rope = rope->next)
            search_rope(&search, rope);
        search.reach_share /= 3;
    }
}

bool link_pairs_are_stale(const palpa_rope *first)
{
    for (const palpa_rope *rope = first; rope; rope = rope->next)
        for (uint32_t i = 0; rope->is_searched && i < rope->link_count; i++)
            if (own_travel(rope, i) > rope->links[i].reach)
                return true;
    return false;
}
