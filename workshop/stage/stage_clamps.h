// Tongs and vices: bodies that hold a piece of material while their jaws are shut.
#ifndef PALPA_WORKSHOP_STAGE_STAGE_CLAMPS_H
#define PALPA_WORKSHOP_STAGE_STAGE_CLAMPS_H

#include "workshop/stage/stage_mechanisms.h"

// Zero it to start.
typedef struct stage_clamps {
    const stage_mechanisms *mechanisms;
    snapshot_clamp *shown; // in the scene's order
    palpa_body_id *jawed;  // the same: the body whose shape has the jaws as they are shown
} stage_clamps;

// Once the materials are built.
bool stage_clamps_build(stage_clamps *clamps, const stage_mechanisms *mechanisms,
                        palpa_error *error);
void stage_clamps_free(stage_clamps *clamps);
// Before each of the world's steps.
bool stage_clamps_step(stage_clamps *clamps, float seconds, palpa_error *error);
// Throws the mechanism of a clamp that has one, or brings it back.
void stage_clamps_toggle(stage_clamps *clamps, size_t index);

#endif
