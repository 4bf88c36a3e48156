#include "material/edit/restoring.h"

#include <string.h>

// Away from any surface there is nothing to enclose, and the ratio would be noise.
static const float least_gain = 0.25F;
static const float far_from_level = 0.44F;
static const float most_lowering = 0.15F;
static const float most_raising = 0.3F;

enum {
    balance_shortfall,
    balance_gain,
    wide_side = brick_cell_side + 4, // with two cells of the neighbours' each way
    near_side = brick_cell_side + 2
};

FUSED void restoring_weigh(brick *brick)
{
    float shortfalls[brick_samples];
    float gains[brick_samples];
    for (int i = 0; i < brick_samples; i += 4) {
        quad depth = (quad_load(&brick->fields[field_smooth][i]) - surface_level) / edge_slope;
        quad_store(&shortfalls[i],
                   quad_load(&brick->fields[field_density][i]) - quad_clamp(0.5F + depth, 0, 1));
        quad_store(&gains[i], quad_max(1 - quad_abs(depth), quad_all(0)) / edge_slope);
    }
    for (int row = 0; row < brick_cell_side * brick_cell_side; row++) {
        quad_store(&brick->balances[balance_shortfall][row * brick_cell_side],
                   cell_means(shortfalls, row & 3, row >> 2));
        quad_store(&brick->balances[balance_gain][row * brick_cell_side],
                   cell_means(gains, row & 3, row >> 2));
    }
}

// A row of cells from -1 to 4, as the two quads that begin at -1 and at 1.
typedef struct near_row {
    quad lower, upper;
} near_row;

static inline near_row mean_of_three(near_row a, near_row b, near_row c)
{
    return (near_row){(a.lower + b.lower + c.lower) / 3, (a.upper + b.upper + c.upper) / 3};
}

static void average_around(const brick *brick, int balance, near_row means[near_side][near_side])
{
    static const float empty[brick_cells];
    const float *sources[around_count];
    for (int i = 0; i < around_count; i++)
        sources[i] = brick->around[i] ? brick->around[i]->balances[balance] : empty;
    near_row along_y[wide_side][near_side];
    for (int z = -2; z < wide_side - 2; z++) {
        near_row along_x[wide_side];
        for (int y = -2; y < wide_side - 2; y++) {
            const float *const *row = &sources[around_index(0, y >> 2, z >> 2)];
            int first = cell_index(0, y & 3, z & 3);
            quad below = quad_load(row[-1] + first);
            quad own = quad_load(row[0] + first);
            quad above = quad_load(row[1] + first);
            along_x[y + 2] = mean_of_three(
                (near_row){{below[2], below[3], own[0], own[1]}, own},
                (near_row){{below[3], own[0], own[1], own[2]}, {own[1], own[2], own[3], above[0]}},
                (near_row){own, {own[2], own[3], above[0], above[1]}});
        }
        for (int y = 0; y < near_side; y++)
            along_y[z + 2][y] = mean_of_three(along_x[y], along_x[y + 1], along_x[y + 2]);
    }
    for (int z = 0; z < near_side; z++)
        for (int y = 0; y < near_side; y++)
            means[z][y] = mean_of_three(along_y[z][y], along_y[z + 1][y], along_y[z + 2][y]);
}

static inline quad raise_for(quad shortfall, quad gain)
{
    return quad_clamp(shortfall / quad_max(gain, quad_all(least_gain)), -most_lowering,
                      most_raising);
}

// A sample is a quarter of the way from its own cell's centre to the next one's.
static inline quad toward(quad own, quad next)
{
    return own + (next - own) / 4;
}

static inline quad spread_along_x(quad cells)
{
    return toward((quad){cells[1], cells[1], cells[2], cells[2]},
                  (quad){cells[0], cells[2], cells[1], cells[3]});
}

static inline bool is_far_from_surface(const brick *brick)
{
    quad nearest = quad_all(1);
    for (int i = 0; i < brick_samples; i += 4)
        nearest =
            quad_min(nearest, quad_abs(quad_load(&brick->fields[field_smooth][i]) - surface_level));
    return quad_mask(nearest < far_from_level) == 0;
}

FUSED void restoring_find_level(const brick *brick, float level[brick_samples])
{
    if (is_far_from_surface(brick)) {
        memcpy(level, brick->fields[field_smooth], brick_samples * sizeof *level);
        return;
    }
    near_row raises[near_side][near_side];
    near_row gains[near_side][near_side];
    average_around(brick, balance_shortfall, raises);
    average_around(brick, balance_gain, gains);
    quad rows[near_side][near_side][2];
    for (int z = 0; z < near_side; z++)
        for (int y = 0; y < near_side; y++) {
            rows[z][y][0] = spread_along_x(raise_for(raises[z][y].lower, gains[z][y].lower));
            rows[z][y][1] = spread_along_x(raise_for(raises[z][y].upper, gains[z][y].upper));
        }
    for (int i = 0; i < brick_samples; i += 4) {
        int half = i >> 2 & 1;
        int y = (i >> 4 & 3) + 1;
        int z = (i >> 7) + 1;
        int next_y = y + (i >> 3 & 1 ? 1 : -1);
        int next_z = z + (i >> 6 & 1 ? 1 : -1);
        quad raise = toward(toward(rows[z][y][half], rows[z][next_y][half]),
                            toward(rows[next_z][y][half], rows[next_z][next_y][half]));
        quad smooth = quad_load(&brick->fields[field_smooth][i]);
        // With no particle in reach there may be no brick to close the surface in.
        quad_store(&level[i], quad_where(smooth > 0, smooth + raise));
    }
}
