#include "scaffold/grid.h"

// A held block may wander this far past its cell, or its rotation, before the ghost moves on;
// without the margin, tracking noise makes the ghost flicker between two.
static const float ghost_margin_cells = 0.15F;
static const float ghost_margin_radians = 0.25F;

static palpa_cell rounded(vec3 cells)
{
    return (palpa_cell){(int32_t)lroundf(cells.x), (int32_t)lroundf(cells.y),
                        (int32_t)lroundf(cells.z)};
}

palpa_cell placement_cell(placement placement, palpa_cell own)
{
    return rounded(vec3_add(vec3_from_cell(placement.cell),
                            quat_rotate(placement.rotation, vec3_from_cell(own))));
}

vec3 grid_cell_centre(const grid *grid, palpa_cell cell)
{
    vec3 cells = vec3_add(vec3_from_cell(cell), vec3_make(0.5F, 0.5F, 0.5F));
    return pose_apply(grid->pose, vec3_scale(cells, grid->unit));
}

palpa_pose grid_pose_of(const grid *grid, placement placement)
{
    return pose_make(grid_cell_centre(grid, placement.cell),
                     quat_mul(grid->pose.rotation, placement.rotation));
}

// Each of the six faces may be up, and turned four ways.
static quat nearest_square_rotation(quat rotation)
{
    const float quarter = half_turn_radians / 2;
    quat nearest = quat_identity;
    for (int face = 0; face < 6; face++) {
        quat tip = face < 4 ? quat_from_axis_angle(vec3_unit_x, quarter * (float)face)
                            : quat_from_axis_angle(vec3_unit_z, face == 4 ? quarter : -quarter);
        for (int turn = 0; turn < 4; turn++) {
            quat square = quat_mul(tip, quat_from_axis_angle(vec3_unit_y, quarter * (float)turn));
            if (fabsf(quat_dot(square, rotation)) > fabsf(quat_dot(nearest, rotation)))
                nearest = square;
        }
    }
    return nearest;
}

// In these coordinates, cells are centred on whole numbers.
static bool is_within(const grid *grid, vec3 cells, float margin)
{
    vec3 beyond =
        vec3_max(vec3_negate(cells),
                 vec3_sub(cells, vec3_sub(vec3_from_cell(grid->size), vec3_make(1, 1, 1))));
    return float_max(beyond.x, float_max(beyond.y, beyond.z)) < 0.5F + margin;
}

static int32_t kept_or_nearest(int32_t current, float cells)
{
    return fabsf(cells - (float)current) < 0.5F + ghost_margin_cells ? current
                                                                     : (int32_t)lroundf(cells);
}

bool grid_place(const grid *grid, const footprint *footprint, palpa_pose pose,
                const placement *current, placement *nearest)
{
    palpa_pose local = pose_relative(grid->pose, pose);
    local.position =
        vec3_sub(vec3_scale(local.position, 1 / grid->unit), vec3_make(0.5F, 0.5F, 0.5F));
    bool is_inside = false;
    for (uint32_t i = 0; i < footprint->count && !is_inside; i++)
        is_inside = is_within(grid, pose_apply(local, vec3_from_cell(footprint->cells[i])),
                              current ? ghost_margin_cells : 0);
    if (!is_inside)
        return false;
    *nearest = (placement){rounded(local.position), nearest_square_rotation(local.rotation)};
    if (!current)
        return true;
    nearest->cell = (palpa_cell){kept_or_nearest(current->cell.x, local.position.x),
                                 kept_or_nearest(current->cell.y, local.position.y),
                                 kept_or_nearest(current->cell.z, local.position.z)};
    if (quat_angle_between(current->rotation, local.rotation) <
        quat_angle_between(nearest->rotation, local.rotation) + ghost_margin_radians)
        nearest->rotation = current->rotation;
    return true;
}

bool grid_contains(const grid *grid, const footprint *footprint, placement placement)
{
    for (uint32_t i = 0; i < footprint->count; i++)
        if (!is_within(grid, vec3_from_cell(placement_cell(placement, footprint->cells[i])), 0))
            return false;
    return true;
}

static uint64_t key_of(palpa_cell cell)
{
    return ((uint64_t)cell.x * PALPA_MOST_CELLS + (uint64_t)cell.y) * PALPA_MOST_CELLS +
           (uint64_t)cell.z;
}

uint64_t grid_occupant(const grid *grid, palpa_cell cell)
{
    return map_get(&grid->occupants, key_of(cell));
}

palpa_result grid_occupy(grid *grid, const footprint *footprint, placement placement,
                         uint64_t occupant, palpa_error *error)
{
    palpa_result result = PALPA_OK;
    for (uint32_t i = 0; i < footprint->count && result == PALPA_OK; i++)
        result = map_put(&grid->occupants, key_of(placement_cell(placement, footprint->cells[i])),
                         occupant, error);
    if (result != PALPA_OK)
        grid_vacate(grid, footprint, placement);
    return result;
}

void grid_vacate(grid *grid, const footprint *footprint, placement placement)
{
    for (uint32_t i = 0; i < footprint->count; i++)
        map_remove(&grid->occupants, key_of(placement_cell(placement, footprint->cells[i])));
    if (grid->occupants.count == 0)
        map_free(&grid->occupants);
}
