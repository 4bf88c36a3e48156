// A scene's actions.
#ifndef PALPA_IO_SCENE_SCENE_ACTION_H
#define PALPA_IO_SCENE_SCENE_ACTION_H

#include "io/scene/json_place.h"
#include "workshop/model/scene.h"

// JSON objects, used as maps from each name to its index in the scene.
typedef struct scene_names {
    json_t *bodies, *mechanisms, *scaffolds, *ropes, *players;
} scene_names;

// After all that they may name. They come out in order of time, and otherwise as listed.
bool scene_read_actions(json_place place, const scene_names *names, scene *into);

#endif
