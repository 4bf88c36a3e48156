// The parts of a glTF 2.0 file: its JSON, and the numbers that its accessors describe.
#ifndef PALPA_IO_GLTF_H
#define PALPA_IO_GLTF_H

#include "io/asset.h"

#include <jansson.h>

typedef struct gltf_bytes {
    const uint8_t *first;
    size_t size;
} gltf_bytes;

typedef struct gltf {
    const char *path;
    json_t *json;
    gltf_bytes binary_chunk;
    input_file *buffers, *unpacked_views; // each is read when it is first needed
    int32_t *bones;                       // for each node, 1 + the index of its bone, or 0
    asset *asset;
    palpa_error *error;
} gltf;

typedef struct gltf_accessor {
    const uint8_t *first; // null for one that the file leaves out
    size_t count, stride;
    int width, component_type;
    float unit;  // what a normalized integer is multiplied by; otherwise 1
    void *owned; // for the caller to free
} gltf_accessor;

enum {
    gltf_unsigned_int = 5125,
    gltf_float = 5126,
};

// Call gltf_close after a failure too.
bool gltf_open(gltf *gltf, const input_file *file);
void gltf_close(gltf *gltf);

// A whole number that is not negative: `absent` if there is no such value, or SIZE_MAX if it is
// anything else.
size_t gltf_size(const json_t *value, size_t absent);
size_t gltf_size_at(const json_t *object, const char *key, size_t absent);
// Leaves any that the object lacks as they are.
void gltf_floats(const json_t *object, const char *key, size_t count, float *values);
bool gltf_text_is(const json_t *object, const char *key, const char *text);
json_t *gltf_extension(const json_t *object, const char *name);
// The item of one of the file's lists. Null, with the cause, if `index` names none.
json_t *gltf_item(const gltf *gltf, const char *list, const json_t *index);

bool gltf_read_uri(gltf *gltf, const char *uri, input_file *file);
bool gltf_read_view(gltf *gltf, const json_t *index, gltf_bytes *bytes);

// One with no index is left empty. It must have at least `width` components.
bool gltf_read_accessor(gltf *gltf, const json_t *index, int width, gltf_accessor *accessor);
// What a component of an accessor's type is multiplied by.
float gltf_unit_of(const json_t *accessor);
double gltf_component(const gltf_accessor *accessor, size_t item, int component);
palpa_vec3 gltf_vec3(const gltf_accessor *accessor, size_t item);

#endif
