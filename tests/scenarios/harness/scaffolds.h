// Scaffolds in a trial. Grids here are centred on x = 0, so each is its own mirror image.
#ifndef PALPA_TESTS_SCENARIOS_SCAFFOLDS_H
#define PALPA_TESTS_SCENARIOS_SCAFFOLDS_H

#include "scenarios/harness/trial.h"

static const float trial_unit = 0.04F;

// Of 4 cm cells, standing on y = 0 with the middle of its floor at the origin.
palpa_scaffold_desc scaffold_of(palpa_cell cells);
palpa_scaffold_id trial_add_scaffold(trial *t, palpa_scaffold_desc desc);
palpa_scaffold_state trial_scaffold(trial *t, palpa_scaffold_id scaffold);
// The centre of a cell of a grid that is odd in X and Z, counted from the middle of its floor.
vec3 cell_at(int x, int y, int z);

// A cube that fills one cell; and a bar that fills `length` along its Z, from its origin's cell on.
palpa_body_id trial_add_block(trial *t, palpa_pose pose);
palpa_body_id trial_add_bar(trial *t, palpa_pose pose, int length);
palpa_body_id trial_add_snapped(trial *t, vec3 position);
// Its pose is mirrored for the left hand; its cell is not.
palpa_block_state trial_block(trial *t, palpa_body_id body);

// Moves the main hand so that what it holds goes to `pose`.
void trial_carry_to(trial *t, palpa_body_id body, palpa_pose pose, double seconds);
void trial_open_pinch(trial *t);

#endif
