// Where a simulated hand must be, to put a tool somewhere.
#ifndef PALPA_WORKSHOP_WIELDING_H
#define PALPA_WORKSHOP_WIELDING_H

#include "io/scene.h"
#include "workshop/puppet.h"

// The pose of a tool with an authored grip, in the frame of a puppet that holds it so.
palpa_pose tool_in_puppet(const scene_body *tool, palpa_side side, const puppet_fingers *fingers);
// How a tool lies at work, pointing along a heading about Y.
palpa_quat tool_at_work(const scene_body *tool, float heading_radians);

#endif
