#include "scaffold/scaffold.h"

#include "scaffold/accidents.h"
#include "scaffold/block.h"
#include "scaffold/spring.h"

static const float opening_seconds = 0.2F;
static const float extending_seconds = 0.35F;
// The white handle has arrived when it is this near.
static const float arrival_metres = 0.004F;
static const float arrival_radians = 0.1F;
// An anchor that moves further in a step has jumped, as with a teleport.
static const float anchor_jump_metres = 0.1F;

static void announce(site *site, const scaffold *scaffold)
{
    palpa_event *event = event_queue_push(site->events, PALPA_EVENT_SCAFFOLD);
    event->scaffold = scaffold->id;
    event->point = scaffold->grid.pose.position;
}

// Hands can touch only what is at rest where they expect it.
static void set_touchable(site *site, scaffold *scaffold)
{
    bool is_deployed = scaffold->mode == PALPA_SCAFFOLD_DEPLOYED;
    bool has_handles = scaffold->is_active && scaffold->extension == 1;
    bool is_away = scaffold->mode == PALPA_SCAFFOLD_LANDING ||
                   (scaffold->mode == PALPA_SCAFFOLD_ANCHORED &&
                    (scaffold->is_hidden || scaffold->is_returning));
    const bool touchable[PALPA_SCAFFOLD_PART_COUNT] = {has_handles, has_handles, has_handles,
                                                       !is_away, is_deployed};
    fittings_set_touchable(&scaffold->fittings, site, touchable);
}

palpa_result scaffold_add(site *site, const palpa_scaffold_desc *desc, scaffold **added)
{
    uint64_t id;
    scaffold *made = *added = pool_add(&site->scaffolds, &id, site->bodies->error);
    if (!made)
        return PALPA_ERROR_MEMORY;
    bool is_deployed = desc->mode == PALPA_SCAFFOLD_DEPLOYED;
    palpa_pose anchor = is_deployed ? fittings_white_home(desc->pose) : desc->pose;
    *made =
        (scaffold){.id = {id},
                   .desc = *desc,
                   .mode = desc->mode,
                   .is_active = is_deployed,
                   .grid = {desc->pose, desc->unit, desc->cells, {.hooks = site->bodies->hooks}},
                   .anchor_before = anchor,
                   .anchor = anchor,
                   .opening = is_deployed,
                   .extension = is_deployed};
    palpa_result result = fittings_build(&made->fittings, site, &made->grid, anchor);
    if (result == PALPA_OK)
        set_touchable(site, made);
    else
        scaffold_remove(site, made);
    return result;
}

static block *block_at(const site *site, const scaffold *scaffold, uint32_t slot)
{
    block *block = pool_at(&site->blocks, slot);
    return block && block->berth.scaffold.value == scaffold->id.value ? block : NULL;
}

static void set_active(site *site, scaffold *scaffold, bool is_active)
{
    scaffold->is_active = is_active;
    for (uint32_t slot = 0; !is_active && slot < site->blocks.slot_count; slot++)
        if (block_at(site, scaffold, slot))
            block_free(site, block_at(site, scaffold, slot));
}

void scaffold_remove(site *site, scaffold *scaffold)
{
    set_active(site, scaffold, false);
    drive_remove(&scaffold->spring, site->bodies);
    fittings_remove(&scaffold->fittings, site);
    pool_remove(&site->scaffolds, scaffold->id.value);
}

static void drop_blocks_outside(site *site, const scaffold *scaffold)
{
    for (uint32_t slot = 0; slot < site->blocks.slot_count; slot++) {
        block *block = block_at(site, scaffold, slot);
        if (block && block->status == PALPA_BLOCK_SNAPPED &&
            !grid_contains(&scaffold->grid, &block->footprint, block->berth.placement)) {
            block_free(site, block);
            block->is_dropped = true;
        }
    }
}

static palpa_result take_back_blocks(site *site, scaffold *scaffold)
{
    for (uint32_t slot = 0; slot < site->blocks.slot_count; slot++) {
        block *block = block_at(site, scaffold, slot);
        if (!block || !block->is_dropped ||
            !grid_contains(&scaffold->grid, &block->footprint, block->berth.placement))
            continue;
        if (block_has_room(site, block, &block->berth))
            TRY(block_snap(site, block, block->berth));
        block->is_dropped = false;
    }
    scaffold->owes_blocks = false;
    return PALPA_OK;
}

static palpa_result take_size(site *site, scaffold *scaffold, palpa_cell cells)
{
    grid *grid = &scaffold->grid;
    if (cells.x != grid->size.x || cells.y != grid->size.y || cells.z != grid->size.z) {
        grid->size = cells;
        announce(site, scaffold);
        drop_blocks_outside(site, scaffold);
        scaffold->owes_blocks = true;
    }
    return scaffold->owes_blocks ? take_back_blocks(site, scaffold) : PALPA_OK;
}

palpa_result scaffold_resize(site *site, scaffold *scaffold, palpa_cell cells)
{
    fittings_set_size(&scaffold->fittings, site, cells);
    return take_size(site, scaffold, cells);
}

static void take_switch(site *site, scaffold *scaffold, bool on)
{
    if (on == scaffold->is_active)
        return;
    set_active(site, scaffold, on);
    announce(site, scaffold);
}

void scaffold_switch(site *site, scaffold *scaffold, bool on)
{
    fittings_set_switch(&scaffold->fittings, site, on);
    take_switch(site, scaffold, on);
    set_touchable(site, scaffold);
}

static void enter(site *site, scaffold *scaffold, palpa_scaffold_mode mode)
{
    scaffold->mode = mode;
    scaffold->is_returning = mode == PALPA_SCAFFOLD_ANCHORED;
    set_active(site, scaffold, mode == PALPA_SCAFFOLD_DEPLOYED);
    if (mode == PALPA_SCAFFOLD_HELD) {
        drive_remove(&scaffold->spring, site->bodies);
        scaffold->landing = (landing){0};
    }
    if (mode == PALPA_SCAFFOLD_DEPLOYED)
        fittings_deploy(&scaffold->fittings, site, &scaffold->grid);
    announce(site, scaffold);
}

static bool has_arrived(const body *white, palpa_pose home)
{
    return vec3_distance(body_pose(white).position, home.position) < arrival_metres &&
           quat_angle_between(body_pose(white).rotation, home.rotation) < arrival_radians;
}

static palpa_result wait_at_anchor(site *site, scaffold *scaffold, body *white)
{
    bool has_jumped = vec3_distance(scaffold->anchor_before.position, scaffold->anchor.position) >
                      anchor_jump_metres * hand_player_scale(site->interaction->hands[0]);
    if (has_jumped) {
        scaffold->anchor_before = scaffold->anchor;
        bodies_set_pose(site->bodies, white, scaffold->anchor);
    }
    scaffold->is_returning &= !has_arrived(white, scaffold->anchor_before);
    return spring_pull(&scaffold->spring, site->bodies, white, scaffold->anchor_before,
                       scaffold->anchor, false, site->interaction->context.seconds);
}

static palpa_result move_white_handle(site *site, scaffold *scaffold, body *white)
{
    bool is_held = site_is_held(site, white->id);
    if (is_held && scaffold->mode != PALPA_SCAFFOLD_HELD)
        enter(site, scaffold, PALPA_SCAFFOLD_HELD);
    if (is_held)
        return PALPA_OK;
    if (scaffold->mode == PALPA_SCAFFOLD_HELD)
        enter(site, scaffold,
              scaffold->landing.has_surface ? PALPA_SCAFFOLD_LANDING : PALPA_SCAFFOLD_ANCHORED);
    if (scaffold->mode == PALPA_SCAFFOLD_ANCHORED)
        return wait_at_anchor(site, scaffold, white);
    palpa_pose home = fittings_white_home(scaffold->grid.pose);
    if (scaffold->mode == PALPA_SCAFFOLD_LANDING && has_arrived(white, home))
        enter(site, scaffold, PALPA_SCAFFOLD_DEPLOYED);
    return spring_pull(&scaffold->spring, site->bodies, white, home, home, false,
                       site->interaction->context.seconds);
}

static float approach(float share, bool rising, float change)
{
    return float_clamp(share + (rising ? change : -change), 0, 1);
}

palpa_result scaffold_begin_step(site *site, scaffold *scaffold)
{
    body *white = fittings_white(&scaffold->fittings, site);
    if (!white) {
        scaffold_remove(site, scaffold);
        return PALPA_OK;
    }
    TRY(move_white_handle(site, scaffold, white));
    scaffold->anchor_before = scaffold->anchor;
    float seconds = site->interaction->context.seconds;
    scaffold->opening = approach(scaffold->opening, scaffold->mode != PALPA_SCAFFOLD_ANCHORED,
                                 seconds / opening_seconds);
    scaffold->extension =
        approach(scaffold->extension, scaffold->is_active, seconds / extending_seconds);
    // A grid that is picked up must not be seen to slide about with its ghost.
    if (scaffold->mode != PALPA_SCAFFOLD_DEPLOYED)
        scaffold->extension = 0;
    set_touchable(site, scaffold);
    accidents_prevent(site, &scaffold->fittings);
    return PALPA_OK;
}

palpa_result scaffold_end_step(site *site, scaffold *scaffold)
{
    const body *white = fittings_white(&scaffold->fittings, site);
    if (!white)
        return PALPA_OK;
    if (scaffold->mode == PALPA_SCAFFOLD_HELD)
        return landing_aim(&scaffold->landing, site, &scaffold->desc, white, &scaffold->grid);
    if (scaffold->mode != PALPA_SCAFFOLD_DEPLOYED)
        return PALPA_OK;
    take_switch(site, scaffold, fittings_switch_is_on(&scaffold->fittings, site));
    return take_size(site, scaffold, fittings_size(&scaffold->fittings, site));
}
