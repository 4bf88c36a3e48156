// A glTF file's container, buffers and buffer views.
#include "io/gltf.h"

#include "io/array.h"
#include "io/failure.h"

#include <glib.h>
#include <meshoptimizer.h>
#include <string.h>

enum {
    glb_header_bytes = 12,
    chunk_header_bytes = 8,
};

static const char meshopt_extension[] = "EXT_meshopt_compression";

size_t gltf_size(const json_t *value, size_t absent)
{
    if (!value)
        return absent;
    double number = json_is_number(value) ? json_number_value(value) : -1;
    return number >= 0 && number < UINT32_MAX && number == (double)(size_t)number ? (size_t)number
                                                                                  : SIZE_MAX;
}

size_t gltf_size_at(const json_t *object, const char *key, size_t absent)
{
    return gltf_size(json_object_get(object, key), absent);
}

void gltf_floats(const json_t *object, const char *key, size_t count, float *values)
{
    const json_t *list = json_object_get(object, key);
    for (size_t index = 0; index < count && index < json_array_size(list); index++)
        values[index] = (float)json_number_value(json_array_get(list, index));
}

bool gltf_text_is(const json_t *object, const char *key, const char *text)
{
    return g_strcmp0(json_string_value(json_object_get(object, key)), text) == 0;
}

json_t *gltf_extension(const json_t *object, const char *name)
{
    return json_object_get(json_object_get(object, "extensions"), name);
}

json_t *gltf_item(const gltf *gltf, const char *list, const json_t *index)
{
    json_t *items = json_object_get(gltf->json, list);
    json_t *item = json_array_get(items, gltf_size(index, SIZE_MAX));
    if (json_is_object(item))
        return item;
    if (json_is_number(index))
        failure_describe(gltf->error, "it uses %s[%g], and has %zu", list, json_number_value(index),
                         json_array_size(items));
    else
        failure_describe(gltf->error, "expected the index of one of its %s", list);
    return NULL;
}

static size_t word_at(const input_file *file, size_t offset)
{
    uint32_t word;
    memcpy(&word, file->bytes + offset, sizeof word);
    return word;
}

// A GLB file has a chunk of JSON, and then may have one of bytes.
static bool split_chunks(gltf *gltf, const input_file *file, gltf_bytes *text)
{
    gltf_bytes *chunks[] = {text, &gltf->binary_chunk};
    if (file->size < glb_header_bytes + chunk_header_bytes)
        return FAILURE(gltf->error, "it is cut short");
    size_t offset = glb_header_bytes;
    for (size_t index = 0; index < LENGTH_OF(chunks) && offset + chunk_header_bytes <= file->size;
         index++) {
        size_t size = word_at(file, offset);
        offset += chunk_header_bytes;
        if (size > file->size - offset)
            return FAILURE(gltf->error, "it is cut short: it has %zu of %zu bytes", file->size,
                           word_at(file, glb_header_bytes - sizeof(uint32_t)));
        *chunks[index] = (gltf_bytes){(const uint8_t *)file->bytes + offset, size};
        offset += size;
    }
    return true;
}

// Those that change only how it looks or behaves cannot make its shape or its bones wrong.
static bool is_supported(const char *extension)
{
    static const char *const starts[] = {"KHR_mesh_quantization",
                                         meshopt_extension,
                                         "KHR_draco_mesh_compression",
                                         "EXT_mesh_gpu_instancing",
                                         "KHR_materials_",
                                         "KHR_texture_",
                                         "EXT_texture_",
                                         "MSFT_texture_",
                                         "KHR_technique",
                                         "KHR_lights_",
                                         "EXT_lights_",
                                         "KHR_animation_",
                                         "VRM"};
    for (size_t index = 0; index < LENGTH_OF(starts); index++)
        if (g_str_has_prefix(extension, starts[index]))
            return true;
    return false;
}

static size_t count_of(const gltf *gltf, const char *list)
{
    return json_array_size(json_object_get(gltf->json, list));
}

bool gltf_open(gltf *gltf, const input_file *file)
{
    gltf_bytes text = {(const uint8_t *)file->bytes, file->size};
    if (g_str_has_prefix(file->bytes, "glTF") && !split_chunks(gltf, file, &text))
        return false;
    json_error_t fault;
    gltf->json =
        json_loadb((const char *)text.first, text.size,
                   JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL | JSON_ALLOW_NUL, &fault);
    if (!gltf->json)
        return FAILURE(gltf->error, "line %d of its JSON: %s", fault.line, fault.text);
    if (!json_object_get(gltf->json, "asset"))
        return FAILURE(gltf->error, "its JSON has no \"asset\"");
    const json_t *required = json_object_get(gltf->json, "extensionsRequired");
    for (size_t index = 0; index < json_array_size(required); index++) {
        const char *name = json_string_value(json_array_get(required, index));
        if (name && !is_supported(name))
            return FAILURE(gltf->error,
                           "it needs the extension %.80s, which is not supported; export it "
                           "without that",
                           name);
    }
    gltf->buffers = calloc(count_of(gltf, "buffers") + 1, sizeof *gltf->buffers);
    gltf->unpacked_views = calloc(count_of(gltf, "bufferViews") + 1, sizeof *gltf->unpacked_views);
    gltf->bones = calloc(count_of(gltf, "nodes") + 1, sizeof *gltf->bones);
    return (gltf->buffers && gltf->unpacked_views && gltf->bones) || OUT_OF_MEMORY(gltf->error);
}

void gltf_close(gltf *gltf)
{
    for (size_t index = 0; gltf->buffers && index < count_of(gltf, "buffers"); index++)
        free(gltf->buffers[index].bytes);
    for (size_t index = 0; gltf->unpacked_views && index < count_of(gltf, "bufferViews"); index++)
        free(gltf->unpacked_views[index].bytes);
    free(gltf->buffers);
    free(gltf->unpacked_views);
    free(gltf->bones);
    json_decref(gltf->json);
}

bool gltf_read_uri(gltf *gltf, const char *uri, input_file *file)
{
    *file = (input_file){0};
    if (g_str_has_prefix(uri, "data:")) {
        const char *digits = strstr(uri, ";base64,");
        if (!digits)
            return FAILURE(gltf->error, "expected base64 in the URI \"%.40s\"", uri);
        file->bytes = (char *)g_base64_decode(digits + strlen(";base64,"), &file->size);
        return true;
    }
    char *name = g_uri_unescape_string(uri, NULL);
    bool done = asset_read_beside(gltf->asset, gltf->path, name ? name : uri, file, gltf->error);
    g_free(name);
    return done;
}

// `range` is a buffer view, or the compressed form of one.
static bool read_range(gltf *gltf, const json_t *range, gltf_bytes *bytes)
{
    const json_t *buffer = gltf_item(gltf, "buffers", json_object_get(range, "buffer"));
    if (!buffer)
        return false;
    size_t index = gltf_size_at(range, "buffer", 0);
    input_file *file = &gltf->buffers[index];
    const char *uri = json_string_value(json_object_get(buffer, "uri"));
    if (uri && !file->bytes && !gltf_read_uri(gltf, uri, file))
        return false;
    gltf_bytes whole = uri || index > 0 ? (gltf_bytes){(const uint8_t *)file->bytes, file->size}
                                        : gltf->binary_chunk;
    size_t offset = gltf_size_at(range, "byteOffset", 0);
    size_t size = gltf_size_at(range, "byteLength", SIZE_MAX);
    if (!whole.first || offset > whole.size || size > whole.size - offset)
        return FAILURE(gltf->error, "buffers[%zu] is cut short: a view runs past its %zu bytes",
                       index, whole.size);
    *bytes = (gltf_bytes){whole.first + offset, size};
    return true;
}

// meshoptimizer asserts what the extension asks of counts and strides, so they are checked here.
static bool decode_meshopt(const json_t *packing, gltf_bytes packed, size_t count, size_t stride,
                           void *into)
{
    bool is_index = stride == 2 || stride == 4;
    if (gltf_text_is(packing, "mode", "TRIANGLES"))
        return is_index && count % 3 == 0 &&
               meshopt_decodeIndexBuffer(into, count, stride, packed.first, packed.size) == 0;
    if (gltf_text_is(packing, "mode", "INDICES"))
        return is_index &&
               meshopt_decodeIndexSequence(into, count, stride, packed.first, packed.size) == 0;
    if (!gltf_text_is(packing, "mode", "ATTRIBUTES") || stride == 0 || stride % 4 || stride > 256 ||
        meshopt_decodeVertexBuffer(into, count, stride, packed.first, packed.size) != 0)
        return false;
    if (gltf_text_is(packing, "filter", "OCTAHEDRAL") && stride <= 8)
        meshopt_decodeFilterOct(into, count, stride);
    else if (gltf_text_is(packing, "filter", "QUATERNION") && stride == 8)
        meshopt_decodeFilterQuat(into, count, stride);
    else if (gltf_text_is(packing, "filter", "EXPONENTIAL"))
        meshopt_decodeFilterExp(into, count, stride);
    else
        return !json_object_get(packing, "filter") || gltf_text_is(packing, "filter", "NONE");
    return true;
}

static bool unpack_view(gltf *gltf, const json_t *packing, size_t index)
{
    size_t count = gltf_size_at(packing, "count", 0);
    size_t stride = gltf_size_at(packing, "byteStride", 0);
    gltf_bytes packed;
    if (!read_range(gltf, packing, &packed) ||
        !asset_count_bytes(gltf->asset, (double)count * (double)stride, gltf->error))
        return false;
    input_file *view = &gltf->unpacked_views[index];
    if (!(view->bytes = malloc(count * stride + 1)))
        return OUT_OF_MEMORY(gltf->error);
    if (!decode_meshopt(packing, packed, count, stride, view->bytes))
        return FAILURE(gltf->error, "the %s of bufferViews[%zu] is damaged", meshopt_extension,
                       index);
    view->size = count * stride;
    return true;
}

bool gltf_read_view(gltf *gltf, const json_t *index, gltf_bytes *bytes)
{
    const json_t *view = gltf_item(gltf, "bufferViews", index);
    if (!view)
        return false;
    const json_t *packing = gltf_extension(view, meshopt_extension);
    if (!packing)
        return read_range(gltf, view, bytes);
    const input_file *unpacked = &gltf->unpacked_views[gltf_size(index, 0)];
    if (!unpacked->bytes && !unpack_view(gltf, packing, gltf_size(index, 0)))
        return false;
    *bytes = (gltf_bytes){(const uint8_t *)unpacked->bytes, unpacked->size};
    return true;
}
