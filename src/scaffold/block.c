#include "scaffold/block.h"

#include "scaffold/scaffold.h"
#include "scaffold/socket.h"
#include "scaffold/spring.h"

static const float notch_seconds = 0.2F;

block *block_of(const site *site, const body *body)
{
    return body ? pool_find(&site->blocks, map_get(&site->block_by_body, body->id.value)) : NULL;
}

palpa_result block_enrol(site *site, body *body, block **enrolled)
{
    if (!body_is_dynamic(body) || body->jointing.is_jointed ||
        body->owner.kind == body_of_scaffold || body_is_proxy(body))
        return FAIL(site->bodies->error, PALPA_ERROR_ARGUMENT,
                    "a block or a socket's part must be a dynamic body of the application's");
    if ((*enrolled = block_of(site, body)))
        return PALPA_OK;
    uint64_t id = 0;
    *enrolled = pool_add(&site->blocks, &id, site->bodies->error);
    if (!*enrolled ||
        map_put(&site->block_by_body, body->id.value, id, site->bodies->error) != PALPA_OK) {
        pool_remove(&site->blocks, id);
        return PALPA_ERROR_MEMORY;
    }
    **enrolled = (block){.id = id, .body = body->id, .loaded_in_step = UINT64_MAX};
    return PALPA_OK;
}

void block_remove(site *site, block *block)
{
    block_free(site, block);
    memory_free(site->bodies->hooks, block->footprint.cells);
    map_remove(&site->block_by_body, block->body.value);
    pool_remove(&site->blocks, block->id);
}

// An occupant whose body has gone is turned out on the spot.
static bool is_taken(site *site, uint64_t occupant)
{
    block *block = pool_find(&site->blocks, occupant);
    if (!block || bodies_find(site->bodies, block->body))
        return block != NULL;
    block_free(site, block);
    return false;
}

bool block_has_room(site *site, const block *block, const berth *berth)
{
    const body *own = bodies_find(site->bodies, block->body);
    if (!own || !body_is_dynamic(own) || own->jointing.is_jointed)
        return false;
    const block_socket *socket = socket_find(site, berth->socket);
    if (socket)
        return !is_taken(site, socket->occupant);
    const scaffold *scaffold = scaffold_find(site, berth->scaffold);
    const footprint *footprint = &block->footprint;
    if (!scaffold || !scaffold->is_active ||
        !grid_contains(&scaffold->grid, footprint, berth->placement))
        return false;
    for (uint32_t i = 0; i < footprint->count; i++)
        if (is_taken(site, grid_occupant(&scaffold->grid,
                                         placement_cell(berth->placement, footprint->cells[i]))))
            return false;
    return true;
}

float block_notches(const block *block, double time)
{
    float change = (float)fmax(time - block->changed_at, 0) / notch_seconds;
    return float_clamp(
        block->notches_then + (block->status == PALPA_BLOCK_SNAPPED ? change : -change), 0, 1);
}

static void announce(site *site, block *block, palpa_block_status status)
{
    block->notches_then = block_notches(block, site->events->time);
    block->changed_at = site->events->time;
    block->changed_in_step = site->bodies->step;
    block->status = status;
    palpa_event *event = event_queue_push(
        site->events, status == PALPA_BLOCK_SNAPPED ? PALPA_EVENT_SNAP : PALPA_EVENT_UNSNAP);
    event->body = block->body;
    event->scaffold = block->berth.scaffold;
    event->socket = block->berth.socket;
    event->point = berth_pose(site, &block->berth).position;
}

palpa_result block_snap(site *site, block *block, berth berth)
{
    scaffold *scaffold = scaffold_find(site, berth.scaffold);
    block_socket *socket = socket_find(site, berth.socket);
    if (scaffold) {
        TRY(grid_occupy(&scaffold->grid, &block->footprint, berth.placement, block->id,
                        site->bodies->error));
        scaffold->block_count++;
    } else {
        socket->occupant = block->id;
    }
    block->berth = berth;
    block->is_dropped = false;
    body *own = bodies_find(site->bodies, block->body);
    bool meets_all = scaffold ? scaffold->desc.meets_loose_bodies : socket->desc.meets_loose_bodies;
    spring_suspend(site->bodies, own, meets_all ? meets_loose_bodies : meets_material);
    bodies_set_velocity(site->bodies, own, vec3_zero, vec3_zero);
    announce(site, block, PALPA_BLOCK_SNAPPED);
    return PALPA_OK;
}

void block_free(site *site, block *block)
{
    if (block->status == PALPA_BLOCK_SNAPPED) {
        scaffold *scaffold = scaffold_find(site, block->berth.scaffold);
        if (scaffold) {
            grid_vacate(&scaffold->grid, &block->footprint, block->berth.placement);
            scaffold->block_count--;
        } else {
            socket_find(site, block->berth.socket)->occupant = 0;
        }
        spring_let_fall(&block->spring, site->bodies, bodies_find(site->bodies, block->body));
        announce(site, block, PALPA_BLOCK_LOOSE);
    }
    block->status = PALPA_BLOCK_LOOSE;
    block->is_dropped = false;
}

palpa_pose berth_pose(const site *site, const berth *berth)
{
    const scaffold *scaffold = scaffold_find(site, berth->scaffold);
    if (scaffold)
        return grid_pose_of(&scaffold->grid, berth->placement);
    return pose_mul(socket_pose(site, socket_find(site, berth->socket), 0),
                    pose_make(vec3_zero, berth->placement.rotation));
}

palpa_result block_pull(site *site, block *block)
{
    body *own = bodies_find(site->bodies, block->body);
    if (!own || !body_is_dynamic(own) || own->jointing.is_jointed) {
        block_free(site, block);
        return PALPA_OK;
    }
    float seconds = site->interaction->context.seconds;
    palpa_pose before = berth_pose(site, &block->berth);
    palpa_pose after = before;
    const block_socket *socket = socket_find(site, block->berth.socket);
    if (socket)
        after = pose_mul(socket_pose(site, socket, seconds),
                         pose_make(vec3_zero, block->berth.placement.rotation));
    return spring_pull(&block->spring, site->bodies, own, before, after,
                       block->loaded_in_step == site->bodies->step, seconds);
}
