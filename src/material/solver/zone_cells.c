#include "material/solver/zone_cells.h"

#include "material/solver/thinning.h"

// Where clay flows, its dilation is drawn toward what its measured density says: this share for
// each unit of strain, and at most the next. Integration alone would let the volume drift.
static const float density_gain = 10;
static const float most_density_share = 0.3F;
static const float most_density_error = 0.3F;
// A cell is known to be inside, and so too empty rather than at a surface, if it and its six
// neighbours are this full.
static const float inner_fill = 0.7F;
// Clay that has been torn open further than this forgets it.
static const float most_kept_dilation = 0.03F;
static const float fastest_cell_metres_a_second = 5;

enum {
    frame_side = brick_cell_side + 2,
    frame_cells = frame_side * frame_side * frame_side
};
static const int frame_strides[3] = {1, frame_side, frame_side *frame_side};

// A brick's cells, with a border of one. Frozen ones count as sleeping.
typedef struct frame {
    float fill[frame_cells];
    float sleeping_fill[frame_cells];
} frame;

static int frame_index(int x, int y, int z)
{
    return ((z + 1) * frame_side + y + 1) * frame_side + x + 1;
}

static void put_frozen_to_sleep(const brick *brick, frame *frame)
{
    for (int i = 0; i < frame_cells; i++) {
        int x = i % frame_side - 1;
        int y = i / frame_side % frame_side - 1;
        int z = i / (frame_side * frame_side) - 1;
        const struct brick *owner = brick->around[around_index(x >> 2, y >> 2, z >> 2)];
        if (owner && owner->frozen_cells >> cell_index(x & 3, y & 3, z & 3) & 1U)
            frame->sleeping_fill[i] = frame->fill[i];
    }
}

static void gather_frame(const brick *brick, frame *frame)
{
    static const float empty[brick_cells];
    const float *fills[around_count];
    float is_asleep[around_count];
    for (int i = 0; i < around_count; i++) {
        fills[i] = brick->around[i] ? brick->around[i]->fill : empty;
        is_asleep[i] = brick->around[i] && !brick_is_awake(brick->around[i]);
    }
    for (int z = -1; z <= brick_cell_side; z++)
        for (int y = -1; y <= brick_cell_side; y++) {
            int owner = around_index(0, y >> 2, z >> 2);
            int from = cell_index(0, y & 3, z & 3);
            float *fill = &frame->fill[frame_index(0, y, z)];
            float *sleeping = &frame->sleeping_fill[frame_index(0, y, z)];
            fill[-1] = fills[owner - 1][from + brick_cell_side - 1];
            fill[brick_cell_side] = fills[owner + 1][from];
            quad_store(fill, quad_load(&fills[owner][from]));
            sleeping[-1] = fill[-1] * is_asleep[owner - 1];
            sleeping[brick_cell_side] = fill[brick_cell_side] * is_asleep[owner + 1];
            quad_store(sleeping, quad_load(fill) * is_asleep[owner]);
        }
}

// No more than any of the four faces round the edge, so that a nearly empty face is never given a
// full edge's stiffness.
static inline quad edge_fill(const float *cell, int first_stride, int second_stride)
{
    quad own = quad_load(cell);
    quad first = quad_load(cell - first_stride);
    quad second = quad_load(cell - second_stride);
    quad diagonal = quad_load(cell - first_stride - second_stride);
    return (quad_min(own, diagonal) + quad_min(first, second)) / 2;
}

static quad corrected_dilation(const piece *piece, const float *fill, quad dilation, quad stirring)
{
    quad own = quad_load(fill);
    quad least = own;
    for (int axis = 0; axis < 3; axis++)
        least = quad_min(least, quad_min(quad_load(fill - frame_strides[axis]),
                                         quad_load(fill + frame_strides[axis])));
    float stiffness = piece_squeeze_stiffness(piece);
    quad error = stiffness * quad_clamp(1 / quad_max(own, quad_all(0.5F)) - 1, -most_density_error,
                                        most_density_error) -
                 dilation;
    // The gap behind a blade is not to be drawn shut.
    quad_bits is_known = (error < 0) | (least > (piece->cut.blade ? INFINITY : inner_fill));
    return dilation + quad_where(is_known, error) *
                          quad_min(stirring * density_gain, quad_all(most_density_share));
}

static void load_row(const zone *zone, const brick *brick, const frame *frame, int y, int z)
{
    const float *fill = &frame->fill[frame_index(0, y, z)];
    const float *sleeping = &frame->sleeping_fill[frame_index(0, y, z)];
    uint32_t cell = zone_cell(zone, brick, 0, y, z);
    int own = cell_index(0, y, z);
    quad full = quad_load(fill);
    quad normal[3];
    quad is_used = full;
    for (int axis = 0; axis < 3; axis++) {
        int stride = frame_strides[axis];
        int first = frame_strides[(axis + 1) % 3];
        int second = frame_strides[(axis + 2) % 3];
        quad face = (full + quad_load(fill - stride)) / 2;
        quad_bits is_free = (face > 0) & (quad_load(sleeping) + quad_load(sleeping - stride) == 0);
        quad edge = edge_fill(fill, first, second);
        quad_store(zone_values(zone, zone_mobility_x + axis) + cell,
                   quad_where(is_free, 1 / quad_max(face, quad_all(1e-6F))));
        quad_store(zone_values(zone, state_velocity_x + axis) + cell,
                   quad_where(is_free, quad_load(&brick->states[state_velocity_x + axis][own])));
        quad_store(zone_values(zone, zone_travel_x + axis) + cell, quad_all(0));
        quad_store(zone_values(zone, zone_fill_yz + axis) + cell, edge);
        quad_store(zone_values(zone, state_stress_yz + axis) + cell,
                   edge * quad_load(&brick->states[state_stress_yz + axis][own]));
        normal[axis] = quad_load(&brick->states[state_stress_xx + axis][own]);
        is_used += face + edge_fill(fill + first + second, first, second);
    }
    quad dilation = quad_load(&brick->states[state_dilation][own]);
    if (brick_is_awake(brick))
        dilation =
            corrected_dilation(zone->piece, fill, dilation, quad_load(&brick->stirring[own]));
    for (int axis = 0; axis < 3; axis++)
        quad_store(zone_values(zone, state_stress_xx + axis) + cell, full * normal[axis]);
    quad_store(zone_values(zone, state_dilation) + cell, full * dilation);
    quad_store(zone_values(zone, zone_fill) + cell, full);
    quad_store(zone_values(zone, zone_flow) + cell, quad_all(0));
    for (int x = 0; x < brick_cell_side; x++)
        zone->is_active[cell + x] = is_used[x] > 0;
    for (int x = 0; x < brick_cell_side && zone->piece->model->cell_firmness; x++)
        zone_values(zone, zone_hardness)[cell + x] =
            zone->piece->model->cell_firmness(brick, own + x) / zone->piece->forging.firmness;
}

// Only cells that touch a moving brick can change.
static void leave_out_far_cells(const zone *zone, const brick *brick)
{
    static const uint64_t faces[3][2] = {{0x1111111111111111ULL, 0x8888888888888888ULL},
                                         {0x000F000F000F000FULL, 0xF000F000F000F000ULL},
                                         {0x000000000000FFFFULL, 0xFFFF000000000000ULL}};
    uint64_t near = 0;
    for (int i = 0; i < around_count; i++) {
        uint64_t touching = brick->around[i] && brick->around[i]->deforms ? UINT64_MAX : 0;
        for (int axis = 0, rest = i; axis < 3; axis++, rest /= 3)
            touching &= rest % 3 == 1 ? UINT64_MAX : faces[axis][rest % 3 / 2];
        near |= touching;
    }
    for (uint64_t far = ~near; far; far &= far - 1) {
        int cell = lowest_bit(far);
        zone->is_active[zone_cell(zone, brick, cell & 3, cell >> 2 & 3, cell >> 4)] = 0;
    }
}

FUSED void zone_cells_load(const zone *zone, const brick *brick)
{
    frame frame;
    gather_frame(brick, &frame);
    uint64_t frozen_cells = 0;
    for (int i = 0; i < around_count; i++)
        frozen_cells |= brick->around[i] ? brick->around[i]->frozen_cells : 0;
    if (frozen_cells)
        put_frozen_to_sleep(brick, &frame);
    for (int z = 0; z < brick_cell_side; z++)
        for (int y = 0; y < brick_cell_side; y++)
            load_row(zone, brick, &frame, y, z);
    if (piece_is_soft(zone->piece))
        thinning_load(zone, brick);
    if (!brick->deforms)
        leave_out_far_cells(zone, brick);
}

static inline quad unweighted(const zone *zone, int array, uint32_t cell, quad fill)
{
    return quad_where(fill > 0,
                      quad_load(zone_values(zone, array) + cell) / quad_max(fill, quad_all(1e-6F)));
}

static void store_row(const zone *zone, brick *brick, uint32_t cell, int own)
{
    const piece *piece = zone->piece;
    float stiffness = piece_squeeze_stiffness(piece);
    float most_shear = piece_is_forgeable(piece) ? stiffness : thin_yields * zone->yield;
    quad fill = quad_load(zone_values(zone, zone_fill) + cell);
    for (int axis = 0; axis < 3; axis++) {
        quad edge = quad_load(zone_values(zone, zone_fill_yz + axis) + cell);
        quad_store(&brick->states[state_velocity_x + axis][own],
                   quad_clamp(quad_load(zone_values(zone, state_velocity_x + axis) + cell),
                              -fastest_cell_metres_a_second, fastest_cell_metres_a_second));
        quad_store(&brick->states[state_stress_xx + axis][own],
                   quad_clamp(unweighted(zone, state_stress_xx + axis, cell, fill), -stiffness,
                              stiffness));
        quad_store(&brick->states[state_stress_yz + axis][own],
                   quad_clamp(unweighted(zone, state_stress_yz + axis, cell, edge), -most_shear,
                              most_shear));
    }
    quad_store(&brick->states[state_dilation][own],
               quad_clamp(unweighted(zone, state_dilation, cell, fill), -stiffness,
                          most_kept_dilation * stiffness));
    float yield_strain = zone->yield / (3 * piece_shear_stiffness(piece));
    quad_store(&brick->stirring[own],
               quad_where(fill > 0, quad_load(zone_values(zone, zone_flow) + cell)) * yield_strain);
}

// Gives empty faces the speed of their neighbours. Clay that swings into them would otherwise have
// to start from rest in each cell, as if it were dragged through water.
static void extend_velocities(const zone *zone, brick *brick, uint32_t cell, int own)
{
    if (cell < zone->strides[2] || cell + zone->strides[2] + brick_cell_side > zone->array_stride)
        return;
    for (int axis = 0; axis < 3; axis++) {
        const float *velocities = zone_values(zone, state_velocity_x + axis) + cell;
        const float *mobilities = zone_values(zone, zone_mobility_x + axis) + cell;
        quad sum = {0};
        quad weight = quad_all(1e-6F);
        for (int side = 0; side < 6; side++) {
            ptrdiff_t offset = (side & 1 ? 1 : -1) * (ptrdiff_t)zone->strides[side / 2];
            quad mobility = quad_load(mobilities + offset);
            quad fill = quad_where(mobility > 0, 1 / quad_max(mobility, quad_all(1e-6F)));
            sum += fill * quad_load(velocities + offset);
            weight += fill;
        }
        float *stored = &brick->states[state_velocity_x + axis][own];
        quad_store(stored,
                   quad_load(stored) + quad_where(quad_load(mobilities) == 0, sum / weight));
    }
}

FUSED void zone_cells_store(const zone *zone, brick *brick)
{
    quad travel = {0};
    quad stirring = {0};
    for (int row = 0; row < brick_cell_side * brick_cell_side; row++) {
        uint32_t cell = zone_cell(zone, brick, 0, row & 3, row >> 2);
        int own = row * brick_cell_side;
        store_row(zone, brick, cell, own);
        if (zone->is_bent && brick_is_awake(brick))
            extend_velocities(zone, brick, cell, own);
        quad_bits counts = quad_load(&brick->fill[own]) > 0.3F;
        stirring = quad_max(stirring, quad_where(counts, quad_load(&brick->stirring[own])));
        for (int axis = 0; axis < 3; axis++) {
            quad moved = quad_load(zone_values(zone, zone_travel_x + axis) + cell);
            travel = quad_max(travel, quad_where(counts, quad_abs(moved)));
        }
    }
    brick->travel = quad_largest(travel);
    brick->most_stirring = quad_largest(stirring);
}
