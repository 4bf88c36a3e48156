// A zone: the awake bricks of one piece and their neighbours, laid out as one flat grid of cells.
//
// Velocities live on the cells' faces, normal stresses at their centres and shears on their edges.
// That staggering has no hourglass modes, and each derivative is one subtraction. A stress is kept
// multiplied by the share of its place that is clay, which makes free surfaces with no special
// case. A face beside sleeping clay does not move.
#ifndef PALPA_SRC_MATERIAL_SOLVER_ZONE_H
#define PALPA_SRC_MATERIAL_SOLVER_ZONE_H

#include "base/thread_pool.h"
#include "material/storage/piece.h"

// The longest substep. A piece's inertia against deforming is raised until this is stable.
static const float longest_substep_seconds = 1.0F / (90 * 48);

enum {
    run_cells = 8,
    most_slabs = 16
};

// The first arrays are those of cell_state.
typedef enum zone_array {
    zone_travel_x = state_count, // metres, of each face in this stride
    zone_travel_y,
    zone_travel_z,
    zone_mobility_x, // 1 / the fill of each face, or 0 if it may not move
    zone_mobility_y,
    zone_mobility_z,
    zone_fill,
    zone_fill_yz,
    zone_fill_zx,
    zone_fill_xy,
    zone_flow,     // plastic strain in this stride, in yield strains
    zone_hardness, // each cell's yield, as a multiple of the zone's
    zone_array_count
} zone_array;

// Cells in a row, which the kernels take together.
typedef struct run {
    uint32_t first_cell;
    vec3 place; // of that cell, in metres from the centre of mass
} run;

// Zero it to start.
typedef struct zone {
    piece *piece;
    palpa_piece_id last_piece;
    brick_list members;
    int32_t corner[3], size[3]; // in bricks
    uint32_t strides[3];        // between cells, along each axis
    uint32_t array_stride;
    float *values;
    uint8_t *is_active; // for each cell
    size_t cell_capacity;
    // For each brick's place: whether cells were loaded there. All other places hold zeros.
    uint8_t *is_loaded;
    uint32_t place_capacity;

    run *runs;
    uint32_t run_count, run_capacity;
    // Layers of runs, for threads. Slab i begins at first_runs[i], and owns from first_cells[i].
    uint32_t slab_count;
    uint32_t first_runs[most_slabs + 1], first_cells[most_slabs + 1];

    bool has_warned;
    float inert_density;
    float damping; // a second, of motion within the frame, so it never slows the piece as a whole
    bool is_bent;  // parts of it may swing far within the frame, as it hangs or between two holders
    float yield;   // pascals, in this stride
    // The frame takes the piece's rigid motion, so its cells feel the opposite acceleration.
    vec3 relief, angular_relief;
} zone;

static inline float *zone_values(const zone *zone, int array)
{
    return zone->values + (size_t)array * zone->array_stride;
}

// Of a member's cell, or of one up to a brick outside an awake member.
static inline uint32_t zone_cell(const zone *zone, const brick *brick, int x, int y, int z)
{
    return (uint32_t)((brick->at[0] - zone->corner[0]) * brick_cell_side + x) +
           (uint32_t)((brick->at[1] - zone->corner[1]) * brick_cell_side + y) * zone->strides[1] +
           (uint32_t)((brick->at[2] - zone->corner[2]) * brick_cell_side + z) * zone->strides[2];
}

// Kilograms a cubic metre that resist the piece's deformation; at least its real density.
float zone_inert_density(const piece *piece);
// Leaves it with no members if nothing of the piece is awake. `speed` is how fast the piece is
// being pressed.
palpa_result zone_load(zone *zone, piece *piece, float speed, thread_pool *thread_pool,
                       warnings *warnings, palpa_error *error);
palpa_result zone_reserve(zone *zone, size_t cells, const palpa_hooks *hooks, palpa_error *error);
void zone_free(zone *zone, const palpa_hooks *hooks);

#endif
