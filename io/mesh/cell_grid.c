#include "io/mesh/cell_grid.h"

#include <palpa/vector_math.h>

#include <string.h>

// Its record follows it.
typedef struct cell {
    _Alignas(double) int32_t place[3];
} cell;

static guint hash_cell(const void *key)
{
    const int32_t *place = ((const cell *)key)->place;
    return ((guint)place[0] * 40503U + (guint)place[1]) * 2654435761U + (guint)place[2];
}

static gboolean are_one_cell(const void *a, const void *b)
{
    return memcmp(((const cell *)a)->place, ((const cell *)b)->place, 3 * sizeof(int32_t)) == 0;
}

static cell cell_at(const cell_grid *grid, vec3 point, vec3 steps)
{
    const float farthest = 1e9F;
    cell found;
    for (int axis = 0; axis < 3; axis++)
        found.place[axis] = (int32_t)float_clamp(floorf(vec3_component(point, axis) / grid->side) +
                                                     vec3_component(steps, axis),
                                                 -farthest, farthest);
    return found;
}

cell_grid cell_grid_make(float side, size_t record_bytes)
{
    return (cell_grid){g_hash_table_new_full(hash_cell, are_one_cell, g_free, NULL), side,
                       record_bytes};
}

void cell_grid_free(cell_grid *grid)
{
    g_clear_pointer(&grid->cells, g_hash_table_destroy);
}

void *cell_grid_find(const cell_grid *grid, vec3 point, vec3 steps)
{
    cell wanted = cell_at(grid, point, steps);
    cell *found = g_hash_table_lookup(grid->cells, &wanted);
    return found ? found + 1 : NULL;
}

void *cell_grid_add(cell_grid *grid, vec3 point)
{
    void *record = cell_grid_find(grid, point, vec3_zero);
    if (record)
        return record;
    cell *added = g_malloc0(sizeof *added + grid->record_bytes);
    *added = cell_at(grid, point, vec3_zero);
    g_hash_table_add(grid->cells, added);
    return added + 1;
}
