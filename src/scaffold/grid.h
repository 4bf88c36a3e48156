// A grid's geometry, and which block is in each of its cells.
#ifndef PALPA_SRC_SCAFFOLD_GRID_H
#define PALPA_SRC_SCAFFOLD_GRID_H

#include "base/map.h"

#include <palpa/scaffold.h>

typedef struct grid {
    palpa_pose pose; // of its corner
    float unit;
    palpa_cell size;
    map occupants; // only the cells that are taken
} grid;

typedef struct footprint {
    palpa_cell *cells;
    uint32_t count;
} footprint;

// Where a block is in a grid: the cell of its origin, and one of the 24 rotations.
typedef struct placement {
    palpa_cell cell;
    quat rotation; // in the grid's frame
} placement;

static inline vec3 vec3_from_cell(palpa_cell cell)
{
    return vec3_make((float)cell.x, (float)cell.y, (float)cell.z);
}

// The cell that one of a footprint's cells fills.
palpa_cell placement_cell(placement placement, palpa_cell own);
vec3 grid_cell_centre(const grid *grid, palpa_cell cell);
palpa_pose grid_pose_of(const grid *grid, placement placement);

// Whether any part of a block at `pose` is in the grid, and if so its nearest placement. One that
// had a placement a step ago keeps it until another is clearly nearer; `current` is otherwise null.
bool grid_place(const grid *grid, const footprint *footprint, palpa_pose pose,
                const placement *current, placement *nearest);
bool grid_contains(const grid *grid, const footprint *footprint, placement placement);

// 0 if the cell, which must be in the grid, is free.
uint64_t grid_occupant(const grid *grid, palpa_cell cell);
// The cells must be in the grid and free. If this fails, they still are.
palpa_result grid_occupy(grid *grid, const footprint *footprint, placement placement,
                         uint64_t occupant, palpa_error *error);
void grid_vacate(grid *grid, const footprint *footprint, placement placement);

#endif
