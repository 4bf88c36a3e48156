// Brings back what has been thrown out of the room, and would otherwise fall for ever.
#ifndef PALPA_WORKSHOP_STAGE_STRAYS_H
#define PALPA_WORKSHOP_STAGE_STRAYS_H

#include "workshop/stage/stage.h"

// The height below which a thing has left the scene; minus infinity if nothing in it is fixed, or
// if its gravity is not down.
float strays_depth(const scene *scene);
// A piece comes to rest in a clear place near its stand, with its shape unchanged. In a scene that
// has stations, a body goes back to where it started.
bool strays_bring_back(stage *stage, float depth, palpa_error *error);

#endif
