// Pieces of material as things to take.
//
// To hold a piece, the hand holds a bead: a small proxy body that touches nothing, and lasts as
// long as the hold. Throws, lost tracking and teleports then work as they do for any body.
#ifndef PALPA_SRC_MODELLING_PICKUP_H
#define PALPA_SRC_MODELLING_PICKUP_H

#include "modelling/modelling.h"

grab_source pickup_source(modelling *modelling);

palpa_lump_options pickup_options(const modelling *modelling, palpa_lump_id lump);
// Hands that may no longer take the lump let go of it.
palpa_result pickup_set_options(modelling *modelling, palpa_lump_id lump,
                                const palpa_lump_options *options);

#endif
