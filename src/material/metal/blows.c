#include "material/metal/blows.h"

#include "material/metal/bending.h"

#include <string.h>

// A body strikes if it comes this fast, or the second fast if it was not coming in the step before.
static const float striking_metres_a_second = 0.4F;
static const float sudden_metres_a_second = 1.5F;
static const float pressing_metres_a_second = 0.0005F;
static const float fastest_blow_metres_a_second = 20;
static const float glancing_cosine = 0.3F;
// A piece stops a blow if it can bear this many yield stresses, over at least so many cells' faces,
// while it takes this share of the blow's momentum. Far less would dent it, but the grid has no
// hardening, and would bend too far whatever is able to bend.
static const float denting_yields = 25;
static const float least_dented_faces = 2;
static const float stopped_share = 0.5F;
static const float longest_trial_seconds = 0.002F;
// It has also stopped a blow that it takes as much of, with less than this share spent on bending.
static const float least_bending_share = 0.05F;
// A hammer that bends a piece goes this far in a stride.
static const float bending_spacings = 0.5F;
// A press dents at this many, or at the next if the piece is bending away from it.
static const float pressing_yields = 1.5F;
static const float pressing_yields_in_a_bend = 8;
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
static const float settling_seconds = 0.03F;

// In the piece's frame.
typedef struct landing {
    const pair *pair;
    const touch *touch;
    vec3 velocity;      // of the body's point, relative to what the piece lies on
    vec3 base_velocity; // of that
    float seconds;      // until it touches
} landing;

static bool is_hard_tool(const pair *pair)
{
    return pair->kind == pair_with_tool && !pair->collider->body.is_soft && pair->touch_count;
}

// In the piece's frame, at a point of it.
static vec3 velocity_of_other(const pair *pair, vec3 point)
{
    const actor *actor = pair->actor;
    vec3 own = rigid_velocity_at(&actor->mover, pose_apply(actor->piece->pose, point));
    return vec3_sub(matrix_unapply(actor->rotation, own), pair_velocity_at(pair, point));
}

// An anvil may be on a moving base.
static vec3 velocity_of_base(const pairs *pairs, const actor *actor, vec3 point)
{
    for (const pair *pair = &pairs->items[actor->first_pair], *end = pair + actor->pair_count;
         pair < end; pair++)
        if (is_hard_tool(pair) && !rigid_is_free(pair->other))
            return velocity_of_other(pair, point);
    return vec3_zero;
}

// The touch that closes first, or that is deepest. A piece that is being carried along by the body
// that struck it still counts as touched.
static landing find_first_touch(const pairs *pairs, const pair *pair, float seconds)
{
    landing first = {.pair = pair, .seconds = seconds};
    for (const touch *touch = &pairs->touches[pair->first_touch], *end = touch + pair->touch_count;
         touch < end; touch++) {
        float until = touch->gap / float_max(touch->closing_speed, pressing_metres_a_second);
        if (until < first.seconds && touch->strength == 0) {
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
    // Less what it has since spent on bending the piece.
    float joules = landing->pair->collider->body.mass * vec3_length_squared(earlier) / 2;
    float kept = 1 - bending_spent_joules(actor->piece) / float_max(joules, 1e-6F);
    earlier = vec3_scale(matrix_unapply(actor->rotation, earlier), sqrtf(float_max(kept, 0)));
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
    float firmness = metal_firmness(piece_temperature_at(piece, point));
    return piece_is_forgeable(piece) && firmness <= firmest_workable &&
           joules > struck_cells * cell * cell * cell * elastic_pascals * firmness;
}

static float count_struck_faces(const pairs *pairs, const landing *landing)
{
    const pair *pair = landing->pair;
    float faces = 0;
    for (const touch *touch = &pairs->touches[pair->first_touch], *end = touch + pair->touch_count;
         touch < end; touch++)
        if (touch->gap < landing->touch->gap + pair->actor->piece->spacing / 2)
            faces += touch->area;
    return float_max(faces, least_dented_faces);
}

// What the first few links have lost to all the others and to the world, in one direction.
static float borne_impulse(const loading *loading, int link_count, vec3 direction)
{
    float borne = 0;
    for (const link *link = loading->linkage.links; link < loading->linkage.links + link_count;
         link++)
        borne +=
            vec3_dot(matrix_apply(link->mass, vec3_sub(link->free.velocity, link->solved.velocity)),
                     direction);
    return borne;
}

// Its own inertia is no help, since a slow blow could not play that out.
static bool stops_blow(loading *loading, const landing *landing)
{
    const piece *piece = loading->actor->piece;
    const touch *touch = landing->touch;
    float speed = vec3_dot(landing->velocity, touch->normal);
    const trial_blow blow = {
        landing->pair->other, touch->point, vec3_add(landing->velocity, landing->base_velocity),
        striking_kilograms(landing->pair->collider, pose_apply(piece->pose, touch->point),
                           matrix_apply(loading->actor->rotation, touch->normal)),
        float_max(speed * loading->view->seconds, piece_cell_metres(piece))};
    float impulse = stopped_share * blow.kilograms * speed;
    float newtons = denting_yields * loading_face_newtons(piece, touch->point) *
                    count_struck_faces(loading->view->pairs, landing);
    loading->blow = &blow;
    loading->seconds = longest_trial_seconds;
    loading->bearing_seconds = float_min(impulse / newtons, longest_trial_seconds);
    loading_solve(loading);
    loading->blow = NULL;
    return borne_impulse(loading, loading->linkage.chain_count + 1, touch->normal) > impulse;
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
    bending_stop(piece);
    tools_arrest(tools, whole, vec3_scale(approach, -landing->seconds));
    piece->velocity = piece->angular_momentum = vec3_zero;
    piece->contact.point = point;
    piece->contact.impact_speed = speed;
    if (!would_yield(piece, landing->touch->point, kilograms * speed * speed / 2)) {
        bool rings = piece_is_forgeable(piece) && !bending_is_hot(piece);
        vec3 rebound = vec3_scale(velocity, rings ? -cold_rebound : -rigid_rebound);
        // It leaves as the step ends, so that it is seen to touch.
        whole->dropped_velocity = vec3_sub(whole->dropped_velocity, rebound);
        whole->body.impulse = vec3_add_scaled(whole->body.impulse, rebound, whole->body.mass);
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

// From the pair at `*next` on, the first that lands a blow in the stride. With none, it has no
// touch.
static landing find_blow(const survey_view *view, const actor *actor, uint32_t *next)
{
    for (; *next < actor->first_pair + actor->pair_count; ++*next) {
        const pair *pair = &view->pairs->items[*next];
        // A body that is heavier than it says is already striking another piece.
        if (!is_hard_tool(pair) || !rigid_is_free(pair->other) || pair->other->is_steered ||
            pair->other == actor->carrier || pair->other->mass > pair->collider->whole->body.mass)
            continue;
        landing landing = find_first_touch(view->pairs, pair, view->seconds);
        if (!landing.touch)
            continue;
        landing.base_velocity = velocity_of_base(view->pairs, actor, landing.touch->point);
        landing.velocity =
            vec3_sub(velocity_of_other(pair, landing.touch->point), landing.base_velocity);
        if (is_blow(view->tools, &landing)) {
            ++*next;
            return landing;
        }
    }
    return (landing){0};
}

// How hard one tool presses, summed over its contacts.
typedef struct pressing {
    const pair *pair;
    float newtons, faces;
    float watts; // with which it sinks in
    vec3 point;  // times those newtons
} pressing;

// Sums the contacts from `*next` that are of one pair.
static pressing sum_pressing(const loading *loading, uint32_t *next)
{
    const linkage *linkage = &loading->linkage;
    pressing sum = {.pair = loading->contact_pairs[*next]};
    for (; *next < linkage->contact_count && loading->contact_pairs[*next] == sum.pair; ++*next) {
        const link_contact *contact = &linkage->contacts[*next];
        float newtons = linkage_pressing_impulse(linkage, contact) / loading->seconds;
        sum.newtons += newtons;
        sum.faces += newtons > 0 ? loading->contact_areas[*next] : 0;
        sum.watts -=
            newtons * vec3_dot(linkage_slip(linkage, &contact->friction.slip), contact->normal);
        sum.point = vec3_add_scaled(sum.point, contact->friction.slip.point, newtons);
    }
    return sum;
}

static bool dents(const pressing *pressing, float yields, vec3 *point)
{
    const pair *pair = pressing->pair;
    const piece *piece = pair->actor->piece;
    const rigid *mover = pair->other;
    if (!is_hard_tool(pair) || pressing->newtons == 0 || !pair_path_moves(pair) ||
        pressing->watts < pressing_metres_a_second * pressing->newtons)
        return false;
    *point = vec3_scale(pressing->point, 1 / pressing->newtons);
    if (mover->mass > 0 && metal_firmness(piece_temperature_at(piece, *point)) > firmest_workable)
        return false;
    // Whatever more a free body gives comes of its speed, and is a blow's.
    float most =
        rigid_is_free(mover) ? mover->strength + vec3_length(mover->steady_force) : INFINITY;
    return float_min(pressing->newtons, most) > yields * loading_face_newtons(piece, *point) *
                                                    float_max(pressing->faces, least_dented_faces);
}

static bool take_press(const loading *loading)
{
    float yields = bending_yields(loading) ? pressing_yields_in_a_bend : pressing_yields;
    for (uint32_t next = 0; next < loading->linkage.contact_count;) {
        const pressing pressing = sum_pressing(loading, &next);
        vec3 point;
        if (dents(&pressing, yields, &point)) {
            bending_stop(loading->actor->piece);
            start_forging(loading->actor->piece, point);
            return true;
        }
    }
    return false;
}

float blows_longest_stride(const pairs *pairs, float seconds)
{
    for (const pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        const piece *piece = pair->actor->piece;
        if (!is_hard_tool(pair) || pair->other->mass == 0 || pair->other == pair->actor->carrier ||
            !piece_is_rigid(piece) || !bending_is_hot(piece))
            continue;
        for (const touch *touch = &pairs->touches[pair->first_touch],
                         *end = touch + pair->touch_count;
             touch < end; touch++)
            if (touch->closing_speed > striking_metres_a_second)
                seconds =
                    float_min(seconds, float_max(touch->gap, bending_spacings * piece->spacing) /
                                           touch->closing_speed);
    }
    return seconds;
}

// A trial is too brief for a piece that has first to rock or settle on to its support.
static bool has_stopped_blow(const loading *loading, const landing *landing)
{
    const piece *piece = loading->actor->piece;
    vec3 normal = landing->touch->normal;
    float impulse = borne_impulse(loading, loading->linkage.chain_count, normal);
    for (uint32_t next = 0; next < loading->linkage.contact_count;) {
        const pressing pressing = sum_pressing(loading, &next);
        impulse += pressing.pair == landing->pair ? pressing.newtons * loading->seconds : 0;
    }
    float speed = vec3_dot(landing->velocity, normal);
    float kilograms =
        striking_kilograms(landing->pair->collider, pose_apply(piece->pose, landing->touch->point),
                           matrix_apply(loading->actor->rotation, normal));
    return bending_spent_joules(piece) < least_bending_share * impulse * speed &&
           impulse > stopped_share * kilograms * speed &&
           bending_joules(loading) < least_bending_share * impulse * speed;
}

// A fine blade passes between the surface's probes, and so shows no pressure while it cuts.
static bool is_being_cut(const survey_view *view, const actor *actor)
{
    const piece *piece = actor->piece;
    for (uint32_t i = actor->first_pair; i < actor->first_pair + actor->pair_count; i++) {
        const pair *pair = &view->pairs->items[i];
        if (is_hard_tool(pair) && pair->tool.key == piece->cut.blade && pair->other->mass == 0 &&
            pair_path_moves(pair))
            return !piece_is_rigid(piece);
    }
    return false;
}

static bool is_touched(const survey_view *view, const actor *actor)
{
    for (uint32_t i = actor->first_pair; i < actor->first_pair + actor->pair_count; i++)
        if (view->pairs->items[i].touch_count)
            return true;
    return actor->holder_count > 0;
}

bool blows_begin_stride(const survey_view *view, actor *actor)
{
    piece *piece = actor->piece;
    if (piece_is_soft(piece) || piece->is_shaving || piece->forging.striker || piece->is_dormant ||
        !(is_touched(view, actor) || piece->flow_speed > 0))
        return false;
    if (is_being_cut(view, actor)) {
        start_forging(piece, piece->centre);
        return false;
    }
    loading loading;
    loading.view = view;
    loading.actor = actor;
    loading.spine = bending_find_spine(view, actor);
    loading.blow = NULL;
    landing unstopped = {0};
    for (uint32_t next = actor->first_pair; next < actor->first_pair + actor->pair_count;) {
        const landing landing = find_blow(view, actor, &next);
        if (landing.touch && stops_blow(&loading, &landing)) {
            strike(view->tools, &landing);
            return true;
        }
        unstopped = landing.touch ? landing : unstopped;
    }
    if (!bending_may_yield(view, actor)) {
        bending_stop(piece);
        return false;
    }
    bool was_rigid = piece_is_rigid(piece);
    // A dent that is under way goes on until it is next due to end.
    if (!unstopped.touch && piece->forging.seconds_left > settling_seconds / 2)
        return false;
    loading.seconds = loading.bearing_seconds = view->seconds;
    loading_solve(&loading);
    if (unstopped.touch && has_stopped_blow(&loading, &unstopped)) {
        strike(view->tools, &unstopped);
        return true;
    }
    if (take_press(&loading))
        return was_rigid;
    if (was_rigid)
        bending_begin_stride(&loading);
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
