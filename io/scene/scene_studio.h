// A scene's "studio".
#ifndef PALPA_IO_SCENE_SCENE_STUDIO_H
#define PALPA_IO_SCENE_SCENE_STUDIO_H

#include "io/scene/json_place.h"
#include "workshop/model/scene.h"

// After the bodies and mechanisms. `names` maps each body's name to its index.
bool scene_read_studio(json_place place, json_t *names, scene *into);

#endif
