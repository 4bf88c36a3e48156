// Clay, metal and wood in a trial, mirrored as all else in it is.
#ifndef PALPA_TESTS_SCENARIOS_LUMPS_H
#define PALPA_TESTS_SCENARIOS_LUMPS_H

#include "trial.h"

// Releases the shape.
void trial_add_lump(trial *t, palpa_shape *shape, vec3 position, palpa_substance_preset preset,
                    float celsius);
// Only its centre of mass is mirrored.
palpa_piece_state trial_piece(trial *t, uint32_t index);
// Negative inside a piece.
float trial_gap_to_lump(trial *t, vec3 point);
palpa_body_id trial_piece_body(trial *t, palpa_piece_id piece);

#endif
