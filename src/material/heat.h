// Heat in metal. Particles carry it; each step pools it in their cells, passes it between those and
// through the surface, and hands it back. Whatever one cell gains from another, that one loses.
#ifndef PALPA_SRC_MATERIAL_HEAT_H
#define PALPA_SRC_MATERIAL_HEAT_H

#include "base/crew.h"
#include "material/metal.h"
#include "material/tools.h"

// Finds the cells' temperatures, and the piece's range, from its particles.
void heat_measure(piece *piece, crew *crew);
// Marks the surface as stale when its glow has changed enough to see.
void heat_step(piece *piece, const tools *tools, crew *crew, float seconds);

// In °C: at a place within a brick, and at a point of the piece's frame in metres. Away from the
// metal, both give its mean.
float heat_in_brick(const piece *piece, const brick *brick, vec3 place);
float heat_at(const piece *piece, vec3 point);

#endif
