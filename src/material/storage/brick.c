#include "material/storage/brick.h"

#include <string.h>

// Long enough for clay that a tool has left to spring back.
static const float waking_seconds = 0.12F;
static const float empty_field[brick_samples];

void brick_gather(const brick *brick, field field, float halo[halo_samples])
{
    for (int i = 0; i < around_count; i += 3) {
        const float *sources[3];
        for (int x = 0; x < 3; x++)
            sources[x] = brick->around[i + x] ? brick->around[i + x]->fields[field] : empty_field;
        const int starts[4] = {-halo_width, 0, brick_side, brick_side + halo_width};
        const int *ys = &starts[i / 3 % 3];
        const int *zs = &starts[i / 9];
        for (int z = zs[0]; z < zs[1]; z++)
            for (int y = ys[0], from = sample_index(0, y & 7, z & 7); y < ys[1];
                 y++, from += brick_side) {
                float *copy = &halo[halo_index(0, y, z)];
                memcpy(copy - halo_width, sources[0] + from + brick_side - halo_width,
                       halo_width * sizeof *copy);
                memcpy(copy, sources[1] + from, brick_side * sizeof *copy);
                memcpy(copy + brick_side, sources[2] + from, halo_width * sizeof *copy);
            }
    }
}

// Bit 0, 1 and 2 for the neighbour below, the brick itself and the neighbour above.
static uint32_t sides_reached(float lowest, float highest, float reach)
{
    return (lowest < reach ? 1U : 0) | 2U | (highest >= brick_side - reach ? 4U : 0);
}

uint32_t brick_neighbours_reached(quad lowest, quad highest, float reach)
{
    uint32_t x = sides_reached(lowest[0], highest[0], reach);
    uint32_t y = sides_reached(lowest[1], highest[1], reach);
    uint32_t z = sides_reached(lowest[2], highest[2], reach);
    uint32_t reached = 0;
    for (int i = 0; i < around_count; i++)
        reached |= (x >> i % 3 & y >> i / 3 % 3 & z >> i / 9 & 1U) << i;
    return reached;
}

uint32_t brick_reach_of_flow(const brick *brick, float strain)
{
    const float reach = 2 * cell_side;
    if (brick->most_stirring <= strain)
        return 0;
    quad lowest = quad_all(brick_side);
    quad highest = quad_all(0);
    for (int i = 0; i < brick_cells; i++)
        if (brick->stirring[i] > strain) {
            quad centre =
                (quad){(float)(i & 3), (float)(i >> 2 & 3), (float)(i >> 4), 0} * cell_side + 1;
            lowest = quad_min(lowest, centre);
            highest = quad_max(highest, centre);
        }
    return brick_neighbours_reached(lowest, highest, reach);
}

void brick_wake(brick *brick)
{
    brick->awake_seconds = waking_seconds;
}

void brick_disturb(brick *brick)
{
    for (int i = 0; i < around_count; i++)
        if (brick->around[i])
            brick_wake(brick->around[i]);
}

void brick_stir(brick *brick, float strain)
{
    brick_disturb(brick);
    for (int i = 0; i < brick_cells; i++)
        brick->stirring[i] = float_max(brick->stirring[i], strain);
}

palpa_result brick_add_particle(brick *brick, particle added, const palpa_hooks *hooks,
                                palpa_error *error)
{
    if (!brick->tile && !(brick->tile = memory_allocate(hooks, 1, sizeof(tile), error)))
        return PALPA_ERROR_MEMORY;
    if (brick->particle_count == brick->particle_capacity) {
        // A full brick holds about 512, so doubling would waste nearly half of all the memory.
        uint32_t capacity = brick->particle_capacity + brick->particle_capacity / 5 + 56;
        particle *grown = memory_allocate(hooks, capacity, sizeof *grown, error);
        if (!grown)
            return PALPA_ERROR_MEMORY;
        if (brick->particles)
            memcpy(grown, brick->particles, brick->particle_count * sizeof *grown);
        memory_free(hooks, brick->particles);
        brick->particles = grown;
        brick->particle_capacity = capacity;
    }
    // Those that are leaving stay last.
    uint32_t place = brick->particle_count++ - brick->leaving_count;
    brick->particles[brick->particle_count - 1] = brick->particles[place];
    brick->particles[place] = added;
    brick->has_moved = true;
    return PALPA_OK;
}

void brick_free(brick *brick, const palpa_hooks *hooks)
{
    memory_free(hooks, brick->particles);
    memory_free(hooks, brick->tile);
    memory_free(hooks, brick->patch.vertices);
    memory_free(hooks, brick->patch.triangles);
    memory_free(hooks, brick->patch.probes);
    memory_free(hooks, brick);
}
