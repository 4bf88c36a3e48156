// The smoothing brush. It moves mass between the particles of the surface, from where the clay
// around is emptier than it would be at a flat face, to where it is fuller.
#ifndef PALPA_SRC_MATERIAL_EDIT_SMOOTHER_H
#define PALPA_SRC_MATERIAL_EDIT_SMOOTHER_H

#include "material/storage/piece.h"

#include <palpa/sculpt.h>

// A brush, in one piece's frame and spacings.
typedef struct dab {
    palpa_brush_kind kind;
    vec3 point, travel;
    float radius, strength;
    palpa_color color;
    float temperature;
} dab;

static inline bool dab_reaches(const dab *dab, const brick *brick)
{
    palpa_bounds box = {
        brick_corner(brick),
        vec3_add(brick_corner(brick), vec3_make(brick_side, brick_side, brick_side))};
    return brick->particle_count && bounds_gap_squared(box, bounds_around(dab->point, vec3_zero)) <
                                        (dab->radius + 1) * (dab->radius + 1);
}

// After a failure the piece still has all of its mass.
palpa_result smoother_dab(piece *piece, const dab *dab, palpa_error *error);

#endif
