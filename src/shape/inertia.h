// The centre of mass and the inertia of a solid of even density.
#ifndef PALPA_SRC_SHAPE_INERTIA_H
#define PALPA_SRC_SHAPE_INERTIA_H

#include "shape/shape.h"

typedef struct inertia {
    vec3 centre;
    vec3 moments; // principal, in kg m² for each kilogram
    quat axes;    // from the principal frame to the shape's
} inertia;

// A mesh that encloses nothing counts as its convex parts, so decompose the shape first.
inertia shape_inertia(const palpa_shape *shape);

#endif
