// A world on an engine of its own, whose memory is counted. Any failure ends the program.
#ifndef PALPA_BENCH_METERED_WORLD_H
#define PALPA_BENCH_METERED_WORLD_H

#include "measuring.h"

#include <palpa/engine.h>
#include <palpa/palpa.h>

typedef struct metered_world {
    palpa_engine *engine;
    palpa_world *world;
} metered_world;

// `world` may be null.
void require(palpa_result result, const palpa_world *world);
// So may `engine_desc`.
metered_world metered_world_create(const palpa_engine_desc *engine_desc, meter *memory);
void metered_world_destroy(metered_world made);
palpa_body_id add_box(palpa_world *world, palpa_motion_type type, palpa_vec3 size,
                      palpa_vec3 position);

#endif
