#include "material/contact/play.h"

#include "material/solver/advect.h"

// A hold has its play while something bears this share of the weight, and loses it in this time.
static const float resting_weight_share = 0.5F;
static const float tightening_seconds = 0.1F;
// Only a push that is this hard and this long deforms it, and then for as long as they touch. A
// hand pushes so hard once it is held back by 13 mm, which is more than a player overshoots.
static const float least_pressing_newtons = 40;
static const float pressing_weights = 3;
static const float pressing_seconds = 0.25F;
static const float parted_weight_share = 0.05F;
static const float most_strayed_plays = 2;
static const float returning_a_second = 30;

bool play_is_in_carrying(const piece_hold *hold)
{
    const actor *actor = hold->carrying.actor;
    return piece_is_soft(actor->piece) && actor->holder_count == 1 &&
           hold->collider->body.hold_play > 0;
}

float play_metres(const piece_hold *hold)
{
    return play_is_in_carrying(hold) ? hold->play_share * (float)hold->collider->body.hold_play : 0;
}

static vec3 point_in_piece(const piece_hold *hold)
{
    return pose_unapply(hold->carrying.actor->piece->pose,
                        pose_apply(hold->collider->pose, hold->collider->body.hold_point));
}

// Bonds follow velocities, which would take them wide of a holder that goes round a curve. So the
// play that is taken up is measured afresh, to a point that flows with the clay.
void play_measure(piece_hold *hold)
{
    float most = most_strayed_plays * (float)hold->collider->body.hold_play;
    vec3 strayed = hold->has_tracer ? vec3_sub(hold->tracer, point_in_piece(hold)) : vec3_zero;
    hold->taken_shift = vec3_limit(strayed, most);
    hold->tracer = vec3_add(point_in_piece(hold), hold->taken_shift);
}

// Takes up a motion until the play is used up, and gives the rest.
static vec3 take_up(vec3 *taken, vec3 velocity, float play, float seconds)
{
    vec3 wanted = vec3_add_scaled(*taken, velocity, seconds);
    float most = float_max(play, vec3_length(*taken) * (1 - returning_a_second * seconds));
    *taken = vec3_limit(wanted, most);
    return vec3_scale(vec3_sub(wanted, *taken), 1 / seconds);
}

void play_loosen_bonds(holds *holds, const pairs *pairs, float seconds)
{
    for (piece_hold *hold = holds->items; hold < holds->items + holds->count; hold++) {
        const palpa_material_body *body = &hold->collider->body;
        const piece *piece = hold->carrying.actor->piece;
        if (hold->is_carrying || body->hold_play == 0 || !piece_is_soft(piece))
            continue;
        pair *bonds = &pairs->items[hold->bonds - 1];
        vec3 point = point_in_piece(hold);
        vec3 velocity = take_up(&hold->taken_shift, pair_velocity_at(bonds, point),
                                (float)body->hold_play, seconds);
        bonds->law.angular_velocity =
            take_up(&hold->taken_turn, bonds->law.angular_velocity,
                    play_radians_a_metre * (float)body->hold_play, seconds);
        bonds->law.velocity = vec3_sub(
            velocity, vec3_cross(bonds->law.angular_velocity, vec3_sub(point, piece->centre)));
    }
}

// In the world, from all but the holder.
static vec3 force_on_piece(const piece_hold *hold, const pairs *pairs, float seconds)
{
    const actor *actor = hold->carrying.actor;
    vec3 impulse = vec3_zero;
    for (const pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        vec3 own = matrix_apply(pair->actor->rotation, pair->impulse);
        if (pair->other_actor == actor)
            impulse = vec3_sub(impulse, own);
        else if (pair->actor == actor && !pair_is_bond(pair) && pair->other != hold->carrying.other)
            impulse = vec3_add(impulse, own);
    }
    return vec3_scale(impulse, 1 / seconds);
}

static void note_resting(piece_hold *hold, vec3 force, vec3 gravity, float seconds)
{
    float weight = hold->carrying.actor->piece->mass * vec3_length(gravity);
    bool rests =
        -vec3_dot(force, vec3_direction(gravity, vec3_zero)) > resting_weight_share * weight;
    hold->play_share = rests ? 1 : float_max(hold->play_share - seconds / tightening_seconds, 0);
    float least = hold->is_pressing ? parted_weight_share * weight
                                    : least_pressing_newtons + pressing_weights * weight;
    hold->pressed_seconds =
        float_clamp(hold->pressed_seconds + (vec3_length(force) > least ? seconds : -seconds), 0,
                    pressing_seconds);
    hold->is_pressing = hold->pressed_seconds == pressing_seconds ||
                        (hold->is_pressing && hold->pressed_seconds > 0);
}

void play_end_stride(piece_hold *hold, const pairs *pairs, vec3 gravity, float seconds)
{
    if (hold->has_tracer)
        hold->tracer = advect_point(&hold->carrying.actor->zone, hold->tracer);
    if (play_is_in_carrying(hold))
        note_resting(hold, force_on_piece(hold, pairs, seconds), gravity, seconds);
}
