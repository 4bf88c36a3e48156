// A character's bones, skin and hands, from glTF, GLB, VRM or FBX. See docs/grasp.md.
#ifndef PALPA_IO_RIG_FILE_H
#define PALPA_IO_RIG_FILE_H

#include "io/skin_point.h"

#include <palpa/rig.h>

typedef struct rig_file {
    palpa_bone *bones; // every node of the file, parents first
    size_t bone_count;
    skin_point *points;
    size_t point_count;
    palpa_triangle *triangles;
    size_t triangle_count;
    palpa_rig *rigs[PALPA_SIDE_COUNT]; // null for a hand that it lacks
    palpa_rig_hand hands[PALPA_SIDE_COUNT];
} rig_file;

// Reads a file that has at least one hand. `map_path` may be null, or name JSON in the form that
// `palpa rig` prints, which overrides the search. `hooks`, which may be null, gets a warning where
// the names and the shape of a hand disagree. Leaves nothing to free if it fails.
bool rig_file_read(const char *path, const char *map_path, const palpa_hooks *hooks, rig_file *file,
                   palpa_error *error);
void rig_file_free(rig_file *file);

#endif
