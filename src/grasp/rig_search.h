// Which of a rig's bones is which joint of a hand.
#ifndef PALPA_SRC_GRASP_RIG_SEARCH_H
#define PALPA_SRC_GRASP_RIG_SEARCH_H

#include "grasp/rig_bones.h"

// `map` is a palpa_rig_desc's. A hand that passes has a wrist, and the first bending joint of two
// fingers or more. `doubt` gets what the caller should be warned of, or is left empty.
palpa_result rig_search(const rig_bones *bones, palpa_side side, const char *const *map,
                        int32_t found[PALPA_JOINT_COUNT], palpa_error *doubt, palpa_error *error);

#endif
