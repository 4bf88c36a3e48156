// The scene's ropes on a stage.
#ifndef PALPA_WORKSHOP_STAGE_STAGE_ROPES_H
#define PALPA_WORKSHOP_STAGE_STAGE_ROPES_H

#include "workshop/stage/props.h"

// Zero it to start.
typedef struct stage_ropes {
    const props *props;
    palpa_rope_id *ids; // in the scene's order
    snapshot_rope *shown;
    double fist_seconds[most_hands]; // for which each hand has been an empty fist
} stage_ropes;

// Once the props are built.
bool stage_ropes_build(stage_ropes *ropes, const props *props, palpa_error *error);
void stage_ropes_free(stage_ropes *ropes);
// For an action whose target is a rope.
palpa_result stage_ropes_act(stage_ropes *ropes, const scene_action *action);
// Lays it out again as it started. What it is tied to must be where that started.
palpa_result stage_ropes_restore(stage_ropes *ropes, size_t index);
// Whether the first player holds a rope's handle.
bool stage_ropes_any_is_held(const stage_ropes *ropes);
// Rolls up, or unrolls, the ropes whose handles the first player holds; with none, all that have
// one.
void stage_ropes_toggle(stage_ropes *ropes);
// Before each step. An empty fist, held for a moment, toggles the whip in its player's other hand.
void stage_ropes_follow_gestures(stage_ropes *ropes, double seconds);
// Lists those that have not been removed, and names them in the snapshot's events.
void stage_ropes_describe(stage_ropes *ropes, snapshot *now, snapshot_event *events);

#endif
