#include "material/brick.h"

#include <string.h>

// Long enough for clay that a tool has left to spring back.
static const float waking_seconds = 0.25F;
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
    if (!brick->tile && !(brick->tile = memory_allocate(hooks, 1, sizeof(tile), error)))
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
