// Which chain is which finger, by how well their bases fit an average hand's. Only distances that
// no pose changes are compared, so it works on either hand, open or closed, at any size.
#ifndef PALPA_SRC_GRASP_RIG_FIT_H
#define PALPA_SRC_GRASP_RIG_FIT_H

#include "grasp/rig_chain.h"

#include <palpa/skeleton.h>

typedef struct hand_fit {
    int chains[PALPA_FINGER_COUNT]; // each finger's place in the list, or -1
    int finger_count;
    // 0 for the average hand at any size, about 0.1 for a real one, and infinite for none.
    float misfit;
    float next_misfit; // of the same fingers in the next best order
} hand_fit;

typedef struct hand_fitter {
    const rig_bones *bones;
    palpa_hand_pose average; // a right hand
    int32_t wrist;
} hand_fitter;

hand_fitter hand_fitter_make(const rig_bones *bones);
// The chains as the fingers that they have now.
hand_fit hand_fit_as_labelled(const hand_fitter *fitter, const chain_list *list);
// The best order of those same fingers.
hand_fit hand_fit_reordered(const hand_fitter *fitter, const chain_list *list);
// Keeps the fingers that chains have, and finds the others among the rest: at least `fewest` in
// all.
hand_fit hand_fit_completed(const hand_fitter *fitter, const chain_list *list, int fewest,
                            float most_misfit);
// What ranks fits of different fingers: the misfit, and a little more for each that is missing.
float hand_fit_cost(const hand_fit *fit);
void hand_fit_apply(const hand_fit *fit, chain_list *list);

// How far the thumb and the fingertips lie toward a right hand's palm, in metres at average size.
// It is negative for a left hand. `back` is the way that a right hand's back would face.
float hand_fit_rightness(const hand_fitter *fitter, const chain_list *list, const hand_fit *fit,
                         vec3 *back);

#endif
