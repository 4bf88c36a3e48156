#include "material/metal/blows.h"

#include <string.h>

// A body strikes if it comes this fast, or the second fast if it was not coming in the step before.
static const float striking_metres_a_second = 0.4F;
static const float sudden_metres_a_second = 1.5F;
static const float pressing_metres_a_second = 0.0005F;
static const float fastest_blow_metres_a_second = 20;
// What backs a piece faces the blow, and is this near to its line and to the piece, in cells.
static const float facing_cosine = 0.6F;
static const float glancing_cosine = 0.3F;
static const float backing_width_cells = 5;
static const float backing_gap_cells = 1;
// A blow that so many cells could take without yielding is not worth playing out.
static const float struck_cells = 8;
static const float rigid_rebound = 0.25F;
// A hammer leaves cold metal with this share of its speed. The share goes as a power of the yield,
// as in Johnson's elastic-plastic impact, so a blow on hot metal is dead.
static const float cold_rebound = 0.5F;
static const float rebound_exponent = 0.625F;
// Once it has stopped there is nothing more to see, so it is lifted off at once.
static const float lifting_metres_a_second = 0.12F;
static const float longest_blow_seconds = 0.25F;
// Long enough to spring back.
static const float settling_seconds = 0.02F;

// In the piece's frame.
typedef struct landing {
    const pair *pair;
    const touch *touch;
    vec3 velocity; // of the body's point, relative to the piece's backing
    float seconds; // until it touches
} landing;

static bool is_immovable_along(const pair *pair, vec3 direction)
{
    return !rigid_is_free(pair->other) ||
           vec3_dot(matrix_unapply(pair->actor->rotation, pair->other->floor), direction) >
               facing_cosine;
}

static bool is_hard_tool(const pair *pair)
{
    return pair->kind == pair_with_tool && !pair->collider->body.is_soft && pair->touch_count;
}

// Gives the velocity that the piece has, at the touch, relative to what backs it.
static bool find_backing(const pairs *pairs, const pair *striking, const touch *struck,
                         vec3 *velocity)
{
    const actor *actor = striking->actor;
    float cell = piece_cell_metres(actor->piece);
    *velocity = vec3_zero;
    if (actor->is_clamped)
        return true;
    for (const pair *pair = &pairs->items[actor->first_pair], *end = pair + actor->pair_count;
         pair < end; pair++) {
        if (!is_hard_tool(pair) || pair->other == striking->other ||
            !is_immovable_along(pair, struck->normal))
            continue;
        *velocity = pair_velocity_at(pair, struck->point);
        for (const touch *touch = &pairs->touches[pair->first_touch],
                         *last = touch + pair->touch_count;
             touch < last; touch++)
            if (touch->gap < backing_gap_cells * cell &&
                vec3_dot(touch->normal, struck->normal) < -facing_cosine &&
                vec3_length(vec3_reject(vec3_sub(touch->point, struck->point), struck->normal)) <
                    backing_width_cells * cell)
                return true;
    }
    return false;
}

// The touch that closes first, or that is deepest. A piece that is being carried along by the body
// that struck it still counts as touched.
static landing find_first_touch(const pairs *pairs, const pair *pair, float seconds)
{
    landing first = {.pair = pair, .seconds = seconds};
    for (const touch *touch = &pairs->touches[pair->first_touch], *end = touch + pair->touch_count;
         touch < end; touch++) {
        float until = touch->gap / float_max(touch->closing_speed, pressing_metres_a_second);
        if (until < first.seconds && touch->strength == 0 &&
            (touch->closing_speed > pressing_metres_a_second || rigid_is_free(pair->other))) {
            first.touch = touch;
            first.seconds = until;
        }
    }
    first.seconds = float_max(first.seconds, 0);
    return first;
}

// An engine that knows nothing of the piece may have stopped the body short in this step, on the
// anvil, and then neither its path nor its guessed first speed is right. The step before is.
static bool is_blow(const tools *tools, landing *landing)
{
    const actor *actor = landing->pair->actor;
    vec3 normal = landing->touch->normal;
    float closing = vec3_dot(landing->velocity, normal);
    if (closing <
        float_max(striking_metres_a_second, glancing_cosine * vec3_length(landing->velocity)))
        return false;
    vec3 earlier;
    if (!tools_earlier_velocity(tools, landing->pair->collider,
                                pose_apply(actor->piece->pose, landing->touch->point), &earlier))
        return true;
    earlier = matrix_unapply(actor->rotation, earlier);
    float was_closing = vec3_dot(earlier, normal);
    float path_closing =
        vec3_dot(matrix_unapply(actor->rotation, landing->pair->path_velocity), normal);
    bool was_coming = was_closing > striking_metres_a_second;
    if (was_closing > closing)
        landing->velocity = earlier;
    else if (was_coming)
        landing->velocity = vec3_scale(
            landing->velocity, float_min(float_max(was_closing, path_closing) / closing, 1));
    // A hand that is held back sets off fast in every step, and gets nowhere.
    bool is_sudden =
        closing > sudden_metres_a_second && landing->pair->collider->whole->body.strength == 0;
    return is_sudden || was_coming;
}

// The mass that a push at a point of the world meets. A part is held, and does not turn.
static float striking_kilograms(const collider *collider, vec3 point, vec3 direction)
{
    const rigid *mover = &collider->whole->mover;
    if (collider != collider->whole)
        return collider->body.mass > 0 ? collider->body.mass : mover->mass;
    vec3 lever = vec3_cross(vec3_sub(point, mover->centre), direction);
    return 1 / (1 / mover->mass + vec3_dot(lever, matrix_solve(mover->inertia, lever)));
}

static void steer(const forging *forging, rigid *mover)
{
    mover->mass = forging->kilograms;
    mover->velocity = forging->velocity;
}

static void start_forging(piece *piece, vec3 point)
{
    if (piece_is_rigid(piece))
        piece->forging.firmness = metal_firmness(piece_temperature_at(piece, point));
    piece->forging.seconds_left = settling_seconds;
    piece->contact.is_worked = true;
}

static bool would_yield(const piece *piece, vec3 point, float joules)
{
    const palpa_substance *substance = &piece->substance;
    float cell = piece_cell_metres(piece);
    float elastic_pascals = substance->yield * substance->yield / (6 * substance->shear_stiffness);
    return piece_is_forgeable(piece) &&
           joules > struck_cells * cell * cell * cell * elastic_pascals *
                        metal_firmness(piece_temperature_at(piece, point));
}

// A press cannot be stopped, but a lever can, and it would only shake metal that it cannot dent.
static bool is_too_cold_to_lean_on(const piece *piece, vec3 point)
{
    const float firmest = 0.5F;
    return metal_firmness(piece_temperature_at(piece, point)) > firmest;
}

static void strike(tools *tools, const landing *landing)
{
    const actor *actor = landing->pair->actor;
    piece *piece = actor->piece;
    collider *whole = landing->pair->collider->whole;
    vec3 point = pose_apply(piece->pose, landing->touch->point);
    vec3 velocity =
        vec3_limit(matrix_apply(actor->rotation, landing->velocity), fastest_blow_metres_a_second);
    vec3 direction = vec3_direction(velocity, vec3_zero);
    float speed = vec3_length(velocity);
    float kilograms = striking_kilograms(landing->pair->collider, point, direction);
    vec3 approach =
        matrix_apply(actor->rotation, pair_velocity_at(landing->pair, landing->touch->point));
    tools_arrest(tools, whole, vec3_scale(approach, -landing->seconds));
    piece->velocity = piece->angular_momentum = vec3_zero;
    piece->contact.point = point;
    piece->contact.impact_speed = speed;
    if (!would_yield(piece, landing->touch->point, kilograms * speed * speed / 2)) {
        whole->mover.velocity = vec3_scale(velocity, -rigid_rebound);
        whole->body.impulse =
            vec3_add_scaled(whole->body.impulse, whole->mover.velocity, whole->body.mass);
        return;
    }
    start_forging(piece, landing->touch->point);
    forging *forging = &piece->forging;
    float heaviness = zone_inert_density(piece) / piece->substance.density;
    forging->striker = whole->body.key;
    forging->slowness = sqrtf(heaviness);
    forging->direction = direction;
    forging->velocity = vec3_scale(velocity, 1 / forging->slowness);
    forging->kilograms = kilograms * heaviness;
    forging->speed = speed;
    forging->seconds = 0;
    steer(forging, &whole->mover);
}

bool blows_begin_stride(const pairs *pairs, const actor *actor, tools *tools, float seconds)
{
    piece *piece = actor->piece;
    if (piece_is_soft(piece) || piece->is_shaving || piece->forging.striker)
        return false;
    for (uint32_t i = actor->first_pair; i < actor->first_pair + actor->pair_count; i++) {
        const pair *pair = &pairs->items[i];
        bool is_press = !rigid_is_free(pair->other);
        // A body that is heavier than it says is already striking another piece.
        if (!is_hard_tool(pair) ||
            (is_press && !(piece_is_forgeable(piece) && pair_path_moves(pair))) ||
            pair->other->mass > pair->collider->whole->body.mass)
            continue;
        landing landing = find_first_touch(pairs, pair, seconds);
        if (!landing.touch || !find_backing(pairs, pair, landing.touch, &landing.velocity))
            continue;
        landing.velocity = vec3_sub(landing.velocity, pair_velocity_at(pair, landing.touch->point));
        if (is_press && pair->other->mass > 0 &&
            is_too_cold_to_lean_on(piece, landing.touch->point))
            continue;
        if (is_press &&
            vec3_dot(landing.velocity, landing.touch->normal) > pressing_metres_a_second) {
            bool was_rigid = piece_is_rigid(piece);
            start_forging(piece, landing.touch->point);
            return was_rigid;
        }
        if (!is_press && is_blow(tools, &landing)) {
            strike(tools, &landing);
            return true;
        }
    }
    return false;
}

static collider *find_striker(const tools *tools, const forging *forging)
{
    for (uint32_t i = 0; i < tools->collider_count && forging->striker; i++)
        if (tools->colliders[i].body.key == forging->striker && tools->colliders[i].mover.mass > 0)
            return &tools->colliders[i];
    return NULL;
}

void blows_begin_step(piece *piece, tools *tools)
{
    collider *striker = find_striker(tools, &piece->forging);
    if (!striker) {
        piece->forging.striker = 0;
        return;
    }
    tools_arrest(tools, striker, vec3_zero);
    steer(&piece->forging, &striker->mover);
}

// What stress is left would be stale by the next blow, when the metal has another firmness.
static void turn_rigid(piece *piece)
{
    piece->forging = (forging){.firmness = 1};
    piece->flow_speed = 0;
    for (uint32_t i = 0; i < piece->bricks.count; i++) {
        brick *brick = piece->bricks.items[i];
        brick->awake_seconds = 0;
        memset(brick->states, 0, sizeof brick->states);
        memset(brick->stirring, 0, sizeof brick->stirring);
    }
}

static bool is_spent(const pairs *pairs, const actor *actor, const collider *striker)
{
    const forging *forging = &actor->piece->forging;
    bool is_near = false;
    bool presses = false;
    for (uint32_t i = actor->first_pair; i < actor->first_pair + actor->pair_count; i++)
        if (pairs->items[i].other == &striker->mover) {
            is_near |= pairs->items[i].touch_count > 0;
            presses |= pairs->items[i].pressing_impulse > 0;
        }
    return !is_near || forging->seconds > longest_blow_seconds ||
           (!presses && vec3_dot(forging->velocity, forging->direction) <= 0);
}

void blows_end_stride(const pairs *pairs, const actor *actor, tools *tools, float seconds)
{
    piece *piece = actor->piece;
    forging *forging = &piece->forging;
    collider *striker = find_striker(tools, forging);
    if (!striker) {
        if (forging->seconds_left > 0 && (forging->seconds_left -= seconds) <= 0)
            turn_rigid(piece);
        return;
    }
    piece->contact.is_worked = true;
    forging->seconds += seconds;
    if (vec3_dot(striker->mover.velocity, forging->direction) <= 0)
        striker->mover.velocity = vec3_scale(forging->direction, -lifting_metres_a_second);
    forging->velocity = striker->mover.velocity;
    if (!is_spent(pairs, actor, striker))
        return;
    forging->striker = 0;
    striker->mover.mass = striker->body.mass;
    striker->mover.velocity =
        vec3_limit(vec3_scale(forging->velocity, forging->slowness),
                   forging->speed * cold_rebound * powf(forging->firmness, rebound_exponent));
}
