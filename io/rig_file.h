// A character's bones, skin and hands, from glTF, GLB, VRM or FBX. See docs/grasp.md.
#ifndef PALPA_IO_RIG_FILE_H
#define PALPA_IO_RIG_FILE_H

#include <palpa/rig.h>

enum {
    skin_influence_count = 4
};

typedef struct skin_point {
    palpa_vec3 position, normal; // at rest, in the rig's space and units
    int32_t bones[skin_influence_count];
    float weights[skin_influence_count]; // add up to 1
} skin_point;

typedef struct rig_file {
    palpa_bone *bones; // every node of the file, parents first
    size_t bone_count, bone_capacity;
    skin_point *points;
    size_t point_count, point_capacity;
    palpa_triangle *triangles;
    size_t triangle_count, triangle_capacity;
    palpa_rig *rigs[PALPA_SIDE_COUNT]; // null for a hand that it lacks
    palpa_rig_hand hands[PALPA_SIDE_COUNT];
} rig_file;

// Reads a file that has at least one hand. `map_path` may be null, or name JSON in the form that
// `palpa rig` prints, which overrides the search. Leaves nothing to free if it fails.
bool rig_file_read(const char *path, const char *map_path, rig_file *file, palpa_error *error);
void rig_file_free(rig_file *file);

#endif
