// The typed arrays of a glTF file.
#include "io/array.h"
#include "io/failure.h"
#include "io/gltf.h"

#include <palpa/vector_math.h>

#include <string.h>

enum {
    gltf_byte = 5120,
    gltf_unsigned_byte,
    gltf_short,
    gltf_unsigned_short,
};

// 0 for a type that glTF lacks.
static size_t component_bytes(size_t type)
{
    return type == gltf_byte || type == gltf_unsigned_byte     ? 1
           : type == gltf_short || type == gltf_unsigned_short ? 2
           : type == gltf_unsigned_int || type == gltf_float   ? 4
                                                               : 0;
}

float gltf_unit_of(const json_t *accessor)
{
    static const float largest[] = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX};
    size_t type = gltf_size_at(accessor, "componentType", 0);
    return json_is_true(json_object_get(accessor, "normalized")) && type >= gltf_byte &&
                   type <= gltf_unsigned_short
               ? 1 / largest[type - gltf_byte]
               : 1;
}

double gltf_component(const gltf_accessor *accessor, size_t item, int component)
{
    union {
        int8_t byte;
        uint8_t unsigned_byte;
        int16_t half;
        uint16_t unsigned_half;
        uint32_t word;
        float real;
    } read = {.word = 0};
    int type = accessor->component_type;
    size_t size = component_bytes(type);
    memcpy(&read, accessor->first + item * accessor->stride + component * size, size);
    double value = type == gltf_float   ? read.real
                   : type == gltf_byte  ? read.byte
                   : type == gltf_short ? (double)read.half
                                        : (double)read.word;
    return value * accessor->unit;
}

vec3 gltf_vec3(const gltf_accessor *accessor, size_t item)
{
    return vec3_make((float)gltf_component(accessor, item, 0),
                     (float)gltf_component(accessor, item, 1),
                     (float)gltf_component(accessor, item, 2));
}

static size_t item_bytes(const gltf_accessor *accessor)
{
    return accessor->width * component_bytes(accessor->component_type);
}

// Finds the items of an accessor whose type and count are known, where `place` says that they are.
static bool locate(gltf *gltf, const json_t *place, gltf_accessor *accessor)
{
    const json_t *index = json_object_get(place, "bufferView");
    gltf_bytes view;
    if (!gltf_read_view(gltf, index, &view))
        return false;
    size_t size = item_bytes(accessor);
    size_t stride = gltf_size_at(gltf_item(gltf, "bufferViews", index), "byteStride", 0);
    size_t offset = gltf_size_at(place, "byteOffset", 0);
    accessor->stride = stride ? stride : size;
    double end = (double)offset + (double)accessor->stride * ((double)accessor->count - 1);
    if (accessor->stride < size || offset > view.size || end + (double)size > (double)view.size)
        return FAILURE(gltf->error, "an accessor runs past the end of bufferViews[%zu]",
                       gltf_size(index, 0));
    accessor->first = view.first + offset;
    return true;
}

// An accessor with no view is all zeros, and a sparse one has some of its items replaced.
static bool apply_sparse(gltf *gltf, const json_t *sparse, gltf_accessor *accessor)
{
    size_t size = item_bytes(accessor);
    if (!asset_count_bytes(gltf->asset, (double)accessor->count * (double)size, gltf->error))
        return false;
    uint8_t *items = accessor->owned = calloc(accessor->count * size + 1, 1);
    if (!items)
        return OUT_OF_MEMORY(gltf->error);
    for (size_t index = 0; accessor->first && index < accessor->count; index++)
        memcpy(items + index * size, accessor->first + index * accessor->stride, size);
    accessor->first = items;
    accessor->stride = size;
    if (!sparse)
        return true;
    const json_t *indices = json_object_get(sparse, "indices");
    size_t type = gltf_size_at(indices, "componentType", 0);
    if (!component_bytes(type))
        return FAILURE(gltf->error, "a sparse accessor's indices have no known type");
    gltf_accessor values = *accessor;
    values.count = gltf_size_at(sparse, "count", 0);
    gltf_accessor places = {
        .count = values.count, .width = 1, .component_type = (int)type, .unit = 1};
    if (!locate(gltf, indices, &places) ||
        !locate(gltf, json_object_get(sparse, "values"), &values))
        return false;
    for (size_t index = 0; index < places.count; index++) {
        double place = gltf_component(&places, index, 0);
        if (!(place >= 0 && place < (double)accessor->count))
            return FAILURE(gltf->error, "a sparse accessor replaces an item that it lacks");
        memcpy(items + (size_t)place * size, values.first + index * values.stride, size);
    }
    return true;
}

static int width_of(const json_t *accessor)
{
    static const struct {
        const char *type;
        int width;
    } widths[] = {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}};
    for (size_t index = 0; index < LENGTH_OF(widths); index++)
        if (gltf_text_is(accessor, "type", widths[index].type))
            return widths[index].width;
    return 0;
}

bool gltf_read_accessor(gltf *gltf, const json_t *index, int width, gltf_accessor *accessor)
{
    *accessor = (gltf_accessor){0};
    if (!index)
        return true;
    const json_t *described = gltf_item(gltf, "accessors", index);
    if (!described)
        return false;
    size_t type = gltf_size_at(described, "componentType", 0);
    if (!component_bytes(type) || width_of(described) < width)
        return FAILURE(gltf->error, "accessors[%zu] has the wrong type for its use",
                       gltf_size(index, 0));
    *accessor = (gltf_accessor){.count = gltf_size_at(described, "count", 0),
                                .width = width_of(described),
                                .component_type = (int)type,
                                .unit = gltf_unit_of(described)};
    const json_t *sparse = json_object_get(described, "sparse");
    return (!json_object_get(described, "bufferView") || locate(gltf, described, accessor)) &&
           ((accessor->first && !sparse) || apply_sparse(gltf, sparse, accessor));
}
