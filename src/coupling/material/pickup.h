// Pieces of material as things to take.
//
// To hold a piece, the hand holds a proxy: a small proxy body that touches nothing, and lasts as
// long as the hold. Throws, lost tracking and teleports then work as they do for any body.
#ifndef PALPA_SRC_COUPLING_MATERIAL_PICKUP_H
#define PALPA_SRC_COUPLING_MATERIAL_PICKUP_H

#include "coupling/material/material_coupling.h"

grab_source pickup_source(material_coupling *coupling);

palpa_lump_options pickup_options(const material_coupling *coupling, palpa_lump_id lump);
// Hands that may no longer take the lump let go of it.
palpa_result pickup_set_options(material_coupling *coupling, palpa_lump_id lump,
                                const palpa_lump_options *options);

#endif
