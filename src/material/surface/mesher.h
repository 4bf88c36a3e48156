// Brings a piece's fields and surface up to date with its particles, only where they have moved.
#ifndef PALPA_SRC_MATERIAL_SURFACE_MESHER_H
#define PALPA_SRC_MATERIAL_SURFACE_MESHER_H

#include "base/thread_pool.h"
#include "material/storage/piece.h"
#include "material/surface/cube_cases.h"

// Set `thread_pool`, and initialise `cases`.
typedef struct mesher {
    thread_pool *thread_pool;
    cube_cases cases;
    piece *piece;
    brick_list listed;
} mesher;

// Fields, patches, mass and bounds. After a failure the next call starts again.
palpa_result mesher_refresh(mesher *mesher, piece *piece, palpa_error *error);
// Joins the patches into the arrays that users read. After a failure those are the old ones.
palpa_result mesher_publish(mesher *mesher, piece *piece, piece_list *pieces, palpa_error *error);

#endif
