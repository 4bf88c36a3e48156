// A record for each cube of space that has been asked for.
#ifndef PALPA_IO_MESH_CELL_GRID_H
#define PALPA_IO_MESH_CELL_GRID_H

#include <palpa/base.h>

#include <glib.h>

typedef struct cell_grid {
    GHashTable *cells;
    float side;
    size_t record_bytes;
} cell_grid;

cell_grid cell_grid_make(float side, size_t record_bytes);
void cell_grid_free(cell_grid *grid);
// The record of the cube that holds the point. A new one is zeroed.
void *cell_grid_add(cell_grid *grid, palpa_vec3 point);
// The same for the cube that is `steps` from that one, or null if it has none.
void *cell_grid_find(const cell_grid *grid, palpa_vec3 point, palpa_vec3 steps);

#endif
