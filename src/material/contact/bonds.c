#include "material/contact/bonds.h"

static const float bonded_fill = 0.3F;
// A cell lies on a stand if its centre is this near.
static const float lying_cells = 0.9F;

// Whether any of the holder's shape, or else its hold point, is within `margin` of gripping there.
static bool grips(const tools *tools, const collider *holder, vec3 point, float cell, float margin)
{
    if (!holder->body.is_stand || !holder->body.shape)
        return vec3_distance(point, pose_apply(holder->pose, holder->body.hold_point)) <=
               holder->body.hold_radius + margin;
    float range = lying_cells * cell + margin;
    vec3 normal;
    for (const tool *tool = tools->items; tool < tools->items + tools->count; tool++)
        if (tool->collider == holder &&
            tool_distance(tool, pose_unapply(tool_pose(tool), point), range, &normal) <= range)
            return true;
    return false;
}

static vec3 centre_of_cell(const piece *piece, const brick *brick, unsigned index)
{
    vec3 cells = vec3_make((float)(index & 3), (float)(index >> 2 & 3), (float)(index >> 4));
    vec3 first = vec3_add(brick_corner(brick), vec3_make(0.5F, 0.5F, 0.5F));
    return vec3_add_scaled(vec3_scale(first, piece->spacing), cells, piece_cell_metres(piece));
}

// A bit for each cell of the brick that the holder grips.
static uint64_t find_gripped(const tools *tools, const collider *holder, const piece *piece,
                             const brick *brick)
{
    float cell = piece_cell_metres(piece);
    vec3 to_middle = vec3_scale(vec3_make(1.5F, 1.5F, 1.5F), cell);
    if (brick->moments.fill == 0 ||
        !grips(tools, holder,
               pose_apply(piece->pose, vec3_add(centre_of_cell(piece, brick, 0), to_middle)), cell,
               vec3_length(to_middle)))
        return 0;
    uint64_t gripped = 0;
    for (unsigned index = 0; index < brick_cells; index++)
        if (brick->fill[index] >= bonded_fill &&
            grips(tools, holder, pose_apply(piece->pose, centre_of_cell(piece, brick, index)), cell,
                  0))
            gripped |= (uint64_t)1 << index;
    return gripped;
}

bool bonds_would_grip(const tools *tools, const collider *holder, const piece *piece)
{
    for (uint32_t i = 0; i < piece->bricks.count; i++)
        if (find_gripped(tools, holder, piece, piece->bricks.items[i]))
            return true;
    return false;
}

static void bond_brick(pairs *pairs, pair *pair, const tools *tools, const collider *holder,
                       brick *brick)
{
    const piece *piece = pair->actor->piece;
    for (uint64_t left = find_gripped(tools, holder, piece, brick); left; left &= left - 1) {
        unsigned index = (unsigned)lowest_bit(left);
        vec3 point = centre_of_cell(piece, brick, index);
        pairs->touches[pairs->touch_count++] =
            (touch){.key = pair_key_of_place(pair, brick, index),
                    .brick = brick,
                    .point = point,
                    .area = 1,
                    .speed = vec3_length(pair_velocity_at(pair, point))};
        pair->touch_count++;
    }
}

palpa_result bonds_add(pairs *pairs, actor *actor, const tools *tools, collider *holder,
                       pair_kind kind, float newtons, uint32_t *index, palpa_error *error)
{
    const pair made = {.kind = kind,
                       .key = ~holder->body.key,
                       .actor = actor,
                       .collider = kind == pair_with_holder ? holder : NULL,
                       .other = kind == pair_with_holder ? &holder->whole->mover : &actor->mover,
                       .blade_axis = -1};
    *index = pairs->count;
    pair *added;
    TRY(pairs_add(pairs, made, tools, &added, error));
    const brick_list *bricks = &actor->piece->bricks;
    for (uint32_t i = 0; i < bricks->count; i++) {
        TRY(pairs_reserve_touches(pairs, brick_cells, error));
        bond_brick(pairs, added, tools, holder, bricks->items[i]);
    }
    added->bond_newtons = newtons / float_max((float)added->touch_count, 1);
    return PALPA_OK;
}

void bonds_drop_sleeping(pairs *pairs)
{
    for (pair *pair = pairs->items; pair < pairs->items + pairs->count; pair++) {
        if (pair->kind != pair_with_frame)
            continue;
        touch *touches = &pairs->touches[pair->first_touch];
        uint32_t kept = 0;
        for (uint32_t i = 0; i < pair->touch_count; i++)
            if (touches[i].brick->deforms)
                touches[kept++] = touches[i];
        pair->touch_count = kept;
    }
}
