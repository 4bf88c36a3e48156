// Writes a scene again, with things where they now are.
#ifndef PALPA_IO_SCENE_SAVE_H
#define PALPA_IO_SCENE_SAVE_H

#include "io/snapshot.h"

// `text` is what the snapshot's scene was read from, and `source_path` its file, or null. Loose
// bodies and deployed scaffolds keep their places, at rest. Whatever has broken, is part of a
// mechanism or is tied to a rope starts as it did before. Actions are left out.
bool scene_save(const char *text, const char *source_path, const snapshot *now, const char *path,
                palpa_error *error);

#endif
