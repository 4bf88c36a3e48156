#include "io/gltf_material.h"

#include "io/failure.h"
#include "io/srgb.h"

#include <stdlib.h>
#include <string.h>

enum {
    gltf_clamp_to_edge = 33071,
    gltf_mirrored_repeat = 33648,
};

static input_file read_image(gltf *gltf, const json_t *image)
{
    input_file file = {0};
    const char *uri = json_string_value(json_object_get(image, "uri"));
    gltf_bytes view;
    if (uri)
        (void)gltf_read_uri(gltf, uri, &file);
    else if (gltf_read_view(gltf, json_object_get(image, "bufferView"), &view) &&
             (file.bytes = malloc(view.size + 1)))
        memcpy(file.bytes, view.first, file.size = view.size);
    return file;
}

static texture_wrap wrap_of(const json_t *sampler, const char *key)
{
    size_t wrap = gltf_size_at(sampler, key, 0);
    return wrap == gltf_clamp_to_edge     ? wrap_clamp
           : wrap == gltf_mirrored_repeat ? wrap_mirror
                                          : wrap_repeat;
}

// For a message: its file, or the extension that holds it in a form that is not read.
static const char *source_name(const json_t *texture, const json_t *image)
{
    const char *uri = json_string_value(json_object_get(image, "uri"));
    if (image)
        return uri && strncmp(uri, "data:", strlen("data:")) != 0 ? uri : "embedded";
    const char *extension =
        json_object_iter_key(json_object_iter(json_object_get(texture, "extensions")));
    return extension ? extension : "no image";
}

static bool find_texture(gltf *gltf, const json_t *index, int32_t *found)
{
    const json_t *texture = gltf_item(gltf, "textures", index);
    if (!texture)
        return false;
    const json_t *source = json_object_get(texture, "source");
    if (!source)
        source = json_object_get(gltf_extension(texture, "EXT_texture_webp"), "source");
    const json_t *image = gltf_item(gltf, "images", source);
    char name[200];
    (void)snprintf(name, sizeof name, "%zu (%s)", gltf_size(index, 0), source_name(texture, image));
    asset *asset = gltf->asset;
    for (*found = 0; *found < (int32_t)asset->texture_count; ++*found)
        if (strcmp(asset->textures[*found].name, name) == 0)
            return true;
    if (!asset_add_texture(asset, name, read_image(gltf, image), found, gltf->error))
        return false;
    const json_t *sampler = gltf_item(gltf, "samplers", json_object_get(texture, "sampler"));
    asset->textures[*found].wraps[0] = wrap_of(sampler, "wrapS");
    asset->textures[*found].wraps[1] = wrap_of(sampler, "wrapT");
    return true;
}

bool gltf_read_material(gltf *gltf, const json_t *index, gltf_material *material)
{
    *material = (gltf_material){.paint = paint_none, .color = white, .scale = {1, 1}};
    if (!index || gltf->asset->use != asset_for_colors)
        return true;
    const json_t *described = gltf_item(gltf, "materials", index);
    if (!described)
        return false;
    const json_t *older = gltf_extension(described, "KHR_materials_pbrSpecularGlossiness");
    const json_t *base = older ? older : json_object_get(described, "pbrMetallicRoughness");
    const char *factor_key = older ? "diffuseFactor" : "baseColorFactor";
    float factor[3] = {1, 1, 1};
    gltf_floats(base, factor_key, 3, factor);
    material->color = vec3_make(factor[0], factor[1], factor[2]);
    if (json_object_get(base, factor_key))
        material->paint = paint_vertices;
    const json_t *use = json_object_get(base, older ? "diffuseTexture" : "baseColorTexture");
    const json_t *transform = gltf_extension(use, "KHR_texture_transform");
    material->coordinate_set =
        gltf_size_at(transform, "texCoord", gltf_size_at(use, "texCoord", 0));
    gltf_floats(transform, "offset", 2, material->offset);
    gltf_floats(transform, "scale", 2, material->scale);
    material->radians = (float)json_number_value(json_object_get(transform, "rotation"));
    return !use || find_texture(gltf, json_object_get(use, "index"), &material->paint);
}

void gltf_material_map(const gltf_material *material, float u, float v, asset_vertex *vertex)
{
    float cosine = cosf(material->radians);
    float sine = sinf(material->radians);
    u *= material->scale[0];
    v *= material->scale[1];
    vertex->u = material->offset[0] + cosine * u + sine * v;
    vertex->v = material->offset[1] - sine * u + cosine * v;
}
