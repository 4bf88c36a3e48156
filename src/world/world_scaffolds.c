// The world's calls on scaffolds.
#include "base/sized.h"
#include "scaffold/scaffold.h"
#include "world/world.h"

void palpa_scaffold_desc_init(palpa_scaffold_desc *desc, size_t size)
{
    const palpa_scaffold_desc defaults = {.mode = PALPA_SCAFFOLD_DEPLOYED,
                                          .pose = pose_identity,
                                          .unit = 0.05F,
                                          .cells = {4, 4, 4},
                                          .point_size = 0.003F,
                                          .surface_layers = 1,
                                          .steepest_slope = radians_from_degrees(40),
                                          .ray_length = 2};
    sized_write(desc, size, &defaults, sizeof defaults);
}

static palpa_result check_cells(palpa_cell cells, palpa_error *error)
{
    for (int axis = 0; axis < 3; axis++)
        TRY(check_range(vec3_component(vec3_from_cell(cells), axis), 1, PALPA_MOST_CELLS,
                        "the number of cells along an axis", error));
    return PALPA_OK;
}

static palpa_result check_desc(palpa_scaffold_desc *desc, palpa_error *error)
{
    if (desc->mode != PALPA_SCAFFOLD_ANCHORED && desc->mode != PALPA_SCAFFOLD_DEPLOYED)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "a scaffold must start anchored or deployed");
    TRY(check_pose(&desc->pose, "the scaffold's pose", error));
    TRY(check_range(desc->unit, 0.001F, 10, "unit", error));
    TRY(check_not_negative(desc->point_size, "point_size", error));
    TRY(check_range(desc->steepest_slope, 0, half_turn_radians, "steepest_slope", error));
    TRY(check_positive(desc->ray_length, "ray_length", error));
    return check_cells(desc->cells, error);
}

palpa_result palpa_world_add_scaffold(palpa_world *world, const palpa_scaffold_desc *desc,
                                      palpa_scaffold_id *scaffold)
{
    TRY(world_check_between_steps(world));
    palpa_scaffold_desc full;
    palpa_scaffold_desc_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, desc, "palpa_scaffold_desc", &world->error));
    TRY(check_desc(&full, &world->error));
    struct scaffold *added;
    TRY(scaffold_add(&world->site, &full, &added));
    if (scaffold)
        *scaffold = added->id;
    return PALPA_OK;
}

static palpa_result find_scaffold(palpa_world *world, palpa_scaffold_id id, scaffold **found)
{
    TRY(check_present(world, "world", NULL));
    *found = scaffold_find(&world->site, id);
    if (*found && fittings_white(&(*found)->fittings, &world->site))
        return PALPA_OK;
    return FAIL(&world->error, PALPA_ERROR_STALE_ID,
                "the id names no scaffold: it was removed, or never added to this world");
}

palpa_result palpa_world_remove_scaffold(palpa_world *world, palpa_scaffold_id scaffold)
{
    TRY(world_check_between_steps(world));
    struct scaffold *found;
    TRY(find_scaffold(world, scaffold, &found));
    scaffold_remove(&world->site, found);
    return PALPA_OK;
}

palpa_result palpa_world_get_scaffold(palpa_world *world, palpa_scaffold_id scaffold,
                                      palpa_scaffold_state *state, size_t size)
{
    struct scaffold *found;
    TRY(find_scaffold(world, scaffold, &found));
    bool is_anchored = found->mode == PALPA_SCAFFOLD_ANCHORED;
    palpa_scaffold_state full = {
        .mode = found->mode,
        .active = found->is_active,
        .hidden = is_anchored && found->is_hidden && !found->is_returning,
        .pose = found->grid.pose,
        .unit = found->grid.unit,
        .point_size = found->desc.point_size,
        .cells = found->grid.size,
        .block_count = found->block_count,
        .extension = float_ease(found->extension),
        .ray_end = found->landing.ray_end,
        .has_surface = found->mode == PALPA_SCAFFOLD_HELD && found->landing.has_surface,
    };
    fittings_show(&found->fittings, &world->site, found->opening, found->extension,
                  world->shown_share, full.parts);
    return sized_output(state, size, &full, sizeof full, &world->error);
}

palpa_result palpa_world_resize_scaffold(palpa_world *world, palpa_scaffold_id scaffold,
                                         palpa_cell cells)
{
    TRY(world_check_between_steps(world));
    struct scaffold *found;
    TRY(find_scaffold(world, scaffold, &found));
    TRY(check_cells(cells, &world->error));
    return scaffold_resize(&world->site, found, cells);
}

palpa_result palpa_world_switch_scaffold(palpa_world *world, palpa_scaffold_id scaffold, bool on)
{
    TRY(world_check_between_steps(world));
    struct scaffold *found;
    TRY(find_scaffold(world, scaffold, &found));
    if (found->mode != PALPA_SCAFFOLD_DEPLOYED)
        return FAIL(&world->error, PALPA_ERROR_STATE, "only a deployed scaffold can be switched");
    scaffold_switch(&world->site, found, on);
    return PALPA_OK;
}

palpa_result palpa_world_anchor_scaffold(palpa_world *world, palpa_scaffold_id scaffold,
                                         palpa_pose anchor, bool hidden)
{
    struct scaffold *found;
    TRY(find_scaffold(world, scaffold, &found));
    TRY(check_pose(&anchor, "the anchor", &world->error));
    found->anchor = anchor;
    found->is_hidden = hidden;
    return PALPA_OK;
}
