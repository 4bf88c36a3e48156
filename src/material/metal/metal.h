// Metal: the heat that its pieces and bricks keep, and its model.
#ifndef PALPA_SRC_MATERIAL_METAL_METAL_H
#define PALPA_SRC_MATERIAL_METAL_METAL_H

#include "material/storage/piece.h"

// In °C.
typedef struct piece_heat {
    float lowest, highest, mean;
    float unshown_change;  // at most, since its surface was coloured
    float quenching_watts; // in the last step
    bool glows;            // as it was last coloured
    bool is_settled;       // at the room's temperature, with nothing near to change that
} piece_heat;

typedef struct brick_heat {
    float held_masses[brick_cells];       // of the particles in each cell
    float held_temperatures[brick_cells]; // their mean
    float temperatures[brick_cells];      // the same, spread to the cells that hold none
} brick_heat;

extern const substance_model metal_model;

static inline piece_heat *heat_of(const piece *piece)
{
    return (piece_heat *)piece->own_state;
}

static inline brick_heat *cell_heat_of(const brick *brick)
{
    return (brick_heat *)brick->own_state;
}

#endif
