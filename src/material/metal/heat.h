// Heat in metal. Particles carry it; each step pools it in their cells, passes it between those and
// through the surface, and hands it back. Whatever one cell gains from another, that one loses.
#ifndef PALPA_SRC_MATERIAL_METAL_HEAT_H
#define PALPA_SRC_MATERIAL_METAL_HEAT_H

#include "base/thread_pool.h"
#include "material/contact/tools.h"
#include "material/metal/metal.h"

// Finds the cells' temperatures, and the piece's range, from its particles.
void heat_measure(piece *piece, thread_pool *thread_pool);
// Marks the surface as stale when its glow has changed enough to see.
void heat_step(piece *piece, const tools *tools, thread_pool *thread_pool, float seconds);

// In °C: at a place within a brick, and at a point of the piece's frame in metres. Away from the
// metal, both give its mean.
float heat_in_brick(const piece *piece, const brick *brick, vec3 place);
float heat_at(const piece *piece, vec3 point);

#endif
