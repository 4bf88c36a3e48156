// glTF, GLB and VRM: the scene's nodes, and the meshes that they place.
#include "io/array.h"
#include "io/asset_file.h"
#include "io/failure.h"
#include "io/gltf_primitive.h"

#include <palpa/vector_math.h>

#include <assimp/cimport.h>
#include <string.h>

// The node of each bone.
typedef struct node_list {
    const json_t **items;
    size_t count;
} node_list;

static asset_matrix matrix_of_columns(const float *m)
{
    return (asset_matrix){m[0], m[4], m[8],  m[12], m[1], m[5], m[9], m[13],
                          m[2], m[6], m[10], m[14], 0,    0,    0,    1};
}

static bool add_node(gltf *gltf, size_t index, int32_t parent, node_list *nodes)
{
    const json_t *node = json_array_get(json_object_get(gltf->json, "nodes"), index);
    if (!json_is_object(node))
        return FAILURE(gltf->error, "it uses a node that it lacks");
    if (gltf->bones[index])
        return FAILURE(gltf->error, "nodes[%zu] has two parents, or is its own ancestor", index);
    nodes->items[nodes->count++] = node;
    gltf->bones[index] = (int32_t)nodes->count;
    char unnamed[40];
    (void)snprintf(unnamed, sizeof unnamed, "nodes[%zu]", index);
    const char *name = json_string_value(json_object_get(node, "name"));
    name = name && name[0] ? name : unnamed;
    if (json_object_get(node, "matrix")) {
        float columns[16] = {0};
        gltf_floats(node, "matrix", LENGTH_OF(columns), columns);
        asset_matrix local = matrix_of_columns(columns);
        return asset_add_node(gltf->asset, name, parent, &local, gltf->error);
    }
    float at[3] = {0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    gltf_floats(node, "translation", LENGTH_OF(at), at);
    gltf_floats(node, "rotation", LENGTH_OF(turn), turn);
    gltf_floats(node, "scale", LENGTH_OF(scale), scale);
    const palpa_bone bone = {name,
                             parent,
                             {{at[0], at[1], at[2]}, {turn[0], turn[1], turn[2], turn[3]}},
                             {scale[0], scale[1], scale[2]}};
    return asset_add_bone(gltf->asset, bone, gltf->error);
}

static bool add_listed(gltf *gltf, const json_t *list, int32_t parent, node_list *nodes)
{
    for (size_t index = 0; index < json_array_size(list); index++)
        if (!add_node(gltf, gltf_size(json_array_get(list, index), 0), parent, nodes))
            return false;
    return true;
}

// Of a file that has no scene.
static bool add_parentless(gltf *gltf, node_list *nodes)
{
    const json_t *all = json_object_get(gltf->json, "nodes");
    size_t count = json_array_size(all);
    bool *has_parent = calloc(count + 1, sizeof *has_parent);
    bool done = has_parent || OUT_OF_MEMORY(gltf->error);
    for (size_t index = 0; done && index < count; index++) {
        const json_t *children = json_object_get(json_array_get(all, index), "children");
        for (size_t each = 0; each < json_array_size(children); each++) {
            size_t child = gltf_size(json_array_get(children, each), 0);
            has_parent[child < count ? child : count] = true;
        }
    }
    for (size_t index = 0; done && index < count; index++)
        done = has_parent[index] || add_node(gltf, index, PALPA_NO_BONE, nodes);
    free(has_parent);
    return done;
}

static bool read_nodes(gltf *gltf, node_list *nodes)
{
    const json_t *scene =
        json_array_get(json_object_get(gltf->json, "scenes"), gltf_size_at(gltf->json, "scene", 0));
    bool done = scene ? add_listed(gltf, json_object_get(scene, "nodes"), PALPA_NO_BONE, nodes)
                      : add_parentless(gltf, nodes);
    for (size_t bone = 0; done && bone < nodes->count; bone++)
        done =
            add_listed(gltf, json_object_get(nodes->items[bone], "children"), (int32_t)bone, nodes);
    return done;
}

// 1 + the bone of the node with this index, or 0.
static int32_t bone_of(const gltf *gltf, const json_t *index)
{
    size_t node = gltf_size(index, SIZE_MAX);
    return node < json_array_size(json_object_get(gltf->json, "nodes")) ? gltf->bones[node] : 0;
}

static bool add_mesh(gltf *gltf, const json_t *mesh, const gltf_placing *placing)
{
    const json_t *primitives = json_object_get(mesh, "primitives");
    for (size_t index = 0; index < json_array_size(primitives); index++)
        if (!gltf_add_primitive(gltf, json_array_get(primitives, index), placing))
            return false;
    return true;
}

// The mesh may have been bound in another pose than the one that the bones rest in.
static bool add_skinned(gltf *gltf, const json_t *mesh, const json_t *skin, gltf_placing placing)
{
    const json_t *listed = json_object_get(skin, "joints");
    placing.joint_count = json_array_size(listed);
    asset_influence *joints = calloc(placing.joint_count + 1, sizeof *joints);
    asset_matrix *matrices = calloc(placing.joint_count + 1, sizeof *matrices);
    gltf_accessor binds = {0};
    bool done = ((joints && matrices) || OUT_OF_MEMORY(gltf->error)) &&
                gltf_read_accessor(gltf, json_object_get(skin, "inverseBindMatrices"), 16, &binds);
    for (size_t index = 0; done && index < placing.joint_count; index++) {
        int32_t bone = bone_of(gltf, json_array_get(listed, index)) - 1;
        if (bone < 0)
            continue;
        matrices[index] = gltf->asset->placements[bone];
        joints[index] = (asset_influence){bone, 0, &matrices[index]};
        if (index >= binds.count)
            continue;
        float columns[16];
        for (int each = 0; each < 16; each++)
            columns[each] = (float)gltf_component(&binds, index, each);
        asset_matrix bind = matrix_of_columns(columns);
        aiMultiplyMatrix4(&matrices[index], &bind);
    }
    placing.joints = joints;
    done = done && add_mesh(gltf, mesh, &placing);
    free(binds.owned);
    free(joints);
    free(matrices);
    return done;
}

// Each instance becomes a node of its own, under the one that lists them.
static bool add_instances(gltf *gltf, const json_t *mesh, const json_t *lists, gltf_placing placing)
{
    asset *asset = gltf->asset;
    gltf_accessor places = {0}, turns = {0}, scales = {0};
    bool done = gltf_read_accessor(gltf, json_object_get(lists, "TRANSLATION"), 3, &places) &&
                gltf_read_accessor(gltf, json_object_get(lists, "ROTATION"), 4, &turns) &&
                gltf_read_accessor(gltf, json_object_get(lists, "SCALE"), 3, &scales);
    int32_t owner = placing.rigid.bone;
    for (size_t index = 0;
         done && (index < places.count || index < turns.count || index < scales.count); index++) {
        palpa_bone bone = {"instance", owner, pose_identity, {1, 1, 1}};
        if (index < places.count)
            bone.rest.position = gltf_vec3(&places, index);
        if (index < turns.count) {
            vec3 axis = gltf_vec3(&turns, index);
            bone.rest.rotation =
                quat_make(axis.x, axis.y, axis.z, (float)gltf_component(&turns, index, 3));
        }
        if (index < scales.count)
            bone.scale = gltf_vec3(&scales, index);
        done = asset_count_bytes(asset, sizeof(asset_matrix), gltf->error) &&
               asset_add_bone(asset, bone, gltf->error);
        placing.rigid.to_file = &asset->placements[asset->bone_count - 1];
        done = done && add_mesh(gltf, mesh, &placing);
    }
    free(places.owned);
    free(turns.owned);
    free(scales.owned);
    return done;
}

static bool add_mesh_of(gltf *gltf, const json_t *node, int32_t bone)
{
    if (!json_object_get(node, "mesh"))
        return true;
    const json_t *mesh = gltf_item(gltf, "meshes", json_object_get(node, "mesh"));
    if (!mesh)
        return false;
    const json_t *weights = json_object_get(node, "weights");
    gltf_placing placing = {.rigid = {bone, 1, &gltf->asset->placements[bone]},
                            .morph_weights = weights ? weights : json_object_get(mesh, "weights")};
    if (json_object_get(node, "skin")) {
        const json_t *skin = gltf_item(gltf, "skins", json_object_get(node, "skin"));
        return skin && add_skinned(gltf, mesh, skin, placing);
    }
    const json_t *instancing = gltf_extension(node, "EXT_mesh_gpu_instancing");
    return instancing
               ? add_instances(gltf, mesh, json_object_get(instancing, "attributes"), placing)
               : add_mesh(gltf, mesh, &placing);
}

// VRM 1.0 keys its bones by name; 0.x lists them.
static int32_t humanoid_bone(const gltf *gltf, const json_t *bones, const char *name)
{
    const json_t *entry = json_object_get(bones, name);
    for (size_t index = 0; !entry && index < json_array_size(bones); index++)
        if (gltf_text_is(json_array_get(bones, index), "bone", name))
            entry = json_array_get(bones, index);
    return bone_of(gltf, json_object_get(entry, "node"));
}

static void read_humanoid(const gltf *gltf)
{
    static const char *const fingers[] = {"Thumb", "Index", "Middle", "Ring", "Little"};
    static const char *const phalanges[] = {"Proximal", "Intermediate", "Distal"};
    static const char *const newer_thumb[] = {"Metacarpal", "Proximal", "Distal"};
    const json_t *newer = gltf_extension(gltf->json, "VRMC_vrm");
    const json_t *vrm = newer ? newer : gltf_extension(gltf->json, "VRM");
    const json_t *bones = json_object_get(json_object_get(vrm, "humanoid"), "humanBones");
    for (palpa_side side = 0; bones && side < PALPA_SIDE_COUNT; side++) {
        int32_t *joints = gltf->asset->humanoid[side];
        char name[48];
        (void)snprintf(name, sizeof name, "%sHand", palpa_side_name(side));
        joints[PALPA_JOINT_WRIST] = humanoid_bone(gltf, bones, name);
        for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
            for (int bone = 0; bone < 3; bone++) {
                (void)snprintf(name, sizeof name, "%s%s%s", palpa_side_name(side), fingers[finger],
                               (newer && finger == PALPA_THUMB ? newer_thumb : phalanges)[bone]);
                joints[palpa_finger_tip(finger) - 3 + bone] = humanoid_bone(gltf, bones, name);
            }
    }
}

static bool read_scene(gltf *gltf)
{
    size_t count = json_array_size(json_object_get(gltf->json, "nodes"));
    node_list nodes = {calloc(count + 1, sizeof(json_t *)), 0};
    bool done = (nodes.items || OUT_OF_MEMORY(gltf->error)) && read_nodes(gltf, &nodes);
    for (size_t bone = 0; done && bone < nodes.count; bone++)
        done = add_mesh_of(gltf, nodes.items[bone], (int32_t)bone);
    read_humanoid(gltf);
    free(nodes.items);
    return done;
}

bool asset_read_gltf(const char *path, input_file *file, asset *asset, palpa_error *error)
{
    gltf gltf = {.path = path, .asset = asset, .error = error};
    // glTF 1.0 is another format, which keys its nodes by name, and which assimp reads well.
    bool is_first_version = file->size > 4 && memcmp(file->bytes, "glTF\1", 5) == 0;
    bool done = is_first_version || gltf_open(&gltf, file);
    is_first_version |= json_is_object(json_object_get(gltf.json, "nodes"));
    done = is_first_version ? asset_read_with_assimp(path, file, asset, error)
                            : done && read_scene(&gltf);
    gltf_close(&gltf);
    return done;
}
