// The mechanisms of a scene.
#ifndef PALPA_IO_SCENE_SCENE_MECHANISM_H
#define PALPA_IO_SCENE_SCENE_MECHANISM_H

#include "io/scene/json_place.h"
#include "workshop/model/scene.h"

// `body_names` maps each body's name to its index. Free them even if this fails.
bool scene_read_mechanisms(json_place place, json_t *body_names, scene *into);
// Afterward, since a latch may name a later mechanism. `names` maps each one's name to its index.
bool scene_read_latches(json_place place, json_t *names, scene *into);
void scene_free_mechanisms(scene *scene);
// The target and values of an action on one of the mechanisms in `names`.
bool scene_read_setting(json_place place, json_t *names, const scene *scene, scene_action *action);

#endif
