#include "io/rig_file.h"

#include "io/array.h"
#include "io/failure.h"
#include "io/mesh_shape.h"
#include "io/model_import.h"
#include "io/rig_map.h"

#include <palpa/vector_math.h>

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <string.h>

static const unsigned import_steps =
    aiProcess_Triangulate | aiProcess_GenSmoothNormals | aiProcess_LimitBoneWeights;

typedef struct aiMatrix4x4 matrix;

// A node of the file, at the same place in its array as its bone.
typedef struct placed_node {
    const struct aiNode *node;
    matrix to_rig;
} placed_node;

typedef struct reader {
    rig_file *file;
    const struct aiScene *scene;
    placed_node *nodes;
    size_t node_capacity;
    palpa_error *error;
} reader;

static vec3 vec3_of(struct aiVector3D v)
{
    return vec3_make(v.x, v.y, v.z);
}

static bool add_node(reader *reader, const struct aiNode *node, int32_t parent)
{
    rig_file *file = reader->file;
    size_t index = file->bone_count;
    if (!ARRAY_RESERVE(file->bones, file->bone_capacity, index + 1) ||
        !ARRAY_RESERVE(reader->nodes, reader->node_capacity, index + 1))
        return OUT_OF_MEMORY(reader->error);
    struct aiVector3D scale;
    struct aiVector3D position;
    struct aiQuaternion turn;
    aiDecomposeMatrix(&node->mTransformation, &scale, &turn, &position);
    char *name = strdup(node->mName.data);
    if (!name)
        return OUT_OF_MEMORY(reader->error);
    quat rotation = quat_normalize(quat_make(turn.x, turn.y, turn.z, turn.w));
    file->bones[file->bone_count++] =
        (palpa_bone){name, parent, {vec3_of(position), rotation}, vec3_of(scale)};
    placed_node *placed = &reader->nodes[index];
    *placed = (placed_node){node, node->mTransformation};
    if (parent != PALPA_NO_BONE) {
        placed->to_rig = reader->nodes[parent].to_rig;
        aiMultiplyMatrix4(&placed->to_rig, &node->mTransformation);
    }
    return true;
}

static bool read_nodes(reader *reader)
{
    if (!add_node(reader, reader->scene->mRootNode, PALPA_NO_BONE))
        return false;
    for (size_t parent = 0; parent < reader->file->bone_count; parent++) {
        const struct aiNode *node = reader->nodes[parent].node;
        for (unsigned child = 0; child < node->mNumChildren; child++)
            if (!add_node(reader, node->mChildren[child], (int32_t)parent))
                return false;
    }
    return true;
}

static int32_t bone_named(const rig_file *file, const char *name)
{
    for (size_t bone = 0; bone < file->bone_count; bone++)
        if (strcmp(file->bones[bone].name, name) == 0)
            return (int32_t)bone;
    return PALPA_NO_BONE;
}

// Adds one bone's say in where a mesh's vertex rests, if the point has room for another.
static void add_influence(skin_point *point, const struct aiMesh *mesh, unsigned vertex,
                          int32_t bone, const matrix *to_rig, float weight)
{
    int slot = 0;
    while (slot < skin_influence_count && point->weights[slot] > 0)
        slot++;
    if (slot == skin_influence_count || !(weight > 0))
        return;
    point->bones[slot] = bone;
    point->weights[slot] = weight;
    struct aiVector3D position = mesh->mVertices[vertex];
    aiTransformVecByMatrix4(&position, to_rig);
    point->position = vec3_add_scaled(point->position, vec3_of(position), weight);
    struct aiMatrix3x3 turn;
    aiMatrix3FromMatrix4(&turn, to_rig);
    struct aiVector3D normal = mesh->mNormals[vertex];
    aiTransformVecByMatrix3(&normal, &turn);
    point->normal = vec3_add_scaled(point->normal, vec3_of(normal), weight);
}

static void finish_point(skin_point *point)
{
    float total = 0;
    for (int i = 0; i < skin_influence_count; i++)
        total += point->weights[i];
    for (int i = 0; i < skin_influence_count; i++)
        point->weights[i] /= total;
    point->position = vec3_scale(point->position, 1 / total);
    point->normal = vec3_direction(point->normal, vec3_unit_y);
}

// The mesh may have been bound in another pose than the one that the bones rest in.
static bool read_mesh(reader *reader, const struct aiMesh *mesh, int32_t owner)
{
    rig_file *file = reader->file;
    size_t first = file->point_count;
    if (!ARRAY_RESERVE(file->points, file->point_capacity, first + mesh->mNumVertices) ||
        !ARRAY_RESERVE(file->triangles, file->triangle_capacity,
                       file->triangle_count + mesh->mNumFaces))
        return OUT_OF_MEMORY(reader->error);
    skin_point *points = memset(file->points + first, 0, mesh->mNumVertices * sizeof *points);
    file->point_count += mesh->mNumVertices;
    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *binding = mesh->mBones[i];
        int32_t bone = bone_named(file, binding->mName.data);
        if (bone == PALPA_NO_BONE)
            continue;
        matrix to_rig = reader->nodes[bone].to_rig;
        aiMultiplyMatrix4(&to_rig, &binding->mOffsetMatrix);
        for (unsigned j = 0; j < binding->mNumWeights; j++) {
            struct aiVertexWeight weight = binding->mWeights[j];
            if (weight.mVertexId < mesh->mNumVertices)
                add_influence(&points[weight.mVertexId], mesh, weight.mVertexId, bone, &to_rig,
                              weight.mWeight);
        }
    }
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        if (points[i].weights[0] == 0)
            add_influence(&points[i], mesh, i, owner, &reader->nodes[owner].to_rig, 1);
        finish_point(&points[i]);
    }
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        if (mesh->mFaces[i].mNumIndices != 3)
            continue;
        palpa_triangle *triangle = &file->triangles[file->triangle_count++];
        for (int corner = 0; corner < 3; corner++)
            triangle->corners[corner] = (uint32_t)first + mesh->mFaces[i].mIndices[corner];
    }
    return true;
}

static bool read_skin(reader *reader)
{
    for (size_t owner = 0; owner < reader->file->bone_count; owner++) {
        const struct aiNode *node = reader->nodes[owner].node;
        for (unsigned i = 0; i < node->mNumMeshes; i++) {
            const struct aiMesh *mesh = reader->scene->mMeshes[node->mMeshes[i]];
            if (mesh->mNormals && mesh->mNumVertices && !read_mesh(reader, mesh, (int32_t)owner))
                return false;
        }
    }
    return true;
}

static bool make_skin_shape(const rig_file *file, palpa_shape **shape, palpa_error *error)
{
    *shape = NULL;
    return !file->triangle_count ||
           mesh_shape_create(&file->points->position, sizeof *file->points, file->point_count,
                             file->triangles, file->triangle_count, shape, error) ||
           FAILURE(error, "its mesh is unusable: %s", error->message);
}

static bool has_any_joint(const char *const *names)
{
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        if (names[joint])
            return true;
    return false;
}

static bool find_hands(rig_file *file, const rig_map *map, palpa_error *error)
{
    palpa_rig_desc desc;
    palpa_rig_desc_init(&desc, sizeof desc);
    desc.bones = file->bones;
    desc.bone_count = (uint32_t)file->bone_count;
    palpa_shape *skin;
    if (!make_skin_shape(file, &skin, error))
        return false;
    desc.skin = skin;
    bool user_is_wrong = false;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT && !user_is_wrong; side++) {
        desc.side = side;
        desc.map = map->names[side];
        if (palpa_rig_create(&desc, &file->rigs[side], error) == PALPA_OK)
            palpa_rig_get_hand(file->rigs[side], &file->hands[side], sizeof file->hands[side],
                               NULL);
        else
            user_is_wrong = map->user && has_any_joint(desc.map);
    }
    palpa_shape_release(skin);
    if (user_is_wrong)
        return false;
    return file->rigs[PALPA_LEFT] || file->rigs[PALPA_RIGHT] ||
           FAILURE(error, "found no hand (%s). A map can name the bones: see `palpa rig --help`",
                   error->message);
}

static const struct aiScene *import(const char *path, palpa_error *error)
{
    // Otherwise FBX pivots come as extra nodes between a finger's bones.
    struct aiPropertyStore *properties = aiCreatePropertyStore();
    aiSetImportPropertyInteger(properties, AI_CONFIG_IMPORT_FBX_PRESERVE_PIVOTS, 0);
    const struct aiScene *scene =
        model_import(path, import_steps, properties, "glTF, GLB, VRM or FBX", error);
    aiReleasePropertyStore(properties);
    return scene;
}

bool rig_file_read(const char *path, const char *map_path, rig_file *file, palpa_error *error)
{
    *file = (rig_file){0};
    reader reader = {.file = file, .scene = import(path, error), .error = error};
    if (!reader.scene)
        return false;
    rig_map map = {0};
    rig_map_read_vrm(&map, path);
    bool read = !map_path || rig_map_read_user(&map, map_path, error);
    if (read && !(read_nodes(&reader) && read_skin(&reader) && find_hands(file, &map, error)))
        read = FAILURE(error, "%s: %s", path, error->message);
    rig_map_free(&map);
    free(reader.nodes);
    aiReleaseImport(reader.scene);
    if (!read)
        rig_file_free(file);
    return read;
}

void rig_file_free(rig_file *file)
{
    for (size_t bone = 0; bone < file->bone_count; bone++)
        free((char *)file->bones[bone].name);
    free(file->bones);
    free(file->points);
    free(file->triangles);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        palpa_rig_destroy(file->rigs[side]);
    *file = (rig_file){0};
}
