// A brick's share of the surface, by marching cubes on its level field.
#ifndef PALPA_SRC_MATERIAL_SURFACE_PATCH_H
#define PALPA_SRC_MATERIAL_SURFACE_PATCH_H

#include "material/storage/brick.h"
#include "material/surface/cube_cases.h"

// Finds which edges the surface crosses, and how much room that needs. Between this and
// patch_build the counts are of that room.
void patch_plan(brick *brick, const cube_cases *cases);
palpa_result patch_reserve(patch *patch, const palpa_hooks *hooks, palpa_error *error);
void patch_build(brick *brick, const cube_cases *cases, float spacing);
// Copies it to its place in the piece's arrays, once every patch has been given one.
void patch_copy(const brick *brick, const cube_cases *cases, palpa_vertex *vertices,
                palpa_triangle *triangles);

#endif
