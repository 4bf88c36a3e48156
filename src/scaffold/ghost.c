#include "scaffold/ghost.h"

#include "body/piece_body.h"
#include "scaffold/scaffold.h"
#include "scaffold/socket.h"

// A cell is blocked by a body that comes this near to its centre. Less would let blocks of two
// grids share much of a cell; more would refuse the ground row on a rough floor.
static const float blocked_within_cells = 0.35F;
// The present ghost counts as this much nearer than it is.
static const float present_ghost_ratio = 0.7F;

typedef struct choice {
    palpa_block_status status;
    berth berth;
    float rank; // the lowest wins
} choice;

// Blocks of this grid are known by their cells. A block that the application snaps is not refused
// for loose ones, which it may be about to snap too.
static bool may_block(const site *site, const block *own, const berth *berth, const body *other)
{
    const block *block = block_of(site, other);
    if (block && block->status == PALPA_BLOCK_SNAPPED)
        return block->berth.scaffold.value != berth->scaffold.value;
    const piece_body *piece = piece_body_of(site->bodies, other);
    if (piece)
        return !piece->is_carried;
    return other->owner.kind != body_of_scaffold && other->id.value != own->body.value &&
           !site_is_held(site, other->id) && (own->is_held || !body_is_loose(other));
}

static palpa_result check_for_bodies(site *site, const block *block, const berth *berth,
                                     bool *is_clear)
{
    const grid *grid = &scaffold_find(site, berth->scaffold)->grid;
    float radius = blocked_within_cells * grid->unit;
    for (uint32_t i = 0; *is_clear && i < block->footprint.count; i++) {
        vec3 centre =
            grid_cell_centre(grid, placement_cell(berth->placement, block->footprint.cells[i]));
        TRY(piece_bodies_gather_all(
            site->bodies, bounds_grow(bounds_around(centre, vec3_zero), radius), &site->scratch));
        for (uint32_t j = 0; j < site->scratch.count; j++)
            if (may_block(site, block, berth, site->scratch.items[j]) &&
                body_nearest(site->scratch.items[j], centre).distance < radius)
                *is_clear = false;
    }
    return PALPA_OK;
}

// A berth that fits beats one that does not, and a socket beats a grid.
static palpa_result consider(site *site, const block *block, const berth *berth, float rank,
                             choice *best)
{
    bool fits = block_has_room(site, block, berth);
    if (fits && berth->scaffold.value)
        TRY(check_for_bodies(site, block, berth, &fits));
    bool best_fits = best->status == PALPA_BLOCK_FITS;
    if (fits == best_fits ? rank < best->rank : fits)
        *best = (choice){fits ? PALPA_BLOCK_FITS : PALPA_BLOCK_REFUSED, *berth, rank};
    return PALPA_OK;
}

static palpa_result consider_sockets(site *site, const block *block, const body *own, choice *best)
{
    for (uint32_t slot = 0; slot < site->sockets.slot_count; slot++) {
        const block_socket *socket = pool_at(&site->sockets, slot);
        if (!socket)
            continue;
        berth berth = {.socket = socket->id};
        bool is_present =
            block->status != PALPA_BLOCK_LOOSE && block->berth.socket.value == socket->id.value;
        if (!socket_place(site, socket, own, is_present ? &block->berth.placement : NULL,
                          &berth.placement))
            continue;
        float distance = vec3_distance(berth_pose(site, &berth).position, body_pose(own).position);
        TRY(consider(site, block, &berth, distance * (is_present ? present_ghost_ratio : 1), best));
    }
    return PALPA_OK;
}

// People hold a block a little above what they are stacking it on, so a ghost drops onto a support
// as soon as that cell is the nearest, with no margin. One that has just risen from there keeps
// the margin, or it would flicker.
static void settle(site *site, const block *block, const body *own, berth *berth)
{
    const grid *grid = &scaffold_find(site, berth->scaffold)->grid;
    placement nearest;
    if (block->ghost_has_risen ||
        !grid_place(grid, &block->footprint, body_pose(own), NULL, &nearest) ||
        nearest.cell.y >= berth->placement.cell.y)
        return;
    struct berth lower = *berth;
    lower.placement.cell.y = nearest.cell.y;
    struct berth beneath = lower;
    beneath.placement.cell.y--;
    if (block_has_room(site, block, &lower) && !block_has_room(site, block, &beneath))
        *berth = lower;
}

// The nearest cell of two grids changes with every twitch, so the present grid stays while it can.
static palpa_result consider_grids(site *site, const block *block, const body *own, choice *best)
{
    for (uint32_t slot = 0; slot < site->scaffolds.slot_count; slot++) {
        const scaffold *scaffold = pool_at(&site->scaffolds, slot);
        if (!scaffold || !scaffold->is_active)
            continue;
        berth berth = {.scaffold = scaffold->id};
        bool is_present =
            block->status != PALPA_BLOCK_LOOSE && block->berth.scaffold.value == scaffold->id.value;
        if (!grid_place(&scaffold->grid, &block->footprint, body_pose(own),
                        is_present ? &block->berth.placement : NULL, &berth.placement))
            continue;
        if (is_present)
            settle(site, block, own, &berth);
        const float after_sockets = 10;
        float distance = vec3_distance(berth_pose(site, &berth).position, body_pose(own).position);
        TRY(consider(site, block, &berth, after_sockets + (is_present ? 0 : 1 + distance), best));
    }
    return PALPA_OK;
}

palpa_result ghost_update(site *site, block *block, const body *own)
{
    choice best = {.status = PALPA_BLOCK_LOOSE, .rank = INFINITY};
    TRY(consider_sockets(site, block, own, &best));
    TRY(consider_grids(site, block, own, &best));
    palpa_cell was = block->berth.placement.cell;
    palpa_cell now = best.berth.placement.cell;
    if (block->status == PALPA_BLOCK_LOOSE || now.x != was.x || now.y != was.y || now.z != was.z)
        block->ghost_has_risen = block->status != PALPA_BLOCK_LOOSE && now.y > was.y;
    block->status = best.status;
    block->berth = best.berth;
    return PALPA_OK;
}
