// Finds a hand by its shape alone: the bone from which lines hang as fingers do.
#ifndef PALPA_SRC_GRASP_RIG_HUB_H
#define PALPA_SRC_GRASP_RIG_HUB_H

#include "grasp/rig_fit.h"

// A hand that leans less than this toward either side is too flat to show which it is.
static const float flat_hand_metres = 0.005F;

// Completes `list` with the lines that hang from the fitter's wrist, if with them it has the shape
// of a hand. Otherwise it changes nothing, and the fit is infinite.
hand_fit hub_complete(const hand_fitter *fitter, chain_list *list);
// The likeliest wrist of that side, or PALPA_NO_BONE. It may be a hand of the other side, if the
// rig has no other and names no sides.
int32_t hub_find(hand_fitter fitter, palpa_side side);

#endif
