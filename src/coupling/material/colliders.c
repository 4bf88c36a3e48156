#include "coupling/material/colliders.h"

#include "material/material.h"

#include <string.h>

// A shape takes a millisecond or more to make. So pieces that are being worked take turns to have
// theirs renewed, this often and a share in each step. One is made at once only for a new piece, or
// one whose bounds have changed by this much, as when it splits.
static const double renewing_seconds = 0.2;
static const uint32_t least_visits_a_step = 6000;
static const float outgrown_spacings = 3;
static const float outgrown_share = 0.15F;
// Placing a body wakes its neighbours, which would in turn keep the piece awake.
static const float misplaced_metres = 1e-4F;
static const float still_metres_a_second = 0.001F;
// A lasting pull becomes a steady force, which friction can hold. Kicks would make the piece creep.
static const float steadying_share = 0.3F;
// A dormant piece sleeps through a smaller change in the pull, such as a resting rope's.
static const float waking_metres_a_second_squared = 1;

void colliders_init(colliders *colliders, bodies *bodies, palpa_material *material)
{
    *colliders = (struct colliders){.bodies = bodies,
                                    .material = material,
                                    .id_by_piece.hooks = bodies->hooks,
                                    .simplifier.cluster_by_key.hooks = bodies->hooks};
}

void colliders_free(colliders *colliders)
{
    if (!colliders->bodies)
        return;
    map_free(&colliders->id_by_piece);
    palpa_shape_release(colliders->renewed);
    simplifier_free(&colliders->simplifier);
}

piece_body *colliders_find(const colliders *colliders, palpa_piece_id piece)
{
    return pool_find(&colliders->bodies->pieces, map_get(&colliders->id_by_piece, piece.value));
}

// Hot metal has a new surface in every step, though only its colours have changed.
static uint64_t hash_positions(const piece_surface *surface)
{
    uint64_t hash = surface->vertex_count;
    for (uint32_t i = 0; i < surface->vertex_count; i++) {
        uint32_t bits[3];
        memcpy(bits, &surface->vertices[i].position, sizeof bits);
        hash = key_mix(hash, ((uint64_t)bits[0] << 32 | bits[1]) + ((uint64_t)bits[2] << 16));
    }
    return hash;
}

static void weigh(piece_body *own, const piece *piece)
{
    own->mass = piece->mass;
    own->spacing = piece->spacing;
    own->centre_of_mass = piece->centre;
    own->inertia_axes = matrix_principal_axes(piece->inertia, &own->inertia);
    own->inertia = vec3_max(own->inertia, vec3_zero);
}

static void stop_renewing(colliders *colliders)
{
    palpa_shape_release(colliders->renewed);
    colliders->renewed = NULL;
    colliders->renewing.value = 0;
}

static void note_surface(const colliders *colliders, piece_body *own, const piece *piece)
{
    own->surface_version = piece->surface.version;
    own->surface_hash = hash_positions(&piece->surface);
    own->checked_at = colliders->seconds;
    weigh(own, piece);
}

// The shape that was being renewed has to be begun again.
static void abandon_renewing(colliders *colliders)
{
    piece_body *own = colliders_find(colliders, colliders->renewing);
    if (own)
        own->surface_version = own->surface_hash = 0;
    stop_renewing(colliders);
}

static palpa_result simplify_at_once(colliders *colliders, const piece *piece, palpa_shape **shape)
{
    abandon_renewing(colliders);
    TRY(simplify_begin(&colliders->simplifier, piece, colliders->bodies->error));
    return simplify_continue(&colliders->simplifier, UINT32_MAX, shape, colliders->bodies->error);
}

static void set_filter(bodies *bodies, body *body, bool is_carried)
{
    bodies_set_filter(bodies, body, PALPA_GROUP_MATERIAL | (is_carried ? PALPA_GROUP_HAND : 0), 0);
}

static palpa_result add_body(colliders *colliders, piece_body *own, const piece *piece)
{
    bodies *bodies = colliders->bodies;
    palpa_shape *shape;
    TRY(simplify_at_once(colliders, piece, &shape));
    const palpa_port_body desc = {
        .type = PALPA_KINEMATIC, .motion.pose = piece->pose, .friction = piece->substance.friction};
    body *added;
    palpa_result result = bodies_add(bodies, &desc, shape, &added);
    palpa_shape_release(shape);
    TRY(result);
    added->owner = (body_owner){body_of_piece, map_get(&colliders->id_by_piece, piece->id.value)};
    set_filter(bodies, added, false);
    *own = (piece_body){
        .body = added->id, .piece = own->piece, .pose_before = piece->pose, .pose = piece->pose};
    own->shaped_bounds = piece->bounds;
    note_surface(colliders, own, piece);
    return PALPA_OK;
}

static bool has_outgrown(const piece_body *own, const piece *piece)
{
    float change = float_max(vec3_max_abs(vec3_sub(own->shaped_bounds.lower, piece->bounds.lower)),
                             vec3_max_abs(vec3_sub(own->shaped_bounds.upper, piece->bounds.upper)));
    return change > outgrown_spacings * piece->spacing + outgrown_share * piece_radius(piece);
}

// Of the simplifier's making.
static palpa_result set_shape(colliders *colliders, piece_body *own, palpa_shape *shape)
{
    body *body = bodies_find(colliders->bodies, own->body);
    if (body)
        TRY(bodies_set_shape(colliders->bodies, body, shape));
    own->shaped_bounds = colliders->simplifier.bounds;
    return PALPA_OK;
}

static palpa_result reshape_at_once(colliders *colliders, piece_body *own, const piece *piece)
{
    palpa_shape *shape;
    TRY(simplify_at_once(colliders, piece, &shape));
    palpa_result result = set_shape(colliders, own, shape);
    palpa_shape_release(shape);
    TRY(result);
    note_surface(colliders, own, piece);
    return PALPA_OK;
}

// The piece whose changed surface has waited longest, if it is due.
static palpa_result begin_renewing(colliders *colliders)
{
    const piece_list *pieces = &colliders->material->pieces;
    const piece *chosen = NULL;
    double oldest = colliders->seconds - renewing_seconds;
    for (uint32_t i = 0; i < pieces->count; i++) {
        const piece_body *own = colliders_find(colliders, pieces->items[i]->id);
        if (own && own->surface_version != pieces->items[i]->surface.version &&
            own->checked_at < oldest) {
            chosen = pieces->items[i];
            oldest = own->checked_at;
        }
    }
    if (!chosen)
        return PALPA_OK;
    piece_body *own = colliders_find(colliders, chosen->id);
    uint64_t hash_before = own->surface_hash;
    note_surface(colliders, own, chosen);
    if (own->surface_hash == hash_before)
        return PALPA_OK;
    colliders->renewing = chosen->id;
    return simplify_begin(&colliders->simplifier, chosen, colliders->bodies->error);
}

static palpa_result go_on_renewing(colliders *colliders)
{
    simplifier *simplifier = &colliders->simplifier;
    piece_body *own = colliders_find(colliders, colliders->renewing);
    if (own && !colliders->renewed)
        return simplify_continue(simplifier,
                                 least_visits_a_step + simplifier->surface.vertex_count / 2,
                                 &colliders->renewed, colliders->bodies->error);
    if (own)
        TRY(set_shape(colliders, own, colliders->renewed));
    stop_renewing(colliders);
    return own ? PALPA_OK : begin_renewing(colliders);
}

// The body gets the piece's velocity too, for what stands on it or is tethered to it.
static void move_body(bodies *bodies, piece_body *own, const piece *piece, bool has_stepped)
{
    body *body = bodies_find(bodies, own->body);
    if (!body)
        return;
    float reach = vec3_length(bounds_centre(piece->bounds)) + piece_radius(piece);
    vec3 turn = quat_turn_between(body_pose(body).rotation, piece->pose.rotation);
    if (vec3_distance(body_pose(body).position, piece->pose.position) + vec3_length(turn) * reach >
        misplaced_metres)
        (has_stepped ? bodies_nudge : bodies_set_pose)(bodies, body, piece->pose);
    vec3 spin = piece_angular_velocity(piece);
    vec3 arm = vec3_sub(body->state.centre_of_mass, piece_centre(piece));
    bool moves = vec3_length(piece->velocity) + vec3_length(spin) * piece_radius(piece) >
                 still_metres_a_second;
    if (moves)
        bodies_set_velocity(bodies, body, vec3_add(piece->velocity, vec3_cross(spin, arm)), spin);
    else if (own->has_velocity)
        bodies_set_velocity(bodies, body, vec3_zero, vec3_zero);
    own->has_velocity = moves;
}

static void place(bodies *bodies, piece_body *own, const piece *piece, bool has_stepped)
{
    bool has_moved = !is_same_pose(own->pose, piece->pose);
    if (has_stepped || has_moved)
        own->pose_before = has_moved ? piece->pose_before : piece->pose;
    own->pose = piece->pose;
    if (has_moved || (has_stepped && own->has_velocity))
        move_body(bodies, own, piece, has_stepped);
}

static palpa_result add_record(colliders *colliders, const piece *piece, piece_body **added)
{
    bodies *bodies = colliders->bodies;
    uint64_t id = 0;
    *added = pool_add(&bodies->pieces, &id, bodies->error);
    if (!*added ||
        map_put(&colliders->id_by_piece, piece->id.value, id, bodies->error) != PALPA_OK) {
        pool_remove(&bodies->pieces, id);
        return PALPA_ERROR_MEMORY;
    }
    (*added)->piece = piece->id.value;
    return PALPA_OK;
}

static palpa_result follow(colliders *colliders, const piece *piece, bool has_stepped)
{
    bodies *bodies = colliders->bodies;
    piece_body *own = colliders_find(colliders, piece->id);
    if (!own)
        TRY(add_record(colliders, piece, &own));
    // The host may have destroyed it.
    if (!pool_find(&bodies->records, own->body.value))
        TRY(add_body(colliders, own, piece));
    place(bodies, own, piece, has_stepped);
    own->bounds = bounds_transform(piece->pose, bounds_union(piece->bounds, own->shaped_bounds));
    own->bounds = bounds_grow(own->bounds, piece->spacing);
    own->is_airborne = piece->is_moving && !own->grip.value && piece->contact.impact_speed == 0 &&
                       piece->contact.hardest_newtons == 0;
    if (own->mass != piece->mass)
        weigh(own, piece);
    body *body = pool_find(&bodies->records, own->body.value);
    if (own->is_carried != ((body->groups & PALPA_GROUP_HAND) != 0))
        set_filter(bodies, body, own->is_carried);
    return has_outgrown(own, piece) ? reshape_at_once(colliders, own, piece) : PALPA_OK;
}

static bool needs_body(const piece *piece)
{
    return !piece->is_shaving && piece->surface.triangle_count && piece_has_surface(piece);
}

static void remove_unused(colliders *colliders)
{
    bodies *bodies = colliders->bodies;
    const piece_list *pieces = &colliders->material->pieces;
    for (uint32_t i = 0; i < pieces->count; i++) {
        piece_body *own = colliders_find(colliders, pieces->items[i]->id);
        if (own)
            own->is_in_use = needs_body(pieces->items[i]);
    }
    for (uint32_t slot = 0; slot < bodies->pieces.slot_count; slot++) {
        piece_body *own = pool_at(&bodies->pieces, slot);
        if (!own)
            continue;
        if (own->is_in_use) {
            own->is_in_use = false;
            continue;
        }
        body *body = pool_find(&bodies->records, own->body.value);
        if (body)
            bodies_remove(bodies, body);
        uint64_t id = map_get(&colliders->id_by_piece, own->piece);
        map_remove(&colliders->id_by_piece, own->piece);
        pool_remove(&bodies->pieces, id);
    }
}

static palpa_result follow_all(colliders *colliders, bool has_stepped)
{
    remove_unused(colliders);
    const piece_list *pieces = &colliders->material->pieces;
    for (uint32_t i = 0; i < pieces->count; i++)
        if (needs_body(pieces->items[i]))
            TRY(follow(colliders, pieces->items[i], has_stepped));
    return PALPA_OK;
}

void colliders_follow_jumps(colliders *colliders)
{
    palpa_material *material = colliders->material;
    for (uint32_t i = 0; i < material->pieces.count; i++) {
        piece *piece = material->pieces.items[i];
        piece_body *own = colliders_find(colliders, piece->id);
        if (!own || !own->has_jumped)
            continue;
        own->has_jumped = false;
        holds_jump(&material->holds, piece, own->jump);
        piece_jump(piece, own->jump);
    }
}

palpa_result colliders_update(colliders *colliders)
{
    colliders_follow_jumps(colliders);
    return follow_all(colliders, false);
}

static void pull(piece *piece, piece_body *own, float seconds)
{
    vec3 force = vec3_scale(own->impulse, 1 / seconds);
    vec3 torque = vec3_scale(own->angular_impulse, 1 / seconds);
    piece->velocity = vec3_sub(piece->velocity, own->lent_velocity);
    own->impulse = own->angular_impulse = own->lent_velocity = vec3_zero;
    if (vec3_distance(force, own->felt_force) +
            vec3_distance(torque, own->felt_torque) / piece_radius(piece) >
        waking_metres_a_second_squared * piece->mass) {
        own->felt_force = force;
        own->felt_torque = torque;
        piece->calm_seconds = 0;
    }
    piece->force = vec3_lerp(piece->force, force, steadying_share);
    piece->torque = vec3_lerp(piece->torque, torque, steadying_share);
    if (vec3_max_abs(force) == 0)
        piece->force = piece->torque = vec3_zero;
    if (piece->is_dormant && piece->calm_seconds > 0)
        return;
    piece->velocity =
        vec3_add_scaled(piece->velocity, vec3_sub(force, piece->force), seconds / piece->mass);
    piece->angular_momentum =
        vec3_add_scaled(piece->angular_momentum, vec3_sub(torque, piece->torque), seconds);
}

void colliders_pass_on_impulses(colliders *colliders, float seconds)
{
    const piece_list *pieces = &colliders->material->pieces;
    for (uint32_t i = 0; i < pieces->count; i++) {
        piece *piece = pieces->items[i];
        piece_body *own = colliders_find(colliders, piece->id);
        if (own && piece->mass > 0)
            pull(piece, own, seconds);
        else
            piece->force = piece->torque = vec3_zero;
    }
}

palpa_result colliders_end_step(colliders *colliders, float seconds)
{
    colliders->seconds += seconds;
    TRY(follow_all(colliders, true));
    palpa_result result = go_on_renewing(colliders);
    if (result != PALPA_OK)
        abandon_renewing(colliders);
    return result;
}

// A rope acts on the piece's mean velocity over the step, so one that hangs still would end each
// step falling. As in velocity Verlet, it is lent half of the next step's pull until that begins.
void colliders_follow_ropes(colliders *colliders)
{
    const piece_list *pieces = &colliders->material->pieces;
    for (uint32_t i = 0; i < pieces->count; i++) {
        piece *piece = pieces->items[i];
        piece_body *own = colliders_find(colliders, piece->id);
        if (!own)
            continue;
        vec3 lasting = vec3_limit(own->impulse, vec3_length(own->last_impulse));
        own->last_impulse = own->impulse;
        if (!own->was_pulled)
            continue;
        own->lent_velocity = vec3_scale(lasting, 0.5F / piece->mass);
        piece->velocity = vec3_add_scaled(vec3_add(piece->velocity, own->lent_velocity),
                                          own->impulse, 1 / piece->mass);
        piece->angular_momentum = vec3_add(piece->angular_momentum, own->angular_impulse);
        own->impulse = own->angular_impulse = vec3_zero;
        own->was_pulled = false;
        piece->pose = own->pose;
        move_body(colliders->bodies, own, piece, true);
    }
}
