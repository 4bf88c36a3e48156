// A body's shape, fetched from the engine when it is needed. Of a large one, such as a terrain,
// only the patches around hands, ropes and material are kept.
#ifndef PALPA_SRC_BODY_SHAPE_CACHE_H
#define PALPA_SRC_BODY_SHAPE_CACHE_H

#include "body/body.h"

// Makes `body->shape` current, and cover at least a box of the world.
palpa_result shape_cache_fetch(body *body, palpa_bounds box, const palpa_port *port,
                               const palpa_hooks *hooks, palpa_error *error);
void shape_cache_free(body *body);

#endif
