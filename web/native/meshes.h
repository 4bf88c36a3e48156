// The workshop's surfaces, for a renderer in JavaScript.
#ifndef PALPA_WEB_MESHES_H
#define PALPA_WEB_MESHES_H

#include "kit/mesh/surface.h"

#include <palpa/rope.h>
#include <palpa/skeleton.h>

// Keeps the last surface that it made. Each of these gives null if memory runs out.
typedef struct web_mesher web_mesher;

PALPA_API web_mesher *web_mesher_create(void);
PALPA_API void web_mesher_destroy(web_mesher *mesher);

PALPA_API const surface *web_mesh_hand(web_mesher *mesher, palpa_side side,
                                       const palpa_hand_pose *pose);
PALPA_API const surface *web_mesh_shape(web_mesher *mesher, const palpa_shape *shape);
// Two surfaces in a row: the strands that wind each way.
PALPA_API const surface *web_mesh_rope(web_mesher *mesher, const palpa_rope_state *rope);

#endif
