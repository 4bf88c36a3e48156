// The world's calls on blocks and sockets.
#include "base/sized.h"
#include "scaffold/ghost.h"
#include "scaffold/socket.h"
#include "world/world.h"

static const float most_footprint_cells = 65536;
static const float highest_symmetry = 360;
static const float longest_reach_metres = 5;

void palpa_socket_desc_init(palpa_socket_desc *desc, size_t size)
{
    const palpa_socket_desc defaults = {.pose = pose_identity, .symmetry = 1, .reach = 0.06F};
    sized_write(desc, size, &defaults, sizeof defaults);
}

static palpa_result enrol_parts(palpa_world *world, const palpa_socket_desc *desc)
{
    TRY(check_positive((float)desc->accept_count, "accept_count", &world->error));
    TRY(check_present(desc->accepts, "accepts", &world->error));
    for (uint32_t i = 0; i < desc->accept_count; i++) {
        if (desc->accepts[i].value == desc->base.value)
            return FAIL(&world->error, PALPA_ERROR_ARGUMENT, "a socket must not accept its base");
        body *part;
        block *enrolled;
        TRY(world_find_body(world, desc->accepts[i], &part));
        TRY(block_enrol(&world->site, part, &enrolled));
    }
    return PALPA_OK;
}

palpa_result palpa_world_add_socket(palpa_world *world, const palpa_socket_desc *desc,
                                    palpa_socket_id *socket)
{
    TRY(world_check_between_steps(world));
    palpa_error *error = &world->error;
    palpa_socket_desc full;
    palpa_socket_desc_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, desc, "palpa_socket_desc", error));
    TRY(check_pose(&full.pose, "the socket's pose", error));
    TRY(check_range(full.reach, 1e-4F, longest_reach_metres, "reach", error));
    TRY(check_range((float)full.symmetry, 0, highest_symmetry, "symmetry", error));
    body *base = NULL;
    if (full.base.value)
        TRY(world_find_body(world, full.base, &base));
    TRY(enrol_parts(world, &full));
    block_socket *added;
    TRY(socket_add(&world->site, &full, base, &added));
    if (socket)
        *socket = added->id;
    return PALPA_OK;
}

palpa_result palpa_world_remove_socket(palpa_world *world, palpa_socket_id socket)
{
    TRY(world_check_between_steps(world));
    block_socket *found = socket_find(&world->site, socket);
    if (!found)
        return FAIL(&world->error, PALPA_ERROR_STALE_ID,
                    "the id names no socket: it or its base was removed, or it was never added");
    socket_remove(&world->site, found);
    return PALPA_OK;
}

static palpa_result check_footprint(const palpa_cell *cells, uint32_t count, palpa_error *error)
{
    TRY(check_range((float)count, 0, most_footprint_cells, "a footprint's count", error));
    if (count)
        TRY(check_present(cells, "the footprint's cells", error));
    for (uint32_t i = 0; i < count; i++)
        TRY(check_range(vec3_max_abs(vec3_from_cell(cells[i])), 0, PALPA_MOST_CELLS,
                        "the distance of a footprint's cell from its origin", error));
    return PALPA_OK;
}

palpa_result palpa_world_set_footprint(palpa_world *world, palpa_body_id body,
                                       const palpa_cell *cells, uint32_t count)
{
    TRY(world_check_between_steps(world));
    TRY(check_footprint(cells, count, &world->error));
    struct body *found;
    block *block;
    TRY(world_find_body(world, body, &found));
    TRY(block_enrol(&world->site, found, &block));
    palpa_cell *copy = NULL;
    if (count && !(copy = memory_copy(&world->hooks, cells, count, sizeof *cells, &world->error)))
        return PALPA_ERROR_MEMORY;
    block_free(&world->site, block);
    memory_free(&world->hooks, block->footprint.cells);
    block->footprint = (footprint){copy, count};
    return PALPA_OK;
}

palpa_result palpa_world_snap_block(palpa_world *world, palpa_body_id body)
{
    TRY(world_check_between_steps(world));
    struct body *found;
    TRY(world_find_body(world, body, &found));
    site *site = &world->site;
    block *block = block_of(site, found);
    if (!block)
        return FAIL(&world->error, PALPA_ERROR_STATE,
                    "the body has no footprint, and no socket accepts it");
    if (block->status == PALPA_BLOCK_SNAPPED)
        return PALPA_OK;
    TRY(world_update_pieces(world));
    struct block trial = *block;
    TRY(ghost_update(site, &trial, found));
    if (trial.status != PALPA_BLOCK_FITS)
        return FAIL(&world->error, PALPA_ERROR_STATE, "the block %s",
                    trial.status == PALPA_BLOCK_LOOSE ? "is in no grid and near no socket"
                                                      : "would overlap something or stick out");
    interaction_release_body(&world->interaction, body, PALPA_BOTH_HANDS, PALPA_RELEASE_FORCED);
    block->is_held = false;
    return block_snap(site, block, trial.berth);
}

palpa_result palpa_world_get_block(palpa_world *world, palpa_body_id body, palpa_block_state *state,
                                   size_t size)
{
    struct body *found;
    TRY(world_find_any_body(world, body, &found));
    const block *block = block_of(&world->site, found);
    palpa_block_state full = {.pose = body_pose(found)};
    if (block)
        full.notches = block_notches(block, world->timeline.now - (1 - (double)world->shown_share) *
                                                                      world->step_seconds);
    if (block && block->status != PALPA_BLOCK_LOOSE) {
        full.status = block->status;
        full.scaffold = block->berth.scaffold;
        full.socket = block->berth.socket;
        full.cell = block->berth.placement.cell;
        full.pose = berth_pose(&world->site, &block->berth);
    }
    return sized_output(state, size, &full, sizeof full, &world->error);
}
