// A character's bones, skin and hands, from glTF, GLB, VRM or FBX. See docs/grasp.md.
#ifndef PALPA_IO_MESH_RIG_FILE_H
#define PALPA_IO_MESH_RIG_FILE_H

#include "workshop/model/character_rig.h"

// Reads a file that has at least one hand. `map_path` may be null, or name JSON in the form that
// `palpa rig` prints, which overrides the search. `hooks`, which may be null, gets a warning where
// the names and the shape of a hand disagree. Leaves nothing to free if it fails.
bool rig_file_read(const char *path, const char *map_path, const palpa_hooks *hooks, rig_file *file,
                   palpa_error *error);
void rig_file_free(rig_file *file);

#endif
