// Writes a scene again, with things where they now are.
#ifndef PALPA_IO_FILE_SCENE_SAVE_H
#define PALPA_IO_FILE_SCENE_SAVE_H

#include "workshop/model/snapshot.h"

// `text` is what the snapshot's scene was read from, and `source_path` its file, or null. Loose
// bodies and scaffolds keep their places, at rest. Whatever has broken or is tied to a rope starts
// as it did before. Actions are left out. `sculpture_name`, if not null, is the file beside it that
// has its material.
bool scene_save(const char *text, const char *source_path, const char *sculpture_name,
                const snapshot *now, const char *path, palpa_error *error);

#endif
