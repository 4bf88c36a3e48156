// The gap between a shape and a finger's bone: a capsule whose radius changes along it.
#ifndef PALPA_SRC_SHAPE_TAPER_H
#define PALPA_SRC_SHAPE_TAPER_H

#include "shape/mesh.h"

// What a search may overlook: little at a touch, and more where only a stride depends on it.
static const float slack_metres = 1e-5F;
static const float slack_share_of_gap = 0.3F;

static inline float slack_at(float gap)
{
    const float touching_metres = 1e-3F;
    return slack_metres + slack_share_of_gap * float_max(fabsf(gap) - touching_metres, 0);
}

typedef struct taper {
    vec3 start, along;
    float radius, widening; // at the start, and how much more at the end
} taper;

typedef struct taper_gap {
    float gap;      // skin to surface, metres; negative inside
    float share;    // where along the taper
    vec3 normal;    // out of the shape
    bool is_behind; // nearest to the back of a triangle, and so perhaps inside
} taper_gap;

// Against a mesh or a hull this measures to the nearest triangle from either side, so it does not
// notice a taper that is wholly inside.
// `leaf_hint` may hold anything; keeping it between nearby queries makes them faster.
taper_gap shape_taper_gap(const palpa_shape *shape, const taper *taper, uint32_t *leaf_hint);
bool shape_is_convex(const palpa_shape *shape);
taper_gap mesh_taper_gap(const mesh *mesh, const taper *taper, uint32_t *leaf_hint);

static inline vec3 taper_point(const taper *taper, float share)
{
    return vec3_add_scaled(taper->start, taper->along, share);
}

// The gap at one place on the taper, which is `offset` from the surface.
static inline taper_gap taper_gap_at(const taper *taper, float share, vec3 offset)
{
    float distance = vec3_length(offset);
    return (taper_gap){distance - taper->radius - share * taper->widening, share,
                       distance > 1e-9F ? vec3_scale(offset, 1 / distance) : vec3_unit_y, false};
}

#endif
