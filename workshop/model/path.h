// Following a scene's path.
#ifndef PALPA_WORKSHOP_MODEL_PATH_H
#define PALPA_WORKSHOP_MODEL_PATH_H

#include "workshop/model/scene.h"

// The path must have a waypoint.
palpa_pose pose_on_path(const scene_path *path, double time);

#endif
