// A scene's lumps of clay.
#ifndef PALPA_IO_SCENE_SCENE_MATERIAL_H
#define PALPA_IO_SCENE_SCENE_MATERIAL_H

#include "io/scene/json_place.h"
#include "workshop/model/scene.h"

bool scene_read_materials(json_place place, scene *into);
void scene_free_materials(scene *scene);
// Whether the action's target names a material and no body, and which.
bool scene_targets_material(json_place place, json_t *body_names, const scene *scene,
                            size_t *index);

#endif
