// Where a held scaffold would land.
#ifndef PALPA_SRC_SCAFFOLD_LANDING_H
#define PALPA_SRC_SCAFFOLD_LANDING_H

#include "scaffold/grid.h"
#include "scaffold/site.h"

// Zero it when the scaffold is taken.
typedef struct landing {
    bool is_aimed;
    quat hand_rotation; // smoothed: at the end of a ray, a tremor is centimetres
    vec3 ray_end;
    bool has_surface;
    bool is_squared; // with the surface's own axes
} landing;

// Casts the ray of the hand that holds `white`. If it meets a surface, the grid's pose is put
// there.
palpa_result landing_aim(landing *landing, site *site, const palpa_scaffold_desc *desc,
                         const body *white, grid *grid);

#endif
