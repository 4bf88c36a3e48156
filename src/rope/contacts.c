#include "rope/contacts.h"

#include <string.h>

// A link looks this much further than it is about to move, so that it seldom has to look twice.
static const float search_margin_metres = 0.002F;
static const float search_factor = 1.5F;
// A rope that finds itself inside something comes out gently, unless its own speed put it there.
static const float emerging_metres_a_second = 0.3F;
static const float emerging_share_of_travel = 0.5F;
// Contacts whose normals agree this well are the same one, a substep later.
static const float same_normal_cosine = 0.8F;
// A rope that moves this fast passes through a handle that reaches no farther from its centre.
static const float lashing_metres_a_second = 3;
static const float wielded_reach_metres = 0.35F;

typedef struct search {
    palpa_rope *rope;
    uint32_t link;
    float reach; // metres
    rope_contact old[most_link_contacts];
    uint32_t old_count;
} search;

static float link_travel(const palpa_rope *rope, uint32_t link)
{
    return sqrtf(float_max(vec3_length_squared(rope->moves[link]),
                           vec3_length_squared(rope->moves[link + 1]))) +
           rope->mover_travel;
}

static float starting_gap(const palpa_rope *rope, uint32_t link, const rope_contact *contact)
{
    vec3 place = rope_between(rope->points, (rope_place){link, contact->share});
    return vec3_dot(vec3_sub(place, contact->point), contact->normal) - contact->clearance;
}

// A free slot, or failing that the farthest contact's, if that is farther than `gap`.
static rope_contact *make_room(palpa_rope *rope, uint32_t link, float gap)
{
    rope_contact *contacts = rope_contacts_of(rope, link);
    if (rope->links[link].contact_count < most_link_contacts)
        return &contacts[rope->links[link].contact_count++];
    rope_contact *farthest = NULL;
    for (int i = 0; i < most_link_contacts; i++) {
        float other = starting_gap(rope, link, &contacts[i]);
        if (other > gap) {
            gap = other;
            farthest = &contacts[i];
        }
    }
    return farthest;
}

// `found` is in the mover's frame, and its share is along the link.
static void add_contact(const search *search, uint32_t index, palpa_surface_point found)
{
    palpa_rope *rope = search->rope;
    rope_place place = {search->link, found.share};
    float radius = rope_radius_at(rope, place);
    float gap = found.distance - radius;
    rope_contact *contact = gap < search->reach ? make_room(rope, place.link, gap) : NULL;
    if (!contact)
        return;
    const mover *mover = &rope->movers[index];
    contact->mover = index;
    contact->share = found.share;
    contact->slides = found.share > 0 && found.share < 1;
    contact->point = pose_apply(mover->body.moved_to, found.point);
    contact->normal = quat_rotate(mover->body.moved_to.rotation, found.normal);
    contact->travel = mover_travel_at(mover, contact->point, rope->seconds);
    vec3 closing =
        vec3_add_scaled(contact->travel, rope_between(rope->velocities, place), -rope->seconds);
    contact->slip = vec3_length(vec3_reject(closing, contact->normal));
    float emerging = emerging_metres_a_second * rope->seconds +
                     emerging_share_of_travel * float_min(contact->slip, radius);
    contact->clearance = float_min(radius, found.distance + emerging);
    contact->newtons = contact->last_newtons = 0;
    contact->push = vec3_zero;
    for (uint32_t i = 0; i < search->old_count; i++) {
        const rope_contact *old = &search->old[i];
        if (old->slides == contact->slides && fabsf(old->share - contact->share) < 0.5F &&
            vec3_dot(old->normal, contact->normal) > same_normal_cosine) {
            contact->newtons = old->newtons;
            contact->last_newtons = old->last_newtons;
        }
    }
    contact->is_active = contact->newtons > 0;
}

// In a hollow, the nearest surface is not always the one that a point is heading for.
static void look_ahead(const search *search, uint32_t index, uint32_t end, vec3 nearest_normal)
{
    const palpa_rope *rope = search->rope;
    const mover *mover = &rope->movers[index];
    uint32_t point = search->link + end;
    vec3 move =
        vec3_sub(rope->moves[point], mover_travel_at(mover, rope->points[point], rope->seconds));
    move = quat_unrotate(mover->body.moved_to.rotation, move);
    // The nearest surface already stops the part of the move that is toward it.
    move = vec3_add_scaled(move, nearest_normal, -float_min(vec3_dot(move, nearest_normal), 0));
    vec3 start = pose_unapply(mover->body.moved_to, rope->points[point]);
    vec3 stop = vec3_add_scaled(start, vec3_direction(move, nearest_normal),
                                search->reach + rope->radii[point]);
    palpa_surface_point hit;
    if (!palpa_shape_cast(mover->body.shape, start, stop, 0, &hit) || hit.share == 0 ||
        vec3_dot(hit.normal, nearest_normal) > same_normal_cosine)
        return;
    hit.distance = vec3_dot(vec3_sub(start, hit.point), hit.normal);
    hit.share = (float)end;
    add_contact(search, index, hit);
}

// Adds the link's contacts with one body, and returns the gap between the two.
static float search_mover(const search *search, uint32_t index, float radius)
{
    const palpa_rope *rope = search->rope;
    const mover *mover = &rope->movers[index];
    const palpa_shape *shape = mover->body.shape;
    const vec3 ends[2] = {pose_unapply(mover->body.moved_to, rope->points[search->link]),
                          pose_unapply(mover->body.moved_to, rope->points[search->link + 1])};
    palpa_surface_point nearest = palpa_shape_nearest_to_segment(shape, ends[0], ends[1]);
    if (nearest.distance - radius >= search->reach)
        return nearest.distance - radius;
    // Each point is the far end of one link, but for the very first.
    for (uint32_t end = search->link ? 1 : 0; end < 2; end++) {
        palpa_surface_point found =
            nearest.share == (float)end ? nearest : palpa_shape_nearest(shape, ends[end]);
        found.share = (float)end;
        add_contact(search, index, found);
        if (mover->is_concave)
            look_ahead(search, index, end, found.normal);
    }
    if (nearest.share > 0 && nearest.share < 1)
        add_contact(search, index, nearest);
    return 0;
}

static void search_link(palpa_rope *rope, uint32_t index, float travel)
{
    rope_link *link = &rope->links[index];
    search search;
    search.rope = rope;
    search.link = index;
    search.reach = search_factor * travel + search_margin_metres;
    search.old_count = link->contact_count;
    memcpy(search.old, rope_contacts_of(rope, index), link->contact_count * sizeof(rope_contact));
    link->contact_count = 0;

    float radius = float_max(rope->radii[index], rope->radii[index + 1]);
    palpa_bounds bounds =
        bounds_grow(bounds_of_segment(rope->points[index], rope->points[index + 1]), radius);
    float freedom_squared = INFINITY;
    for (uint32_t i = 1; i < rope->mover_count; i++) {
        const mover *mover = &rope->movers[i];
        if (!mover->body.shape || link->passes_through == i + 1 || rope->passed_handle == i)
            continue;
        float gap_squared = bounds_gap_squared(bounds, mover->bounds);
        if (gap_squared < search.reach * search.reach) {
            float gap = search_mover(&search, i, radius);
            gap_squared = gap * gap;
        }
        freedom_squared = float_min(freedom_squared, gap_squared);
    }
    link->freedom = sqrtf(freedom_squared);
    link->searched = search.reach;
}

// A rope may be tied deep inside a body. The links that lead out of it do not collide with it.
static void free_tied_links(palpa_rope *rope, const rope_tie *tie)
{
    const palpa_rope_body *body = &rope->movers[tie->mover].body;
    if (palpa_shape_nearest(body->shape, tie->point).distance >= rope_radius_at(rope, tie->place))
        return;
    rope->links[tie->place.link].passes_through = tie->mover + 1;
    for (int way = -1; way <= 1; way += 2) {
        // Stepping back from link 0 wraps around, which ends the walk too.
        for (uint32_t i = tie->place.link + way; i < rope->link_count; i += way) {
            vec3 near_end = pose_unapply(body->moved_to, rope->points[way < 0 ? i + 1 : i]);
            if (palpa_shape_nearest(body->shape, near_end).distance > 0)
                break;
            rope->links[i].passes_through = tie->mover + 1;
        }
    }
}

// A flick in one plane throws the whole whip past its own handle. A real one misses, since no arm
// is that exact. A body too large to wield, such as a post, always stops the rope that is tied to
// it.
static uint32_t handle_to_pass(const palpa_rope *rope)
{
    const rope_tie *handle = rope_handle(rope);
    if (!handle || rope->rolled)
        return handle ? handle->mover : 0;
    if (rope->movers[handle->mover].reach > wielded_reach_metres)
        return 0;
    for (uint32_t i = 1; i <= rope->link_count; i++)
        if (vec3_distance(rope->velocities[i], rope->velocities[0]) > lashing_metres_a_second)
            return handle->mover;
    return 0;
}

void contacts_begin_step(palpa_rope *rope)
{
    rope->passed_handle = handle_to_pass(rope);
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope->links[i].freedom = 0;
        rope->links[i].passes_through = 0;
    }
    for (uint32_t i = 0; i < rope->tie_count; i++)
        free_tied_links(rope, &rope->ties[i]);
}

// Where the link will pass over the surface point. Holding that place, and not the one that was
// nearest at first, stops a link that slides and turns at once from cutting a corner.
static void follow_surface(const palpa_rope *rope, uint32_t link, rope_contact *contact)
{
    vec3 surface = vec3_add(contact->point, contact->travel);
    vec3 ends[2];
    for (uint32_t end = 0; end < 2; end++)
        ends[end] = vec3_reject(
            vec3_add(vec3_sub(rope->points[link + end], surface), rope->moves[link + end]),
            contact->normal);
    contact->share = segment_nearest_share(ends[0], ends[1], vec3_zero);
}

static bool update_contact(palpa_rope *rope, uint32_t link, rope_contact *contact, bool may_release)
{
    if (contact->slides)
        follow_surface(rope, link, contact);
    vec3 move =
        vec3_sub(rope_between(rope->moves, (rope_place){link, contact->share}), contact->travel);
    float gap = starting_gap(rope, link, contact) + vec3_dot(move, contact->normal);
    contact->wanted =
        vec3_add_scaled(vec3_negate(vec3_reject(move, contact->normal)), contact->normal, -gap);
    if (!contact->is_active) {
        contact->is_active = gap < 0;
        return gap < -contact_tolerance_metres;
    }
    if (contact->newtons >= 0 || !may_release)
        return contact->slides && gap < -search_margin_metres / 4;
    float held_back = -contact->newtons * rope->seconds * rope->seconds / rope->masses[link];
    contact->is_active = false;
    contact->newtons = 0;
    contact->push = vec3_zero;
    return held_back > contact_tolerance_metres;
}

bool contacts_update(palpa_rope *rope, bool may_release)
{
    bool has_changed = false;
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope_link *link = &rope->links[i];
        link->travel = link_travel(rope, i);
        if (link->travel >= link->freedom && link->travel >= link->searched) {
            has_changed |= link->contact_count > 0;
            search_link(rope, i, link->travel);
        }
        rope_contact *contacts = rope_contacts_of(rope, i);
        for (uint32_t j = 0; j < link->contact_count; j++) {
            has_changed |= update_contact(rope, i, &contacts[j], may_release);
            rope->movers[contacts[j].mover].spring_count += contacts[j].is_active;
        }
    }
    return has_changed;
}

static symmetric3 stiffness_of(const palpa_rope *rope, const rope_contact *contact)
{
    double along = rope->rigid;
    double across = contact_friction_stiffness(rope->desc.friction, contact->newtons, contact->slip,
                                               rope->seconds);
    const mover *mover = &rope->movers[contact->mover];
    if (mover->body.stiffness > 0)
        along = fmin(along, mover->body.stiffness * rope->seconds * rope->seconds);
    across *= mover->body.friction_scale;
    if (mover->body.mass > 0 && !mover_is_backed(mover, contact->normal)) {
        symmetric3 give = mover_give_at(mover, contact->point);
        wide3 normal = widen(contact->normal);
        along /= 1 + along * wide_dot(normal, symmetric_apply(&give, normal));
        across /= 1 + across * (give.xx + give.yy + give.zz);
    }
    return symmetric_about(contact->normal, along, across < along ? across : along);
}

void contacts_add_springs(palpa_rope *rope)
{
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope_contact *contact = rope_contacts_of(rope, i);
        for (uint32_t j = 0; j < rope->links[i].contact_count; j++, contact++) {
            if (!contact->is_active)
                continue;
            contact->stiffness = stiffness_of(rope, contact);
            chain_add_spring(&rope->rows[i], contact->share, &contact->stiffness, contact->wanted);
        }
    }
}

void contacts_read_pushes(palpa_rope *rope)
{
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope_contact *contact = rope_contacts_of(rope, i);
        for (uint32_t j = 0; j < rope->links[i].contact_count; j++, contact++) {
            if (!contact->is_active)
                continue;
            contact->push = narrow(chain_spring_push(&rope->rows[i], contact->share,
                                                     &contact->stiffness, contact->wanted));
            contact->newtons =
                vec3_dot(contact->push, contact->normal) / (rope->seconds * rope->seconds);
        }
    }
}

void contacts_end_substep(palpa_rope *rope)
{
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope_link *link = &rope->links[i];
        link->freedom -= link->travel;
        link->searched = 0;
        rope_contact *contact = rope_contacts_of(rope, i);
        for (uint32_t j = 0; j < link->contact_count; j++, contact++) {
            contact->last_newtons = contact->newtons;
            mover *mover = &rope->movers[contact->mover];
            vec3 impulse = vec3_scale(contact->push, -1 / rope->seconds);
            if (contact->is_active && mover_is_backed(mover, contact->normal))
                mover_push_on_floor(mover, contact->point, impulse);
            else if (contact->is_active)
                mover_push(mover, contact->point, impulse);
        }
    }
}

void contacts_undo_substep(palpa_rope *rope)
{
    for (uint32_t i = 0; i < rope->link_count; i++) {
        rope_link *link = &rope->links[i];
        link->freedom = link->searched = 0;
        rope_contact *contact = rope_contacts_of(rope, i);
        for (uint32_t j = 0; j < link->contact_count; j++, contact++)
            contact->newtons = contact->last_newtons;
    }
}
