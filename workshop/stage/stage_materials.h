// The scene's clay, metal and wood on a stage.
#ifndef PALPA_WORKSHOP_STAGE_STAGE_MATERIALS_H
#define PALPA_WORKSHOP_STAGE_STAGE_MATERIALS_H

#include "workshop/stage/props.h"

enum {
    most_bursts = 16
};

// Zero it to start.
typedef struct stage_materials {
    const scene *scene;
    palpa_world *world;
    palpa_material *material;
    snapshot_material *shown; // in the scene's order
    palpa_event bursts[most_bursts];
    size_t bursts_noted; // the oldest give way
} stage_materials;

bool stage_materials_build(stage_materials *materials, const props *props, palpa_error *error);
void stage_materials_free(stage_materials *materials);
void stage_materials_remove(stage_materials *materials, size_t index);
// Makes it again as it started.
bool stage_materials_restore(stage_materials *materials, size_t index, palpa_error *error);
// Keeps it if it makes sparks or steam.
void stage_materials_note(stage_materials *materials, const palpa_event *event);
// Also names them in the snapshot's events.
void stage_materials_describe(stage_materials *materials, snapshot *now, snapshot_event *events);

#endif
