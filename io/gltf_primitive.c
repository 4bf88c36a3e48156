#include "io/gltf_primitive.h"

#include "io/draco_mesh.h"
#include "io/failure.h"
#include "io/gltf_material.h"

#include <palpa/vector_math.h>

#include <assimp/cimport.h>
#include <stdlib.h>

enum {
    mode_triangles = 4,
    mode_strip,
    mode_fan,
};

typedef enum attribute {
    attribute_position,
    attribute_normal,
    attribute_color,
    attribute_coordinates,
    attribute_joints,
    attribute_weights,
    attribute_more_joints,
    attribute_more_weights,
    attribute_count,
} attribute;

typedef struct primitive {
    gltf *gltf;
    const json_t *json;
    const gltf_placing *placing;
    gltf_material material;
    draco_mesh *draco;
    const json_t *draco_ids;
    gltf_accessor attributes[attribute_count], indices;
    vec3 *morph; // what its default morph targets add to each position; may be null
} primitive;

static bool decode_draco(primitive *from)
{
    gltf *gltf = from->gltf;
    const json_t *packing = gltf_extension(from->json, "KHR_draco_mesh_compression");
    gltf_bytes packed;
    if (!packing)
        return true;
    if (!gltf_read_view(gltf, json_object_get(packing, "bufferView"), &packed))
        return false;
    if (!(from->draco = draco_mesh_decode(packed.first, packed.size)))
        return FAILURE(gltf->error, "its KHR_draco_mesh_compression is damaged");
    from->draco_ids = json_object_get(packing, "attributes");
    return true;
}

// For what Draco holds: `count` items of 32-bit components.
static bool make_accessor(gltf *gltf, size_t count, int width, int type, gltf_accessor *accessor)
{
    size_t stride = width * sizeof(float);
    void *items = calloc(count + 1, stride);
    *accessor = (gltf_accessor){items, count, stride, width, type, 1, items};
    return items || OUT_OF_MEMORY(gltf->error);
}

static bool read_indices(primitive *from)
{
    if (!from->draco)
        return gltf_read_accessor(from->gltf, json_object_get(from->json, "indices"), 1,
                                  &from->indices);
    if (!make_accessor(from->gltf, draco_mesh_corner_count(from->draco), 1, gltf_unsigned_int,
                       &from->indices))
        return false;
    draco_mesh_get_corners(from->draco, from->indices.owned);
    return true;
}

static bool read_attribute(primitive *from, attribute which, const char *name, int width)
{
    gltf *gltf = from->gltf;
    gltf_accessor *accessor = &from->attributes[which];
    const json_t *index = json_object_get(json_object_get(from->json, "attributes"), name);
    const json_t *draco_id = json_object_get(from->draco_ids, name);
    bool done =
        draco_id ? make_accessor(gltf, draco_mesh_vertex_count(from->draco), width, gltf_float,
                                 accessor) &&
                       (draco_mesh_get_attribute(from->draco, gltf_size(draco_id, 0), width,
                                                 gltf_unit_of(gltf_item(gltf, "accessors", index)),
                                                 accessor->owned) ||
                        FAILURE(gltf->error, "its Draco data lacks %s", name))
                 : gltf_read_accessor(gltf, index, width, accessor);
    return done &&
           (!accessor->first || accessor->count >= from->attributes[attribute_position].count ||
            FAILURE(gltf->error, "a mesh has fewer of %s than of POSITION", name));
}

static bool read_attributes(primitive *from)
{
    char coordinates[40];
    (void)snprintf(coordinates, sizeof coordinates, "TEXCOORD_%zu", from->material.coordinate_set);
    asset_use use = from->gltf->asset->use;
    return read_attribute(from, attribute_position, "POSITION", 3) &&
           (use != asset_for_rig || read_attribute(from, attribute_normal, "NORMAL", 3)) &&
           (use != asset_for_colors || read_attribute(from, attribute_color, "COLOR_0", 3)) &&
           (from->material.paint < 0 ||
            read_attribute(from, attribute_coordinates, coordinates, 2)) &&
           (!from->placing->joint_count ||
            (read_attribute(from, attribute_joints, "JOINTS_0", 4) &&
             read_attribute(from, attribute_weights, "WEIGHTS_0", 4) &&
             read_attribute(from, attribute_more_joints, "JOINTS_1", 4) &&
             read_attribute(from, attribute_more_weights, "WEIGHTS_1", 4)));
}

static bool read_morph(primitive *from)
{
    const json_t *targets = json_object_get(from->json, "targets");
    size_t count = from->attributes[attribute_position].count;
    bool done = true;
    for (size_t target = 0; done && target < json_array_size(targets); target++) {
        float weight =
            (float)json_number_value(json_array_get(from->placing->morph_weights, target));
        if (weight == 0)
            continue;
        if (!from->morph && !(from->morph = calloc(count + 1, sizeof *from->morph)))
            return OUT_OF_MEMORY(from->gltf->error);
        gltf_accessor moves;
        done = gltf_read_accessor(
            from->gltf, json_object_get(json_array_get(targets, target), "POSITION"), 3, &moves);
        for (size_t index = 0; done && index < count && index < moves.count; index++)
            from->morph[index] =
                vec3_add_scaled(from->morph[index], gltf_vec3(&moves, index), weight);
        free(moves.owned);
    }
    return done;
}

static void gather_influences(const primitive *from, size_t index, asset_influence *kept)
{
    for (attribute set = attribute_joints; set < attribute_count; set += 2) {
        const gltf_accessor *joints = &from->attributes[set];
        const gltf_accessor *weights = joints + 1;
        for (int slot = 0; joints->first && weights->first && slot < 4; slot++) {
            double joint = gltf_component(joints, index, slot);
            if (!(joint >= 0 && joint < (double)from->placing->joint_count))
                continue;
            asset_influence influence = from->placing->joints[(size_t)joint];
            influence.weight = (float)gltf_component(weights, index, slot);
            if (influence.to_file)
                asset_influence_offer(kept, influence);
        }
    }
    if (kept[0].weight == 0)
        kept[0] = from->placing->rigid;
}

static void add_vertex(const primitive *from, size_t index)
{
    const gltf_accessor *attributes = from->attributes;
    asset_vertex vertex = {gltf_vec3(&attributes[attribute_position], index), from->material.color,
                           0, 0};
    if (from->morph)
        vertex.position = vec3_add(vertex.position, from->morph[index]);
    if (attributes[attribute_color].first)
        vertex.color = vec3_mul(vertex.color, gltf_vec3(&attributes[attribute_color], index));
    const gltf_accessor *coordinates = &attributes[attribute_coordinates];
    if (coordinates->first)
        gltf_material_map(&from->material, (float)gltf_component(coordinates, index, 0),
                          (float)gltf_component(coordinates, index, 1), &vertex);
    asset_influence influences[skin_influence_count] = {0};
    gather_influences(from, index, influences);
    const gltf_accessor *normals = &attributes[attribute_normal];
    asset_add_placed(from->gltf->asset, vertex,
                     normals->first ? gltf_vec3(normals, index) : vec3_zero, influences);
}

static size_t triangle_count_of(const primitive *from, size_t mode)
{
    size_t corners =
        from->indices.first ? from->indices.count : from->attributes[attribute_position].count;
    return mode == mode_triangles ? corners / 3 : corners < 3 ? 0 : corners - 2;
}

static bool add_triangles(const primitive *from, size_t mode)
{
    asset *asset = from->gltf->asset;
    size_t vertex_count = from->attributes[attribute_position].count;
    size_t first = asset->vertex_count;
    for (size_t index = 0; index < vertex_count; index++)
        add_vertex(from, index);
    int32_t paint = from->material.paint;
    if (paint == paint_none && from->attributes[attribute_color].first)
        paint = paint_vertices;
    bool is_mirrored = aiMatrix4Determinant(from->placing->rigid.to_file) < 0;
    for (size_t index = 0; index < triangle_count_of(from, mode); index++) {
        palpa_triangle triangle;
        for (size_t corner = 0; corner < 3; corner++) {
            size_t place = mode == mode_triangles            ? 3 * index + corner
                           : mode == mode_fan && corner == 0 ? 0
                                                             : index + corner;
            double vertex =
                from->indices.first ? gltf_component(&from->indices, place, 0) : (double)place;
            if (!(vertex >= 0 && vertex < (double)vertex_count))
                return FAILURE(from->gltf->error, "a triangle uses vertex %.0f, and there are %zu",
                               vertex, vertex_count);
            triangle.corners[corner] = (uint32_t)(first + (size_t)vertex);
        }
        // Every other triangle of a strip is listed the other way round.
        asset_add_triangle(asset, triangle, paint,
                           is_mirrored != (mode == mode_strip && index % 2));
    }
    return true;
}

bool gltf_add_primitive(gltf *gltf, const json_t *json, const gltf_placing *placing)
{
    size_t mode = gltf_size_at(json, "mode", mode_triangles);
    if (mode < mode_triangles || mode > mode_fan ||
        !json_object_get(json_object_get(json, "attributes"), "POSITION"))
        return true;
    primitive from = {.gltf = gltf, .json = json, .placing = placing};
    bool done = gltf_read_material(gltf, json_object_get(json, "material"), &from.material) &&
                decode_draco(&from) && read_indices(&from) && read_attributes(&from);
    mode = from.draco ? mode_triangles : mode;
    done = done &&
           asset_reserve(gltf->asset, (double)from.attributes[attribute_position].count,
                         (double)triangle_count_of(&from, mode), gltf->error) &&
           read_morph(&from) && add_triangles(&from, mode);
    for (attribute which = 0; which < attribute_count; which++)
        free(from.attributes[which].owned);
    free(from.indices.owned);
    free(from.morph);
    draco_mesh_free(from.draco);
    return done;
}
