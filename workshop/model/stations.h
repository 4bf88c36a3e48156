// Which station a place belongs to.
#ifndef PALPA_WORKSHOP_MODEL_STATIONS_H
#define PALPA_WORKSHOP_MODEL_STATIONS_H

#include "workshop/model/scene.h"

// The one whose line, from its spot to what its camera looks at, passes nearest on the floor's
// plan. Null if the scene has none.
const scene_station *station_nearest(const scene *scene, palpa_vec3 point);
float station_distance(const scene_station *station, palpa_vec3 point);
// Null if the scene has no such station.
const scene_station *station_named(const scene *scene, const char *name);
scene_room room_at(const scene *scene, palpa_vec3 point);

#endif
