// A body's shape, fetched from the engine when it is needed. Of a large one, such as a terrain,
// only the patches around hands, ropes and material are kept.
#ifndef PALPA_SRC_BODY_SHAPE_CACHE_H
#define PALPA_SRC_BODY_SHAPE_CACHE_H

#include "body/body.h"

// The part of a body's shape that lies in a box of its frame.
typedef struct shape_patch {
    palpa_body_id body;
    palpa_shape *shape; // null if nothing is there
    palpa_bounds box;
} shape_patch;

enum {
    most_spare_patches = 32
};

// The patches that are not their bodies' present ones, with the last used first. They serve hands
// that are far apart on one terrain. Zero it to start.
typedef struct shape_cache {
    shape_patch spares[most_spare_patches];
    uint32_t count;
} shape_cache;

// Makes `body->shape` current, and cover at least a box of the world.
palpa_result shape_cache_fetch(shape_cache *cache, body *body, palpa_bounds box,
                               const palpa_port *port, const palpa_hooks *hooks,
                               palpa_error *error);
// Releases the body's spare patches.
void shape_cache_forget(shape_cache *cache, const body *body);

#endif
