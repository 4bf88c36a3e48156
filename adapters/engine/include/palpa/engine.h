// A physics engine for programs that have none: Jolt or Bullet, whichever Palpa was built with.
// To add hands to an engine that you already have, see jolt_guest.hpp or bullet_guest.hpp.
#ifndef PALPA_ENGINE_H
#define PALPA_ENGINE_H

#include <palpa/port.h>

typedef struct palpa_engine palpa_engine;

typedef struct palpa_engine_desc {
    uint32_t size;
    const palpa_hooks *hooks; // for warnings; the engines allocate through their own functions
    palpa_vec3 gravity;       // default (0, -9.81, 0)
    uint32_t body_capacity;   // default 8192; Bullet grows as it needs to
    uint32_t thread_count;    // including the caller's, default 1; Bullet uses only one
} palpa_engine_desc;

PALPA_API void palpa_engine_desc_init(palpa_engine_desc *desc, size_t size);
// Creates the engine. `desc` may be null for the defaults.
PALPA_API palpa_result palpa_engine_create(const palpa_engine_desc *desc, palpa_engine **engine,
                                           palpa_error *error);
// Destroy the world that uses it first.
PALPA_API void palpa_engine_destroy(palpa_engine *engine);
// Returns the port to put in palpa_world_desc. It lasts as long as the engine.
PALPA_API const palpa_port *palpa_engine_port(const palpa_engine *engine);
// Returns "Jolt" or "Bullet".
PALPA_API const char *palpa_engine_name(void);

#endif
