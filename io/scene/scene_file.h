// Reads scenes. A failure names the file and the line or key, and leaves nothing to free.
#ifndef PALPA_IO_SCENE_SCENE_FILE_H
#define PALPA_IO_SCENE_SCENE_FILE_H

#include "workshop/model/scene.h"

bool scene_read(const char *path, scene *read, palpa_error *error);
// The same from text. `path` is its name in messages, and where it looks for mesh files.
bool scene_parse(const char *text, const char *path, scene *read, palpa_error *error);
void scene_free(scene *scene);

#endif
