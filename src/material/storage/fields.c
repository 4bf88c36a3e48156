#include "material/storage/fields.h"

#include "material/edit/restoring.h"
#include "material/solver/thinning.h"

#include <string.h>

// A particle's smoothed field reaches this far, with the cube below it that the mesher needs.
static const float field_reach = 3;
// Emptier cells are left out of the stress grid.
static const float least_fill = 0.02F;

// Where the two sides of a cut overlap, this much of the overlap is taken from the level.
static const float cleft_gain = 2.4F;

static inline uint32_t color_bits(const particle *particle)
{
    return (uint32_t)(particle->color[0] | particle->color[1] << 8 | particle->color[2] << 16);
}

static inline void keep_tile(brick *brick, const quad sums[tile_samples])
{
    tile *tile = brick->tile;
    for (int i = 0; i < tile_samples; i++)
        tile->masses[i] = sums[i][3];
    const uint8_t *first = brick->particles->color;
    tile->colors[0] = (palpa_color){first[0], first[1], first[2], UINT8_MAX};
    for (int i = 0; i < tile_samples && !brick->is_plain; i++)
        tile->colors[i] = color_of_sum(sums[i]);
}

FUSED void fields_splat(brick *brick)
{
    brick->needed_around = 0;
    brick->cut_sides = 0;
    brick->frozen_cells = 0;
    if (brick->particle_count == 0)
        return;
    quad tile[tile_samples] = {{0}};
    const uint32_t first_color = color_bits(brick->particles);
    uint32_t other_colors = 0;
    quad lowest = quad_all(brick_side);
    quad highest = quad_all(0);
    unsigned cut_sides = 0;

    for (const particle *each = brick->particles, *end = each + brick->particle_count; each < end;
         each++) {
        quad place = quad_load(&each->position.x);
        lowest = quad_min(lowest, place);
        highest = quad_max(highest, place);
        cut_sides |= each->marks & mark_sides;
        other_colors |= color_bits(each) ^ first_color;
        quad_bits whole = CONVERT_LANES(place, quad_bits);
        if (particle_is_frozen(each))
            brick->frozen_cells |= (uint64_t)1
                                   << cell_index(whole[0] / 2, whole[1] / 2, whole[2] / 2);
        quad share = place - CONVERT_LANES(whole, quad);
        quad_bits color = {each->color[0], each->color[1], each->color[2], 1};
        quad value = CONVERT_LANES(color, quad) * place[3];
        quad *corner = &tile[(whole[2] * tile_side + whole[1]) * tile_side + whole[0]];
        quad layers[2] = {value - value * share[2], value * share[2]};
        for (int z = 0; z < 2; z++) {
            quad rows[2] = {layers[z] - layers[z] * share[1], layers[z] * share[1]};
            for (int y = 0; y < 2; y++) {
                quad *row = corner + (z * tile_side + y) * tile_side;
                quad upper = rows[y] * share[0];
                row[0] += rows[y] - upper;
                row[1] += upper;
            }
        }
    }
    brick->cut_sides = (uint8_t)cut_sides;
    brick->needed_around = brick_neighbours_reached(lowest, highest, field_reach);
    brick->is_plain = other_colors == 0;
    keep_tile(brick, tile);
}

static inline int tile_index(int x, int y, int z)
{
    return (z * tile_side + y) * tile_side + x;
}

static quad color_in_tile(const brick *owner, int index)
{
    if (!owner || owner->particle_count == 0)
        return quad_all(0);
    palpa_color color = owner->tile->colors[owner->is_plain ? 0 : index];
    return (quad){color.red, color.green, color.blue, 1} * owner->tile->masses[index];
}

quad fields_color_at(const brick *brick, int x, int y, int z)
{
    // A sample on a face between bricks is in the tiles of both.
    quad sum = {0};
    int index = tile_index(x & 7, y & 7, z & 7);
    for (int below_z = (z & 7) == 0; below_z >= 0; below_z--)
        for (int below_y = (y & 7) == 0; below_y >= 0; below_y--)
            for (int below_x = (x & 7) == 0; below_x >= 0; below_x--)
                sum += color_in_tile(brick_of_sample(brick, x - below_x, y - below_y, z - below_z),
                                     index + tile_index(below_x, below_y, below_z) * brick_side);
    return sum;
}

bool fields_is_plain_around(const brick *brick, palpa_color *color)
{
    bool is_found = false;
    for (int i = 0; i < around_count; i++) {
        const struct brick *other = brick->around[i];
        if (!other || other->particle_count == 0)
            continue;
        if (!other->is_plain ||
            (is_found && memcmp(color, other->tile->colors, sizeof *color) != 0))
            return false;
        *color = other->tile->colors[0];
        is_found = true;
    }
    return is_found;
}

static inline void add_tile(float *density, const brick *owner, int below_x, int below_y,
                            int below_z)
{
    if (!owner || !owner->particle_count)
        return;
    const float *masses = &owner->tile->masses[tile_index(below_x, below_y, below_z) * brick_side];
    for (int z = 0; z < (below_z ? 1 : brick_side); z++)
        for (int y = 0; y < (below_y ? 1 : brick_side); y++) {
            float *row = &density[sample_index(0, y, z)];
            const float *added = &masses[tile_index(0, y, z)];
            if (below_x)
                row[0] += added[0];
            for (int x = 0; x < brick_side && !below_x; x += 4)
                quad_store(row + x, quad_load(row + x) + quad_load(added + x));
        }
}

static void find_fill(brick *brick)
{
    const quad x = {0.5F, 2.5F, 4.5F, 6.5F};
    moments sums = {0};
    for (int row = 0; row < brick_cell_side * brick_cell_side; row++) {
        int cell_y = row % brick_cell_side;
        int cell_z = row / brick_cell_side;
        quad fill = cell_means(brick->fields[field_density], cell_y, cell_z);
        fill = quad_where(fill > least_fill, fill);
        quad_store(&brick->fill[row * brick_cell_side], fill);
        float total = quad_sum(fill);
        vec3 first = {quad_sum(fill * x), total * x[cell_y], total * x[cell_z]};
        sums.fill += total;
        sums.first = vec3_add(sums.first, first);
        sums.squares = vec3_add(sums.squares, vec3_make(quad_sum(fill * x * x), first.y * x[cell_y],
                                                        first.z * x[cell_z]));
        sums.products = vec3_add(sums.products, vec3_make(first.y * x[cell_z], first.x * x[cell_z],
                                                          first.x * x[cell_y]));
    }
    brick->moments = sums;
}

FUSED void fields_find_density(brick *brick)
{
    float *density = brick->fields[field_density];
    memset(density, 0, brick_samples * sizeof *density);
    for (int i = 0; i < 8; i++)
        add_tile(density, brick->around[around_index(-(i & 1), -(i >> 1 & 1), -(i >> 2))], i & 1,
                 i >> 1 & 1, i >> 2);
    find_fill(brick);
}

static inline void blur_row(float *restrict row, const float *restrict from, int stride)
{
    for (int x = 0; x < brick_side; x += 4) {
        const float *at = from + x;
        quad_store(row + x,
                   (1.0F / 16) * (quad_load(at) + quad_load(at + 4 * stride)) +
                       (4.0F / 16) * (quad_load(at + stride) + quad_load(at + 3 * stride)) +
                       (6.0F / 16) * quad_load(at + 2 * stride));
    }
}

static void blur(const float halo[halo_samples], float field[brick_samples])
{
    float along_x[halo_side * halo_side][brick_side];
    float along_y[halo_side * brick_side][brick_side];
    for (int row = 0; row < halo_side * halo_side; row++)
        blur_row(along_x[row], &halo[row * halo_side], 1);
    for (int z = 0; z < halo_side; z++)
        for (int y = 0; y < brick_side; y++)
            blur_row(along_y[z * brick_side + y],
                     (const float *)&along_x + (z * halo_side + y) * brick_side, brick_side);
    for (int row = 0; row < brick_rows; row++)
        blur_row(&field[row * brick_side], (const float *)&along_y + row * brick_side, brick_rows);
}

FUSED void fields_smooth(brick *brick)
{
    float halo[halo_samples];
    brick_gather(brick, field_density, halo);
    blur(halo, brick->fields[field_smooth]);
    restoring_weigh(brick);
    thinning_find_cores(brick);
}

static void splat_on_halo(float halo[halo_samples], vec3 position, float mass)
{
    int whole[3];
    float shares[3][2];
    for (int axis = 0; axis < 3; axis++) {
        float coordinate = vec3_component(position, axis);
        whole[axis] = (int)floorf(coordinate);
        float share = coordinate - (float)whole[axis];
        shares[axis][0] = whole[axis] >= -halo_width ? 1 - share : 0;
        shares[axis][1] = whole[axis] + 1 < brick_side + halo_width ? share : 0;
    }
    for (int i = 0; i < 8; i++) {
        float share = shares[0][i & 1] * shares[1][i >> 1 & 1] * shares[2][i >> 2];
        if (share > 0)
            halo[halo_index(whole[0] + (i & 1), whole[1] + (i >> 1 & 1), whole[2] + (i >> 2))] +=
                mass * share;
    }
}

// Lowers the level between the two sides of a cut, however close they lie.
static void carve_cleft(brick *brick)
{
    float halos[2][halo_samples] = {{0}};
    const vec3 middle = {3.5F, 3.5F, 3.5F};
    for (int i = 0; i < around_count; i++) {
        const struct brick *other = brick->around[i];
        if (!other || !other->cut_sides)
            continue;
        vec3 shift = vec3_sub(brick_corner(other), brick_corner(brick));
        for (uint32_t j = 0; j < other->particle_count; j++) {
            const particle *each = &other->particles[j];
            vec3 position = vec3_add(each->position, shift);
            if (each->marks & mark_sides &&
                vec3_max_abs(vec3_sub(position, middle)) < middle.x + halo_width + 1)
                splat_on_halo(halos[(each->marks & mark_upper_side) != 0], position, each->mass);
        }
    }
    float sides[2][brick_samples];
    blur(halos[0], sides[0]);
    blur(halos[1], sides[1]);
    for (int i = 0; i < brick_samples; i++)
        brick->fields[field_level][i] -= cleft_gain * float_min(sides[0][i], sides[1][i]);
}

FUSED void fields_find_level(brick *brick)
{
    float *level = brick->fields[field_level];
    restoring_find_level(brick, level);
    unsigned cut_sides = 0;
    for (int i = 0; i < around_count; i++)
        cut_sides |= brick->around[i] ? brick->around[i]->cut_sides : 0;
    if (cut_sides == mark_sides)
        carve_cleft(brick);
    for (int z = 0; z < brick_side; z++) {
        uint64_t layer = 0;
        for (int i = 0; i < brick_rows; i += 4)
            layer |= (uint64_t)quad_mask(quad_load(&level[z * brick_rows + i]) > surface_level)
                     << i;
        brick->inside.layers[z] = layer;
    }
}
