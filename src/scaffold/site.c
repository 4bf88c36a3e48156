#include "scaffold/site.h"

#include "scaffold/ghost.h"
#include "scaffold/scaffold.h"
#include "scaffold/socket.h"

void site_init(site *site, mechanisms *mechanisms)
{
    const palpa_hooks *hooks = mechanisms->bodies->hooks;
    *site = (struct site){.mechanisms = mechanisms,
                          .interaction = mechanisms->interaction,
                          .bodies = mechanisms->bodies,
                          .events = mechanisms->events,
                          .scaffolds = {.hooks = hooks, .item_bytes = sizeof(scaffold)},
                          .sockets = {.hooks = hooks, .item_bytes = sizeof(block_socket)},
                          .blocks = {.hooks = hooks, .item_bytes = sizeof(block)},
                          .block_by_body = {.hooks = hooks}};
}

void site_free(site *site)
{
    if (!site->bodies)
        return;
    for (uint32_t slot = 0; slot < site->blocks.slot_count; slot++)
        if (pool_at(&site->blocks, slot))
            block_remove(site, pool_at(&site->blocks, slot));
    for (uint32_t slot = 0; slot < site->sockets.slot_count; slot++)
        if (pool_at(&site->sockets, slot))
            socket_remove(site, pool_at(&site->sockets, slot));
    for (uint32_t slot = 0; slot < site->scaffolds.slot_count; slot++)
        if (pool_at(&site->scaffolds, slot))
            scaffold_remove(site, pool_at(&site->scaffolds, slot));
    pool_free(&site->blocks);
    map_free(&site->block_by_body);
    pool_free(&site->sockets);
    pool_free(&site->scaffolds);
    memory_free(site->bodies->hooks, site->scratch.items);
}

static body *known_body(const site *site, palpa_handle handle)
{
    return pool_find(&site->bodies->records, map_get(&site->bodies->id_by_handle, handle));
}

// A spring that let go under a load would drop it and catch it, over and over.
static void note_loads(site *site, const contact_list *contacts)
{
    for (uint32_t i = 0; site->blocks.slot_count && i < contacts->count; i++) {
        const body *pair[] = {known_body(site, contacts->items[i].first),
                              known_body(site, contacts->items[i].second)};
        for (int own = 0; own < 2; own++) {
            block *block = block_of(site, pair[own]);
            if (block && (!pair[!own] || pair[!own]->state.type != PALPA_STATIC))
                block->loaded_in_step = site->bodies->step;
        }
    }
}

static const body *held_by(const site *site, uint32_t hand)
{
    return bodies_find(site->bodies, hand_get_grip(site->interaction->hands[hand]).body);
}

// There are far fewer hands than blocks.
static void note_holds(site *site)
{
    for (uint32_t i = 0; site->blocks.slot_count && i < site->interaction->hand_count; i++) {
        block *block = block_of(site, held_by(site, i));
        if (block)
            block->is_in_hand = true;
    }
}

// A block that has just been taken leaves its cells, and one just let go takes its ghost's.
static palpa_result follow_hands(site *site, block *block)
{
    bool is_held = block->is_in_hand;
    block->is_in_hand = false;
    if (is_held == block->is_held)
        return PALPA_OK;
    if (is_held)
        block_free(site, block);
    else if (block->status == PALPA_BLOCK_FITS && block_has_room(site, block, &block->berth))
        TRY(block_snap(site, block, block->berth)); // the next step tries again
    else
        block->status = PALPA_BLOCK_LOOSE;
    block->is_held = is_held;
    return PALPA_OK;
}

static palpa_result begin_block(site *site, block *block)
{
    const body *known = pool_find(&site->bodies->records, block->body.value);
    if (!known) {
        block_remove(site, block);
        return PALPA_OK;
    }
    TRY(follow_hands(site, block));
    // Most blocks are asleep in a grid, and cost no more than these tests.
    bool may_move = block->spring.exists || block->berth.socket.value ||
                    known->moved_in_step == site->bodies->step ||
                    block->changed_in_step == site->bodies->step;
    return block->status == PALPA_BLOCK_SNAPPED && may_move ? block_pull(site, block) : PALPA_OK;
}

palpa_result site_begin_step(site *site, const contact_list *contacts)
{
    for (uint32_t slot = 0; slot < site->scaffolds.slot_count; slot++)
        if (pool_at(&site->scaffolds, slot))
            TRY(scaffold_begin_step(site, pool_at(&site->scaffolds, slot)));
    for (uint32_t slot = 0; slot < site->sockets.slot_count; slot++)
        if (pool_at(&site->sockets, slot))
            socket_follow_base(site, pool_at(&site->sockets, slot));
    note_loads(site, contacts);
    note_holds(site);
    for (uint32_t slot = 0; slot < site->blocks.slot_count; slot++)
        if (pool_at(&site->blocks, slot))
            TRY(begin_block(site, pool_at(&site->blocks, slot)));
    return PALPA_OK;
}

palpa_result site_end_step(site *site)
{
    for (uint32_t slot = 0; slot < site->scaffolds.slot_count; slot++)
        if (pool_at(&site->scaffolds, slot))
            TRY(scaffold_end_step(site, pool_at(&site->scaffolds, slot)));
    for (uint32_t i = 0; site->blocks.slot_count && i < site->interaction->hand_count; i++) {
        const body *held = held_by(site, i);
        block *block = block_of(site, held);
        if (block && block->is_held)
            TRY(ghost_update(site, block, held));
    }
    return PALPA_OK;
}
