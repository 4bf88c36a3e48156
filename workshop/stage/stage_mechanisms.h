// The scene's mechanisms on a stage.
#ifndef PALPA_WORKSHOP_STAGE_STAGE_MECHANISMS_H
#define PALPA_WORKSHOP_STAGE_STAGE_MECHANISMS_H

#include "workshop/stage/props.h"

// Zero it to start.
typedef struct stage_mechanisms {
    const props *props;
    palpa_mechanism_id *ids; // in the scene's order
    snapshot_mechanism *shown;
} stage_mechanisms;

// Once the props are built.
bool stage_mechanisms_build(stage_mechanisms *mechanisms, const props *props, palpa_error *error);
palpa_result stage_mechanisms_act(const stage_mechanisms *mechanisms, const scene_action *action);
void stage_mechanisms_free(stage_mechanisms *mechanisms);
// Lists those that still have their body, and names them in the snapshot's events.
void stage_mechanisms_describe(stage_mechanisms *mechanisms, snapshot *now, snapshot_event *events);

#endif
