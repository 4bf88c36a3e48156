// The Draco library's decoder, for C.
#ifndef PALPA_IO_MESH_FORMATS_DRACO_MESH_H
#define PALPA_IO_MESH_FORMATS_DRACO_MESH_H

#include <palpa/base.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct draco_mesh draco_mesh;

// Null if the bytes are damaged, or memory runs out.
draco_mesh *draco_mesh_decode(const uint8_t *bytes, size_t size);
void draco_mesh_free(draco_mesh *mesh);

size_t draco_mesh_vertex_count(const draco_mesh *mesh);
size_t draco_mesh_corner_count(const draco_mesh *mesh);
void draco_mesh_get_corners(const draco_mesh *mesh, uint32_t *corners);
// Writes `width` numbers for each vertex. Integers are multiplied by `unit`. False if there is no
// such attribute.
bool draco_mesh_get_attribute(draco_mesh *mesh, size_t id, int width, float unit, float *values);

#ifdef __cplusplus
}
#endif

#endif
