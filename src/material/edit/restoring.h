// Smoothing that keeps volume.
//
// A blur shrinks whatever is convex or thin. So each cell notes the mass that the surface of the
// smoothed density leaves out, and how much more that surface would enclose if the field were
// raised; then the field is raised by the ratio of the two, averaged over the cells around.
#ifndef PALPA_SRC_MATERIAL_EDIT_RESTORING_H
#define PALPA_SRC_MATERIAL_EDIT_RESTORING_H

#include "material/storage/brick.h"

// Fills the brick's `balances` from its own density and smoothed density.
void restoring_weigh(brick *brick);
// Reads the neighbours' too.
void restoring_find_level(const brick *brick, float level[brick_samples]);

#endif
