#include "material/brick.h"

#include <string.h>

// Long enough for clay that a tool has left to spring back.
static const float waking_seconds = 0.25F;
static const float empty_field[brick_samples];

void brick_gather(const brick *brick, field field, float halo[halo_samples])
{
    const float *sources[around_count];
    for (int i = 0; i < around_count; i++)
        sources[i] = brick->around[i] ? brick->around[i]->fields[field] : empty_field;
    for (int z = -halo_width; z < brick_side + halo_width; z++)
        for (int y = -halo_width; y < brick_side + halo_width; y++) {
            const float *const *row = &sources[around_index(0, y >> 3, z >> 3)];
            int start = sample_index(0, y & 7, z & 7);
            float *copy = &halo[halo_index(0, y, z)];
            memcpy(copy - halo_width, row[-1] + start + brick_side - halo_width,
                   halo_width * sizeof *copy);
            memcpy(copy, row[0] + start, brick_side * sizeof *copy);
            memcpy(copy + brick_side, row[1] + start, halo_width * sizeof *copy);
        }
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

palpa_result brick_add_particle(brick *brick, particle added, const palpa_hooks *hooks,
                                palpa_error *error)
{
    if (!brick->tile && !(brick->tile = memory_allocate(hooks, tile_samples, sizeof(quad), error)))
        return PALPA_ERROR_MEMORY;
    if (brick->particle_count == brick->particle_capacity) {
        // A full brick holds about 512, so doubling would waste nearly half of all the memory.
        uint32_t capacity = brick->particle_capacity + brick->particle_capacity / 2 + 72;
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
