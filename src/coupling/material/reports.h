// Events for what has happened to the pieces in a step.
#ifndef PALPA_SRC_COUPLING_MATERIAL_REPORTS_H
#define PALPA_SRC_COUPLING_MATERIAL_REPORTS_H

#include "hand/view.h"
#include "material/storage/piece.h"

// When each kind that repeats was last reported.
typedef struct reports {
    double kneaded_at, split_at, hissed_at;
} reports;

void reports_init(reports *reports);
// `quietest_speed` is that of the slowest impact worth an event.
void reports_make(reports *reports, const piece_list *pieces, const hand_context *context,
                  float quietest_speed);

#endif
