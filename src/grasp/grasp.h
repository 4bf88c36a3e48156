// The grasp solver and the refit, for callers whose arguments are already checked.
#ifndef PALPA_SRC_GRASP_GRASP_H
#define PALPA_SRC_GRASP_GRASP_H

#include "tracking/skeleton.h"

#include <palpa/grasp.h>

// Requires bones of some length, and normalises the rotations of a hand that passes.
palpa_result check_hand_pose(palpa_hand_pose *hand, const char *name, palpa_error *error);

void grasp_solve(const palpa_grasp_desc *desc, palpa_grasp *grasp);

// Poses `proportions` with the wrist of `hand`, and each bending bone turned as its own is.
void refit_bones(const palpa_hand_pose *hand, const palpa_hand_pose *proportions,
                 palpa_hand_pose *refitted);
// Bends a finger until its tip is as far from its root as `goal` is, then points it there.
void refit_reach(palpa_hand_pose *hand, palpa_finger which, vec3 goal);
// As refit_bones, then keeps a pinch closed.
void refit_hand(const palpa_hand_pose *hand, const palpa_hand_pose *proportions,
                palpa_hand_pose *refitted);

#endif
