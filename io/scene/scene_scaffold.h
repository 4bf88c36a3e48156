// The scaffolds and sockets of a scene, and its blocks' footprints.
#ifndef PALPA_IO_SCENE_SCENE_SCAFFOLD_H
#define PALPA_IO_SCENE_SCENE_SCAFFOLD_H

#include "io/scene/json_place.h"
#include "workshop/model/scene.h"

// The scene's "scaffolds" and "sockets". `body_names` maps each body's name to its index. Free
// them even if this fails.
bool scene_read_scaffolds(json_place root, json_t *body_names, scene *into);
void scene_free_scaffolds(scene *scene);
bool scene_read_footprint(json_place place, scene_body *body);

// The target, and any cells, of an action on one of the scaffolds in `names`.
bool scene_read_scaffold_action(json_place place, json_t *names, scene_action *action);

#endif
