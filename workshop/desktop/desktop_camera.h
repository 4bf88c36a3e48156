// Moves the desktop's camera, which walls and furniture stop.
#ifndef PALPA_WORKSHOP_DESKTOP_DESKTOP_CAMERA_H
#define PALPA_WORKSHOP_DESKTOP_DESKTOP_CAMERA_H

#include "workshop/model/snapshot.h"

float camera_distance(scene_camera camera);
// Radians about Y.
float camera_heading(scene_camera camera);
// Round its target, for a pointer that has moved this far across a plane 1 m ahead.
void camera_orbit(scene_camera *camera, const snapshot *now, float right, float down);
// By a level step, given to its right and its rear. It slides along a wall.
void camera_walk(scene_camera *camera, const snapshot *now, palpa_vec3 step);

#endif
