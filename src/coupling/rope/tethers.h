// A taut rope is too stiff to pull on a body once a step, so the engine carries the load in
// maximum-distance joints: between neighbouring knots, and from a knot to where the rope is
// snagged.
#ifndef PALPA_SRC_COUPLING_ROPE_TETHERS_H
#define PALPA_SRC_COUPLING_ROPE_TETHERS_H

#include "coupling/rope/coupled_rope.h"

// Before the engine steps.
palpa_result tethers_update(coupled_rope *coupled, bodies *bodies, float seconds);
// For a weight that the rope itself bears with `pull`, as over a bar, where no tether can.
void tethers_damp_hanging(const coupled_rope *coupled, bodies *bodies, body *weight, vec3 pull,
                          float seconds);

#endif
