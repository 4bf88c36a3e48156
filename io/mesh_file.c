#include "io/mesh_file.h"

#include "io/failure.h"
#include "io/input_file.h"
#include "io/model_import.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>

#include <palpa/vector_math.h>

#include <stdlib.h>

// Nothing under 2 mm across could be modelled in clay, so such an STL is in metres.
static const float smallest_in_millimetres = 2;

// With only positions left, assimp joins the corners that faces share.
static const struct aiScene *import_positions(const char *path, palpa_error *error)
{
    struct aiPropertyStore *settings = aiCreatePropertyStore();
    aiSetImportPropertyInteger(settings, AI_CONFIG_PP_RVC_FLAGS,
                               aiComponent_NORMALS | aiComponent_TANGENTS_AND_BITANGENTS |
                                   aiComponent_COLORS | aiComponent_TEXCOORDS |
                                   aiComponent_MATERIALS);
    const struct aiScene *imported = model_import(
        path,
        aiProcess_ValidateDataStructure | aiProcess_RemoveComponent | aiProcess_Triangulate |
            aiProcess_PreTransformVertices | aiProcess_JoinIdenticalVertices,
        settings, "a mesh", error);
    aiReleasePropertyStore(settings);
    return imported;
}

static void append_mesh(const struct aiMesh *mesh, palpa_shape_desc *desc, palpa_vec3 *points,
                        palpa_triangle *triangles)
{
    uint32_t first = desc->point_count;
    for (unsigned index = 0; index < mesh->mNumVertices; index++) {
        struct aiVector3D point = mesh->mVertices[index];
        points[desc->point_count++] = (palpa_vec3){point.x, point.y, point.z};
    }
    for (unsigned index = 0; index < mesh->mNumFaces; index++) {
        const unsigned *corners = mesh->mFaces[index].mIndices;
        if (mesh->mFaces[index].mNumIndices == 3)
            triangles[desc->triangle_count++] =
                (palpa_triangle){{first + corners[0], first + corners[1], first + corners[2]}};
    }
}

static bool make_shape(const struct aiScene *imported, palpa_shape **shape, palpa_error *error)
{
    size_t point_count = 1;
    size_t face_count = 1;
    for (unsigned index = 0; index < imported->mNumMeshes; index++) {
        point_count += imported->mMeshes[index]->mNumVertices;
        face_count += imported->mMeshes[index]->mNumFaces;
    }
    palpa_vec3 *points = calloc(point_count, sizeof *points);
    palpa_triangle *triangles = calloc(face_count, sizeof *triangles);
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_MESH;
    desc.points = points;
    desc.triangles = triangles;
    bool done = (points && triangles) || OUT_OF_MEMORY(error);
    for (unsigned index = 0; done && index < imported->mNumMeshes; index++)
        append_mesh(imported->mMeshes[index], &desc, points, triangles);
    done = done && (desc.triangle_count || FAILURE(error, "expected triangles, found none")) &&
           palpa_shape_create(&desc, shape, error) == PALPA_OK;
    free(points);
    free(triangles);
    return done;
}

bool mesh_file_read(const char *path, palpa_shape **shape, palpa_error *error)
{
    const struct aiScene *imported = import_positions(path, error);
    if (!imported)
        return false;
    bool done = make_shape(imported, shape, error);
    aiReleaseImport(imported);
    return done || FAILURE(error, "%s: %s", path, error->message);
}

static bool turn_and_scale(palpa_shape **shape, bool is_z_up, float factor, palpa_error *error)
{
    palpa_shape *old = *shape;
    *shape = NULL;
    palpa_shape_desc desc;
    palpa_shape_describe(old, &desc, sizeof desc);
    vec3 *points = calloc(desc.point_count, sizeof *points);
    for (uint32_t index = 0; points && index < desc.point_count; index++) {
        vec3 point = vec3_scale(desc.points[index], factor);
        points[index] = is_z_up ? vec3_make(point.x, point.z, -point.y) : point;
    }
    desc.points = points;
    bool done =
        (points || OUT_OF_MEMORY(error)) && palpa_shape_create(&desc, shape, error) == PALPA_OK;
    free(points);
    palpa_shape_release(old);
    return done;
}

bool mesh_file_read_for_clay(const char *path, float height, palpa_shape **shape,
                             palpa_error *error)
{
    if (!mesh_file_read(path, shape, error))
        return false;
    bool is_stl = file_name_ends_in(path, ".stl");
    vec3 size = vec3_scale(bounds_half_size(palpa_shape_bounds(*shape)), 2);
    float factor = height > 0 ? height / (is_stl ? size.z : size.y)
                   : is_stl && vec3_max_abs(size) >= smallest_in_millimetres ? 0.001F
                                                                             : 1;
    return (!is_stl && factor == 1) || turn_and_scale(shape, is_stl, factor, error) ||
           FAILURE(error, "%s: %s", path, error->message);
}
