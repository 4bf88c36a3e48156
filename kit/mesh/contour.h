// Meshes the surface of a distance field.
#ifndef PALPA_KIT_MESH_CONTOUR_H
#define PALPA_KIT_MESH_CONTOUR_H

#include "kit/mesh/surface.h"

typedef struct distance_field {
    float (*distance)(const void *user, palpa_vec3 point); // metres; negative inside
    const void *user;
    palpa_bounds bounds; // holds the whole surface
} distance_field;

// Appends a closed surface with vertices about `spacing` apart. Fails only for lack of memory.
bool contour_field(const distance_field *field, float spacing, surface *into);

#endif
