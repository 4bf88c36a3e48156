#include "material/advect.h"

#include "material/level.h"

#include <string.h>

// In spacings. Further would take a particle past its brick's neighbour.
static const float longest_travel = 3.5F;
// Evening out takes this share of its full step for each unit of strain, and at most the next.
static const float evening_gain = 25;
static const float most_evening = 1;
static const float least_stirring = 1e-3F;
static const float longest_evening = 0.25F;
// A sheared lattice would open in slices, and no slope can tell its rows apart; so flow also
// scatters the particles, by this many spacings for the square root of a unit of strain.
static const float scatter_spacings = 0.5F;
static const float gathering_gain = 4;
// Kneading this hard closes an old cut.
static const float healing_stirring = 0.03F;

enum {
    flow_side = brick_cell_side + 2
};

// A cell's travel as a function of place, times a weight: the offset, with the weight in its last
// lane, and the stretch along each axis. Empty cells have no say, which extends the field outward.
typedef struct cell_flow {
    quad offset, stretch;
} cell_flow;

static void gather_flow(const zone *zone, const brick *brick, cell_flow *flows)
{
    const float *fills = zone_values(zone, zone_fill);
    const float *x = zone_values(zone, zone_travel_x);
    const float *y = zone_values(zone, zone_travel_y);
    const float *z = zone_values(zone, zone_travel_z);
    float scale = 1 / zone->piece->spacing;
    for (int row = 0; row < flow_side * flow_side; row++) {
        int cell_y = row % flow_side - 1;
        int cell_z = row / flow_side - 1;
        uint32_t cell = zone_cell(zone, brick, -1, cell_y, cell_z);
        quad lower_faces = {-2.5F, (float)(2 * cell_y) - 0.5F, (float)(2 * cell_z) - 0.5F, 0};
        for (int i = 0; i < flow_side; i++, cell++, lower_faces[0] += cell_side) {
            quad lower = (quad){x[cell], y[cell], z[cell], 0} * scale;
            quad upper = (quad){x[cell + 1], y[cell + zone->strides[1]], z[cell + zone->strides[2]], 0} * scale;
            quad stretch = (upper - lower) / cell_side;
            float weight = float_min(1.5F * fills[cell], 1);
            *flows++ = (cell_flow){(lower - stretch * lower_faces + (quad){0, 0, 0, 1}) * weight,
                                   stretch * weight};
        }
    }
}

static inline quad travel_at(const cell_flow *flows, quad place)
{
    quad cells = place * 0.5F + 0.75F; // evening may have taken it a little outside the brick
    quad_bits whole = __builtin_convertvector(cells, quad_bits);
    quad share = cells - __builtin_convertvector(whole, quad);
    const cell_flow *corner = &flows[(whole[2] * flow_side + whole[1]) * flow_side + whole[0]];
    quad rows[4];
    for (int i = 0; i < 4; i++) {
        const cell_flow *row = corner + ((i >> 1) * flow_side + (i & 1)) * flow_side;
        quad lower = row[0].offset + row[0].stretch * place;
        rows[i] = lower + (row[1].offset + row[1].stretch * place - lower) * share[0];
    }
    quad lower = rows[0] + (rows[1] - rows[0]) * share[1];
    quad sum = lower + (rows[2] + (rows[3] - rows[2]) * share[1] - lower) * share[2];
    return sum / float_max(sum[3], 1e-6F) * (quad){1, 1, 1, 0};
}

void advect_with_cells(const zone *zone, brick *brick)
{
    cell_flow flows[flow_side * flow_side * flow_side];
    gather_flow(zone, brick, flows);
    for (particle *each = brick->particles, *end = each + brick->particle_count; each < end; each++) {
        quad place = quad_load(&each->position.x);
        quad_store(&each->position.x,
                   place + quad_clamp(travel_at(flows, place), -longest_travel, longest_travel));
    }
}

static inline quad slope_at(const float *halo, int index, vec3 share)
{
    const float *at = halo + index;
    const int layer = halo_side * halo_side;
    const float corners[8] = {at[0],     at[1],         at[halo_side],         at[halo_side + 1],
                              at[layer], at[layer + 1], at[layer + halo_side], at[layer + halo_side + 1]};
    return trilinear_slope(corners, share);
}

// From -1/2 to 1/2 in each of three lanes, and the same for the same particle in the same place.
static inline quad noise_of(const particle *particle)
{
    uint32_t bits[3];
    memcpy(bits, &particle->position, sizeof bits);
    uint32_t hash = (bits[0] ^ bits[1] * 0x85EBCA6BU ^ bits[2] * 0xC2B2AE35U) * 0x9E3779B1U;
    hash = (hash ^ hash >> 15) * 0x2C1B3C6DU;
    quad_bits lanes = {(int32_t)(hash >> 22), (int32_t)(hash >> 12 & 1023), (int32_t)(hash >> 2 & 1023), 0};
    return __builtin_convertvector(lanes, quad) / 1023 - 0.5F;
}

void advect_evenly(brick *brick, bool heals_cuts)
{
    if (brick->most_stirring < least_stirring)
        return;
    float crowding[halo_samples];
    float smooth[halo_samples];
    brick_gather(brick, field_density, crowding);
    brick_gather(brick, field_smooth, smooth);
    for (int i = 0; i < halo_samples; i += 4)
        quad_store(&crowding[i], quad_max((quad_load(&crowding[i]) + quad_load(&smooth[i])) / 2 - 1,
                                          quad_all(0)));
    for (particle *each = brick->particles, *end = each + brick->particle_count; each < end; each++) {
        quad place = quad_load(&each->position.x);
        quad_bits whole = __builtin_convertvector(place, quad_bits);
        float stirring = brick->stirring[cell_index(whole[0] >> 1, whole[1] >> 1, whole[2] >> 1)];
        if (stirring < least_stirring)
            continue;
        quad share = place - __builtin_convertvector(whole, quad);
        vec3 shares = {share[0], share[1], share[2]};
        int index = halo_index(whole[0], whole[1], whole[2]);
        quad step = -slope_at(crowding, index, shares);
        if (smooth[index] < 0.9F) {
            quad around = slope_at(smooth, index, shares);
            step += around * (gathering_gain * float_max(surface_level - around[3], 0));
        }
        step *= float_min(evening_gain * stirring, most_evening);
        step += noise_of(each) * (scatter_spacings * sqrtf(stirring));
        quad_store(&each->position.x,
                   place + quad_clamp(step, -longest_evening, longest_evening) * (quad){1, 1, 1, 0});
        if (heals_cuts && stirring > healing_stirring)
            each->side = 0;
    }
}

void advect_sort_leavers(brick *brick)
{
    particle *particles = brick->particles;
    uint32_t staying = brick->particle_count;
    for (uint32_t i = staying; i-- > 0;) {
        quad place = quad_load(&particles[i].position.x);
        if ((quad_mask((place >= 0) & (place < brick_side)) & 7) == 7)
            continue;
        // Only the neighbours are sure to be found.
        quad near = quad_clamp(place, -brick_side, 2 * brick_side - 1);
        particle leaver = particles[i];
        leaver.position = vec3_make(near[0], near[1], near[2]);
        particles[i] = particles[--staying];
        particles[staying] = leaver;
    }
    brick->leaving_count = brick->particle_count - staying;
    brick->has_moved = true;
}
