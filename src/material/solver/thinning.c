#include "material/solver/thinning.h"

// The smoothed density in the middle of a wall of 3.3 spacings, and of one of 2.1.
static const float thick_core = 0.85F;
static const float thin_core = 0.65F;

enum {
    near_side = brick_cell_side + 2
};

FUSED void thinning_find_cores(brick *brick)
{
    const float *smooth = brick->fields[field_smooth];
    for (int row = 0; row < brick_cell_side * brick_cell_side; row++) {
        quad halves[2] = {{0}};
        for (int i = 0; i < 8; i++)
            halves[i & 1] =
                quad_max(halves[i & 1],
                         quad_load(&smooth[sample_index(4 * (i & 1), 2 * (row & 3) + (i >> 1 & 1),
                                                        2 * (row >> 2) + (i >> 2))]));
        quad_store(&brick->cores[row * brick_cell_side],
                   quad_max((quad){halves[0][0], halves[0][2], halves[1][0], halves[1][2]},
                            (quad){halves[0][1], halves[0][3], halves[1][1], halves[1][3]}));
    }
}

static inline quad largest_of(quad a, quad b, quad c)
{
    return quad_max(a, quad_max(b, c));
}

FUSED void thinning_load(const zone *zone, const brick *brick)
{
    static const float empty[brick_cells];
    const float *cores[around_count];
    for (int i = 0; i < around_count; i++)
        cores[i] = brick->around[i] ? brick->around[i]->cores : empty;
    quad along_y[near_side][brick_cell_side];
    for (int z = -1; z <= brick_cell_side; z++) {
        quad along_x[near_side];
        for (int y = -1; y <= brick_cell_side; y++) {
            const float *const *row = &cores[around_index(0, y >> 2, z >> 2)];
            int first = cell_index(0, y & 3, z & 3);
            quad own = quad_load(row[0] + first);
            along_x[y + 1] = largest_of((quad){row[-1][first + 3], own[0], own[1], own[2]}, own,
                                        (quad){own[1], own[2], own[3], row[1][first]});
        }
        for (int y = 0; y < brick_cell_side; y++)
            along_y[z + 1][y] = largest_of(along_x[y], along_x[y + 1], along_x[y + 2]);
    }
    for (int z = 0; z < brick_cell_side; z++)
        for (int y = 0; y < brick_cell_side; y++) {
            quad core = largest_of(along_y[z][y], along_y[z + 1][y], along_y[z + 2][y]);
            quad thinness = quad_clamp((thick_core - core) / (thick_core - thin_core), 0, 1);
            quad_store(zone_values(zone, zone_hardness) + zone_cell(zone, brick, 0, y, z),
                       1 + (thin_yields - 1) * thinness);
        }
}
