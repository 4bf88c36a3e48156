// The adapter for Jolt Physics, with a physics system of its own. To use the system that you
// already have, see jolt_guest.hpp.
#ifndef PALPA_JOLT_H
#define PALPA_JOLT_H

#include <palpa/port.h>

typedef struct palpa_jolt palpa_jolt;

typedef struct palpa_jolt_desc {
    uint32_t size;
    const palpa_hooks *hooks; // for warnings; Jolt allocates through its own global functions
    palpa_vec3 gravity;       // default (0, -9.81, 0)
    uint32_t body_capacity;   // default 8192
    uint32_t thread_count;    // including the caller's, default 1; results do not depend on it
} palpa_jolt_desc;

PALPA_API void palpa_jolt_desc_init(palpa_jolt_desc *desc, size_t size);
// Creates an adapter whose physics system is tuned for things the size of a hand. `desc` may be
// null for the defaults.
PALPA_API palpa_result palpa_jolt_create(const palpa_jolt_desc *desc, palpa_jolt **jolt,
                                         palpa_error *error);
// Destroy the world that uses it first.
PALPA_API void palpa_jolt_destroy(palpa_jolt *jolt);
// Returns the port to put in palpa_world_desc. It lasts as long as the adapter.
PALPA_API const palpa_port *palpa_jolt_port(const palpa_jolt *jolt);

#endif
