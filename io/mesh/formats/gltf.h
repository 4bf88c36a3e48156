// A glTF 2.0 file as cgltf reads it, and the numbers that its accessors describe.
#ifndef PALPA_IO_MESH_FORMATS_GLTF_H
#define PALPA_IO_MESH_FORMATS_GLTF_H

#include "io/mesh/formats/asset.h"

#include <cgltf.h>

typedef struct gltf_bytes {
    const uint8_t *first;
    size_t size;
} gltf_bytes;

typedef struct gltf {
    const char *path;
    cgltf_data *data;
    double parsed_bytes;                  // all that cgltf has asked for
    bool is_first_version;                // glTF 1.0, which cgltf refuses
    input_file *buffers, *unpacked_views; // each is read when it is first needed
    int32_t *bones;                       // for each node, 1 + the index of its bone, or 0
    asset *asset;
    palpa_error *error;
} gltf;

typedef struct gltf_accessor {
    const uint8_t *first; // null for one that the file leaves out
    size_t count, stride;
    cgltf_type type;
    cgltf_component_type component_type;
    bool is_normalized;
    void *owned; // for the caller to free
} gltf_accessor;

// Call gltf_close after a failure too. Each part of the file is validated only when it is used, so
// that a fault in an animation, say, does not matter.
bool gltf_open(gltf *gltf, input_file *file);
void gltf_close(gltf *gltf);

// Null if there is none of that name.
const cgltf_accessor *gltf_attribute(const cgltf_attribute *attributes, size_t count,
                                     const char *name);

bool gltf_read_uri(gltf *gltf, const char *uri, input_file *file);
// The bytes are decompressed, and aligned for a float.
bool gltf_read_view(gltf *gltf, const cgltf_buffer_view *view, gltf_bytes *bytes);

// If `source` is null, the accessor is left empty. It must have at least `width` components.
bool gltf_read_accessor(gltf *gltf, const cgltf_accessor *source, int width,
                        gltf_accessor *accessor);
// What a component of an accessor's type is multiplied by. The accessor may be null.
float gltf_unit_of(const cgltf_accessor *accessor);
double gltf_component(const gltf_accessor *accessor, size_t item, int component);
palpa_vec3 gltf_vec3(const gltf_accessor *accessor, size_t item);

#endif
