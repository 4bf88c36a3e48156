// What tongs, a vice and other tools need of a scene: how they look, and how they hold.
#ifndef PALPA_IO_SCENE_CRAFT_H
#define PALPA_IO_SCENE_CRAFT_H

#include "io/json_place.h"
#include "io/scene.h"

// Once the body's own look has been read. Free them even if this fails.
bool scene_read_trims(json_place place, scene_body *body);
void scene_free_trims(scene_body *body);
bool scene_read_use(json_place place, scene_body *body);
bool scene_read_clamps(json_place place, json_t *body_names, json_t *mechanism_names, scene *into);

#endif
