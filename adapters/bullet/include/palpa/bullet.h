// The adapter for Bullet, with a dynamics world of its own. To use the world that you already have,
// see bullet_guest.hpp.
#ifndef PALPA_BULLET_H
#define PALPA_BULLET_H

#include <palpa/port.h>

typedef struct palpa_bullet palpa_bullet;

typedef struct palpa_bullet_desc {
    uint32_t size;
    const palpa_hooks *hooks; // for warnings; Bullet allocates through its own global functions
    palpa_vec3 gravity;       // default (0, -9.81, 0)
} palpa_bullet_desc;

PALPA_API void palpa_bullet_desc_init(palpa_bullet_desc *desc, size_t size);
// Creates an adapter whose dynamics world is tuned for things the size of a hand. `desc` may be
// null for the defaults.
PALPA_API palpa_result palpa_bullet_create(const palpa_bullet_desc *desc, palpa_bullet **bullet,
                                           palpa_error *error);
// Destroy the Palpa world that uses it first.
PALPA_API void palpa_bullet_destroy(palpa_bullet *bullet);
// Returns the port to put in palpa_world_desc. It lasts as long as the adapter.
PALPA_API const palpa_port *palpa_bullet_port(const palpa_bullet *bullet);

#endif
