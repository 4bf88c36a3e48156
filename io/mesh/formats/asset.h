// What a file of a mesh or a character holds, whatever its format. Each format's reader fills one.
#ifndef PALPA_IO_MESH_FORMATS_ASSET_H
#define PALPA_IO_MESH_FORMATS_ASSET_H

#include "io/file/input_file.h"
#include "workshop/model/skin_point.h"

#include <palpa/rig.h>

#include <assimp/matrix4x4.h>

typedef struct aiMatrix4x4 asset_matrix;

typedef struct asset_vertex {
    palpa_vec3 position; // in the file's own space and units
    palpa_vec3 color;    // linear
    float u, v;          // from the top left of a texture
} asset_vertex;

// What colours a triangle, if it is not its vertices' colours times the texture of that index.
enum {
    paint_none = -2,
    paint_vertices = -1,
};

typedef enum texture_wrap {
    wrap_repeat,
    wrap_mirror,
    wrap_clamp,
} texture_wrap;

typedef struct asset_texture {
    char *name;
    input_file image; // still encoded; empty if it could not be read
    texture_wrap wraps[2];
} asset_texture;

// Only what is needed for this is read.
typedef enum asset_use {
    asset_for_shape,
    asset_for_colors,
    asset_for_rig,
} asset_use;

// Zero it, then set the first two.
typedef struct asset {
    asset_use use;
    int most_megabytes; // of all its files together, once they are unpacked
    uint64_t unpacked_bytes;

    asset_vertex *vertices;
    skin_point *skin; // for a rig, one for each vertex
    size_t vertex_count, vertex_capacity, skin_capacity;
    palpa_triangle *triangles;
    int32_t *paints; // one for each triangle
    size_t triangle_count, triangle_capacity, paint_capacity;
    asset_texture *textures;
    size_t texture_count, texture_capacity;

    palpa_bone *bones;        // every node of the file, parents first
    asset_matrix *placements; // from each one's frame to the file's space
    size_t bone_count, bone_capacity, placement_capacity;
    // A VRM file's own map: 1 + the index of each joint's bone, or 0.
    int32_t humanoid[PALPA_SIDE_COUNT][PALPA_JOINT_COUNT];

    // Each is zero unless the format has one of its own.
    float metres_per_unit;
    palpa_vec3 up;
    bool states_unit; // the file itself does, and is believed
} asset;

// One bone's say in where a vertex rests.
typedef struct asset_influence {
    int32_t bone;
    float weight;
    const asset_matrix *to_file;
} asset_influence;

void asset_free(asset *asset);

// These two refuse what would take it over its limits.
bool asset_count_bytes(asset *asset, double bytes, palpa_error *error);
bool asset_reserve(asset *asset, double more_vertices, double more_triangles, palpa_error *error);
// Reads a file that the one at `path` names, relative to that one's folder.
bool asset_read_beside(asset *asset, const char *path, const char *name, input_file *file,
                       palpa_error *error);

bool asset_add_bone(asset *asset, palpa_bone bone, palpa_error *error);
// The same, for one whose transform is a matrix.
bool asset_add_node(asset *asset, const char *name, int32_t parent, const asset_matrix *local,
                    palpa_error *error);
// Takes the image's bytes, even if it fails.
bool asset_add_texture(asset *asset, const char *name, input_file image, int32_t *index,
                       palpa_error *error);

// Keeps `added` if it is among the strongest. `kept` starts zeroed.
void asset_influence_offer(asset_influence kept[skin_influence_count], asset_influence added);
// The rest need room from asset_reserve. This one adds a vertex where its influences put it. The
// first of those must have a weight.
void asset_add_placed(asset *asset, asset_vertex vertex, palpa_vec3 normal,
                      const asset_influence influences[skin_influence_count]);
uint32_t asset_add_vertex(asset *asset, asset_vertex vertex);
// `is_mirrored` turns it over.
void asset_add_triangle(asset *asset, palpa_triangle triangle, int32_t paint, bool is_mirrored);

palpa_vec3 asset_matrix_apply(const asset_matrix *matrix, palpa_vec3 point);

#endif
