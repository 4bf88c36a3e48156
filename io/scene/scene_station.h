// Reads what makes a scene a place to visit: its room, its stations and its signs.
#ifndef PALPA_IO_SCENE_SCENE_STATION_H
#define PALPA_IO_SCENE_SCENE_STATION_H

#include "io/scene/json_place.h"
#include "workshop/model/scene.h"

// `names` maps each body's name to its index.
bool scene_read_stations(json_place root, json_t *names, scene *into);
void scene_free_stations(scene *scene);
// Leaves the camera alone if the place is absent.
bool scene_read_camera(json_place place, scene_camera *camera);

#endif
