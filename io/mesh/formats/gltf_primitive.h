// One primitive of a glTF mesh, with its base colour.
#ifndef PALPA_IO_MESH_FORMATS_GLTF_PRIMITIVE_H
#define PALPA_IO_MESH_FORMATS_GLTF_PRIMITIVE_H

#include "io/mesh/formats/gltf.h"

// What moves a node's mesh into the file's space.
typedef struct gltf_placing {
    asset_influence rigid;
    const asset_influence *joints; // of its skin, with no weights; one with no matrix is left out
    size_t joint_count;
    const float *morph_weights;
    size_t morph_weight_count;
} gltf_placing;

// Adds its triangles to the asset. Points and lines are left out.
bool gltf_add_primitive(gltf *gltf, const cgltf_primitive *source, const gltf_placing *placing);

#endif
