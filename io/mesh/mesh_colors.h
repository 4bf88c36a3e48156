// A mesh's colours for the clay that fills it. Each particle takes the colour of the nearest
// surface, averaged over about its own size.
#ifndef PALPA_IO_MESH_MESH_COLORS_H
#define PALPA_IO_MESH_MESH_COLORS_H

#include "io/mesh/cell_grid.h"
#include "io/mesh/formats/asset.h"

#include <palpa/material.h>

typedef struct mesh_colors {
    const palpa_shape *mesh;
    cell_grid grid;
    // The last answer, which holds for points within `last_radius` of the last point.
    palpa_vec3 last_point;
    float last_radius;
    palpa_color last_color;
} mesh_colors;

// Makes `lump`, whose shape and spacing are set, take its colours from `colors`, if the asset has
// any. `hooks` gets a warning for a texture that cannot be read.
void mesh_colors_attach(mesh_colors *colors, const asset *asset, palpa_lump_desc *lump,
                        const palpa_hooks *hooks);
void mesh_colors_free(mesh_colors *colors);

#endif
