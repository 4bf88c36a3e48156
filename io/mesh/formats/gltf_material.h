// The base colour of a glTF material.
#ifndef PALPA_IO_MESH_FORMATS_GLTF_MATERIAL_H
#define PALPA_IO_MESH_FORMATS_GLTF_MATERIAL_H

#include "io/mesh/formats/gltf.h"

typedef struct gltf_material {
    int32_t paint;
    palpa_vec3 color;
    size_t coordinate_set;
    float offset[2], scale[2], radians; // of the texture's coordinates
} gltf_material;

// `source` may be null. A picture that cannot be read is added as an empty texture.
bool gltf_read_material(gltf *gltf, const cgltf_material *source, gltf_material *material);
// Sets the vertex's place in the texture, from its coordinates.
void gltf_material_map(const gltf_material *material, float u, float v, asset_vertex *vertex);

#endif
