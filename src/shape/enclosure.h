// Distances to the solid that a mesh encloses. Its surface leaves out faces that are buried or that
// stand free, and includes the caps that close its holes.
#ifndef PALPA_SRC_SHAPE_ENCLOSURE_H
#define PALPA_SRC_SHAPE_ENCLOSURE_H

#include "shape/winding_walk.h"

// The surface is at least this far from the point. Negative inside.
float enclosure_clearance(winding_walk *walk, vec3 point);
// The signed distance to the surface, and its outward normal. Beyond `range` the distance is
// `range`, with its sign, and the normal is zero.
float enclosure_distance(winding_walk *walk, vec3 point, float range, vec3 *normal);

#endif
