#include "material/contact/gripping.h"

#include "material/contact/bonds.h"
#include "material/contact/play.h"

// Bonds grip only this much harder than their load needs, so the clay among them can still be
// worked.
static const float least_carrying_newtons = 20;
static const float least_pulling_newtons = 6;
static const float grip_margin = 4;
static const float easing_seconds = 0.5F;
// A hand bears up as much of a piece as would otherwise stress the grip past this share of yield.
static const float hanging_yields = 0.3F;
// Cells overstate a thin slab's strength in bending by about this much.
static const float hanging_gain = 1.5F;
// A table must stop the cells of a piece that droops faster than this, and not only its frame.
static const float drooping_metres_a_second = 0.03F;
// One that has drooped this far is limp, and is laid down and not stood up.
static const float limp_metres = 0.015F;
static const float waking_gravity_share = 0.15F;

static void hang(piece_hold *hold, actor *actor, uint32_t bond_count, vec3 gravity)
{
    piece *piece = actor->piece;
    float cell = piece_cell_metres(piece);
    float section = (float)bond_count * cell * cell * cell / hold->collider->body.hold_radius;
    float borne = hanging_yields * piece_yield(piece) * section;
    actor->is_anchored = true;
    if (actor->holder_count > 1)
        actor->sag = 0;
    else if (!hold->is_stand)
        actor->sag = float_min(hanging_gain * actor->sag,
                               borne / (piece->mass * vec3_length(gravity) + 1e-12F));
    if (play_is_in_carrying(hold) && !hold->is_pressing && hold->drooped_metres < limp_metres) {
        actor->sag *= 1 - hold->play_share;
        actor->is_cradled = piece->flow_speed < drooping_metres_a_second;
    }
    vec3 felt = vec3_scale(matrix_unapply(actor->rotation, gravity), actor->sag);
    if (vec3_distance(felt, hold->felt_gravity) <= waking_gravity_share * vec3_length(felt))
        return;
    hold->felt_gravity = felt;
    for (uint32_t i = 0; i < piece->bricks.count && actor->sag > 0; i++)
        brick_wake(piece->bricks.items[i]);
}

palpa_result gripping_add_bonds(piece_hold *hold, pairs *pairs, actor *actor, const tools *tools,
                                vec3 gravity, palpa_error *error)
{
    bool is_soft = piece_is_soft(actor->piece);
    if (hold->is_carrying && (!is_soft || actor->piece->is_dormant))
        return PALPA_OK;
    float least = hold->is_carrying ? least_carrying_newtons : least_pulling_newtons;
    uint32_t index;
    TRY(bonds_add(pairs, actor, tools, hold->collider,
                  hold->is_carrying ? pair_with_frame : pair_with_holder,
                  is_soft ? least + grip_margin * hold->load_newtons : INFINITY, &index, error));
    hold->bonds = 1 + index;
    if (hold->is_carrying && pairs->items[index].touch_count)
        hang(hold, actor, pairs->items[index].touch_count, gravity);
    return PALPA_OK;
}

static void note_load(piece_hold *hold, const pair *bonds, float seconds)
{
    vec3 middle = vec3_scale(bonds->touching_arm, 1 / float_max(bonds->touching_impulse, 1e-12F));
    vec3 twist = vec3_sub(bonds->angular_impulse, vec3_cross(middle, bonds->impulse));
    float cell = piece_cell_metres(bonds->actor->piece);
    float lever = cell * cbrtf(float_max((float)bonds->touch_count, 1)) / 2;
    hold->load_newtons = float_max(
        hold->load_newtons, (vec3_length(bonds->impulse) + vec3_length(twist) / lever) / seconds);
}

void gripping_end_stride(piece_hold *hold, const pairs *pairs, float seconds)
{
    hold->load_newtons *= float_max(1 - seconds / easing_seconds, 0);
    const actor *actor = hold->carrying.actor;
    if (actor->sag > 0 && actor->piece->flow_speed > drooping_metres_a_second)
        hold->drooped_metres += actor->piece->flow_speed * seconds;
    if (hold->bonds)
        note_load(hold, &pairs->items[hold->bonds - 1], seconds);
}
