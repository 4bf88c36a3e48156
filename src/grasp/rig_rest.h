// A rig's hand at rest, in Palpa's joints and axes.
#ifndef PALPA_SRC_GRASP_RIG_REST_H
#define PALPA_SRC_GRASP_RIG_REST_H

#include "grasp/rig_bones.h"

// Fills in the units and the rest pose of a hand whose bones have been found.
palpa_result rig_rest_build(const rig_bones *bones, const palpa_rig_desc *desc,
                            palpa_rig_hand *hand, palpa_error *error);

#endif
