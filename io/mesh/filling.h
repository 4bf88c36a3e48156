// Fills a mesh file with clay, finely enough to keep its thin parts, and in its own colours.
#ifndef PALPA_IO_MESH_FILLING_H
#define PALPA_IO_MESH_FILLING_H

#include "io/mesh/mesh_file.h"

#include <palpa/material.h>

// Zero goes by the mesh.
typedef struct filling {
    mesh_sizing sizing;
    float spacing;
    palpa_color color;
    uint32_t most_particles; // that a spacing may be chosen for; by default, the library's limit
} filling;

// Adds it as a lump. `hooks` gets a warning for a part that is lost, a texture that cannot be read,
// and a size that is probably in other units.
bool filling_add(const char *path, filling filling, palpa_material *material,
                 const palpa_hooks *hooks, palpa_error *error);

#endif
