#include "material/contact/holds.h"

#include "material/contact/bonds.h"
#include "material/contact/gripping.h"
#include "material/contact/play.h"
#include "material/surface/level.h"

static const float carrying_newtons = 300;
static const float carrying_newton_metres = 30;
static const float chuck_firmness = 10; // of a kinematic stand, such as a lathe's
static const float closing_a_second = 150;
// Held back further than this, the piece slips in the hold.
static const float slipping_metres = 0.02F;
static const float slipping_radians = 0.3F;
static const float jump_metres = 0.05F;
// The share of the relative motion taken out in a substep; pushing and turning act together.
static const float carrying_share = 0.4F;
static const float least_carried_kilograms = 0.1F;
static const float least_carried_inertia = 1e-3F; // kg m²

static piece_hold *find_hold(const holds *holds, uint64_t key)
{
    for (uint32_t i = 0; i < holds->count; i++)
        if (holds->items[i].key == key)
            return &holds->items[i];
    return NULL;
}

// A stand has only the clay that lies on it. Any other would hang in the air.
static bool can_hold(const tools *tools, const collider *holder, const piece *piece)
{
    return !holder->body.is_stand || !holder->body.shape || !piece_is_soft(piece) ||
           bonds_would_grip(tools, holder, piece);
}

// A piece that is carried stays held however the fingers have shaped it, unless it has parted.
static piece *choose_piece(const piece_hold *hold, const tools *tools, const piece_list *pieces)
{
    const palpa_material_body *body = &hold->collider->body;
    vec3 point = pose_apply(body->from, body->hold_point);
    piece *held = piece_find(pieces, hold->piece_id);
    palpa_surface_point nearest;
    if (held && level_nearest(held, point, body->hold_radius / 2, &nearest) &&
        can_hold(tools, hold->collider, held))
        return held;
    piece *chosen = NULL;
    float least = INFINITY;
    for (uint32_t i = 0; i < pieces->count; i++)
        if (level_nearest(pieces->items[i], point,
                          (pieces->items[i] == held ? 2.0F : 1.0F) * body->hold_radius, &nearest) &&
            nearest.distance < least && can_hold(tools, hold->collider, pieces->items[i])) {
            least = nearest.distance;
            chosen = pieces->items[i];
        }
    return chosen;
}

// Of several holders, only the stand or else the first takes the piece along.
static void follow_jump(const piece_hold *hold, const holds *holds, piece *piece)
{
    const palpa_material_body *body = &hold->collider->body;
    for (const piece_hold *other = holds->items; other < holds->items + holds->count; other++)
        if (other->collider && other->piece_id.value == hold->piece_id.value &&
            (other < hold || other->collider->body.is_stand) && other != hold && !body->is_stand)
            return;
    if (!piece ||
        (vec3_distance(body->from.position, hold->holder_after.position) < jump_metres &&
         quat_angle_between(body->from.rotation, hold->holder_after.rotation) < slipping_radians))
        return;
    piece_jump(piece, pose_mul(body->from, pose_inverse(hold->holder_after)));
}

palpa_result holds_begin_step(holds *holds, tools *tools, const piece_list *pieces,
                              palpa_error *error)
{
    for (uint32_t i = 0; i < holds->count; i++)
        holds->items[i].collider = NULL;
    for (uint32_t i = 0; i < tools->collider_count; i++) {
        collider *collider = &tools->colliders[i];
        if (collider->body.hold_radius == 0)
            continue;
        TRY(memory_reserve(holds->hooks, &holds->items, &holds->capacity, holds->count + 1,
                           sizeof *holds->items, error));
        piece_hold *hold = find_hold(holds, collider->body.key);
        if (!hold)
            *(hold = &holds->items[holds->count++]) =
                (piece_hold){.key = collider->body.key, .play_share = 1};
        hold->collider = collider;
        hold->is_stand = collider->body.is_stand;
    }
    for (piece_hold *hold = holds->items; hold < holds->items + holds->count; hold++)
        if (hold->collider)
            follow_jump(hold, holds, piece_find(pieces, hold->piece_id));
    uint32_t kept = 0;
    for (uint32_t i = 0; i < holds->count; i++) {
        piece_hold hold = holds->items[i];
        piece *piece = hold.collider ? choose_piece(&hold, tools, pieces) : NULL;
        if (!piece) {
            struct piece *dropped = piece_find(pieces, hold.piece_id);
            if (dropped)
                dropped->calm_seconds = 0;
            continue;
        }
        hold.has_tracer &= piece->id.value == hold.piece_id.value;
        hold.is_carrying &= piece->id.value == hold.piece_id.value;
        hold.piece_id = hold.collider->body.held = piece->id;
        // On a stand that is still, it may rest.
        if (!hold.is_carrying || !hold.collider->body.is_stand ||
            !is_same_pose(hold.collider->body.to, hold.holder_after))
            piece->calm_seconds = 0;
        holds->items[kept++] = hold;
    }
    holds->count = kept;
    return PALPA_OK;
}

// Metal and wood are worked with far more force than a hold could carry.
static bool is_clamped(const piece_hold *hold, const piece *piece)
{
    const collider *holder = hold->collider;
    return !piece_is_soft(piece) && holder->body.is_stand &&
           !rigid_is_free(&holder->whole->mover) &&
           is_same_pose(holder->body.from, holder->body.to);
}

palpa_result holds_add_pairs(holds *holds, pairs *pairs, actor *actor, const tools *tools,
                             vec3 gravity, palpa_error *error)
{
    const piece_hold *earliest = NULL;
    bool has_stand = false;
    for (const piece_hold *hold = holds->items; hold < holds->items + holds->count; hold++)
        if (hold->piece_id.value == actor->piece->id.value) {
            earliest = actor->holder_count++ ? earliest : hold;
            has_stand |= hold->is_stand;
        }
    // Two hands would never hold it up without it sagging between them.
    if (actor->holder_count > 1) {
        actor->mover.steady_force = vec3_zero;
    }
    bool earliest_carries = actor->holder_count == 1 || (piece_is_soft(actor->piece) && !has_stand);
    for (uint32_t i = 0; i < holds->count; i++) {
        piece_hold *hold = &holds->items[i];
        if (hold->piece_id.value != actor->piece->id.value)
            continue;
        if (!hold->is_carrying)
            hold->in_holder = pose_relative(hold->collider->pose, actor->piece->pose);
        if (is_clamped(hold, actor->piece)) {
            actor->mover = (rigid){.centre = actor->mover.centre};
            actor->is_clamped = true;
        }
        hold->is_carrying = hold->is_stand || (hold == earliest && earliest_carries);
        if (hold->is_carrying && !piece_is_soft(actor->piece))
            actor->carrier = &hold->collider->whole->mover;
        hold->carrying = (pair){
            .actor = actor, .collider = hold->collider, .other = &hold->collider->whole->mover};
        hold->bonds = 0;
        TRY(gripping_add_bonds(hold, pairs, actor, tools, gravity, error));
    }
    return PALPA_OK;
}

void holds_begin_stride(holds *holds, const tools *tools, float seconds)
{
    for (piece_hold *hold = holds->items; hold < holds->items + holds->count; hold++) {
        if (!hold->is_carrying)
            play_measure(hold);
        hold->has_tracer = !hold->is_carrying;
        if (!hold->is_carrying)
            continue;
        const actor *actor = hold->carrying.actor;
        const piece *piece = actor->piece;
        pair_follow_path(&hold->carrying, tools, actor->mover.centre, seconds);
        palpa_pose goal = pose_mul(hold->collider->pose, hold->in_holder);
        vec3 lag = vec3_sub(pose_apply(goal, piece->centre), actor->mover.centre);
        vec3 angular_lag = quat_turn_between(piece->pose.rotation, goal.rotation);
        hold->lag = vec3_limit(lag, slipping_metres);
        hold->angular_lag = vec3_limit(angular_lag, slipping_radians);
        if (vec3_length(lag) > slipping_metres || vec3_length(angular_lag) > slipping_radians) {
            goal.rotation = quat_turned(piece->pose.rotation, hold->angular_lag);
            goal.position = vec3_sub(vec3_add(actor->mover.centre, hold->lag),
                                     quat_rotate(goal.rotation, piece->centre));
            hold->in_holder = pose_relative(hold->collider->pose, goal);
        }
    }
}

// The change of velocity that closes a lag. Within its play there is none, and at the end of that
// it only pulls.
static vec3 closing_change(vec3 lag, vec3 velocity, float play)
{
    vec3 beyond = vec3_sub(lag, vec3_limit(lag, play));
    vec3 change = vec3_sub(vec3_scale(beyond, closing_a_second), velocity);
    if (play == 0)
        return change;
    vec3 way = vec3_direction(beyond, vec3_zero);
    return vec3_scale(way, float_max(vec3_dot(change, way), 0));
}

static void carry(piece_hold *hold, float seconds)
{
    pair *pair = &hold->carrying;
    rigid *own = &pair->actor->mover;
    rigid *holder = pair->other;
    pair_find_motion(pair);
    vec3 velocity = matrix_apply(pair->actor->rotation, pair->law.velocity);
    vec3 spin = matrix_apply(pair->actor->rotation, pair->law.angular_velocity);
    hold->lag = vec3_add_scaled(hold->lag, velocity, -seconds);
    hold->angular_lag = vec3_add_scaled(hold->angular_lag, spin, -seconds);

    float mass = own->mass;
    matrix inertia = own->inertia;
    // A hold is only as firm as what it carries is heavy, and a stick has to bear a chisel.
    if (!piece_is_soft(pair->actor->piece)) {
        float firmness = holder->mass == 0 && hold->is_stand ? chuck_firmness : 1;
        own->least_mass = mass =
            float_max(float_max(own->least_mass, mass), firmness * least_carried_kilograms);
        own->least_inertia = float_max(own->least_inertia, firmness * least_carried_inertia);
        inertia = rigid_steadied_inertia(own);
    }
    float give = 1 / mass;
    float turning_share = 1;
    if (holder->mass > 0) {
        vec3 moments = hold->collider->whole->body.inertia;
        float least = float_min(moments.x, float_min(moments.y, moments.z));
        give +=
            1 / holder->mass + vec3_length_squared(vec3_sub(own->centre, holder->centre)) / least;
        turning_share = least / (least + matrix_trace(inertia) / 2);
    }
    vec3 force = vec3_scale(closing_change(hold->lag, velocity, play_metres(hold)),
                            carrying_share / (give * seconds));
    vec3 torque =
        vec3_scale(matrix_apply(inertia, closing_change(hold->angular_lag, spin,
                                                        play_radians_a_metre * play_metres(hold))),
                   carrying_share * turning_share / seconds);
    force = vec3_limit(force, carrying_newtons);
    torque = vec3_limit(torque, carrying_newton_metres);
    rigid_push(own, force, torque, own->centre);
    rigid_push(holder, vec3_negate(force), vec3_negate(torque), own->centre);
    pair->impulse =
        vec3_add_scaled(pair->impulse, matrix_unapply(pair->actor->rotation, force), seconds);
    pair->angular_impulse = vec3_add_scaled(pair->angular_impulse,
                                            matrix_unapply(pair->actor->rotation, torque), seconds);
}

void holds_carry(holds *holds, float seconds)
{
    for (uint32_t i = 0; i < holds->count; i++)
        if (holds->items[i].is_carrying && holds->items[i].carrying.actor->mover.mass > 0)
            carry(&holds->items[i], seconds);
}

void holds_end_stride(holds *holds, const pairs *pairs, vec3 gravity, float seconds)
{
    for (piece_hold *hold = holds->items; hold < holds->items + holds->count; hold++) {
        hold->holder_after = hold->collider->pose;
        gripping_end_stride(hold, pairs, seconds);
        play_end_stride(hold, pairs, gravity, seconds);
    }
}

void holds_take_afresh(holds *holds)
{
    for (uint32_t i = 0; i < holds->count; i++)
        holds->items[i].is_carrying = false;
}

void holds_pass_on(holds *holds, const piece *from, const piece *to)
{
    for (uint32_t i = 0; i < holds->count; i++)
        if (holds->items[i].piece_id.value == from->id.value) {
            holds->items[i].piece_id = to->id;
            holds->items[i].has_tracer = false;
            holds->items[i].is_carrying = false;
        }
}

void holds_jump(holds *holds, const piece *piece, palpa_pose jump)
{
    for (uint32_t i = 0; i < holds->count; i++) {
        piece_hold *hold = &holds->items[i];
        if (hold->piece_id.value != piece->id.value)
            continue;
        if (hold->is_stand)
            hold->holder_after = pose_normalize(pose_mul(jump, hold->holder_after));
        else
            hold->piece_id.value = 0;
    }
}
