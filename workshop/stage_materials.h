// The scene's clay on a stage.
#ifndef PALPA_WORKSHOP_STAGE_MATERIALS_H
#define PALPA_WORKSHOP_STAGE_MATERIALS_H

#include "workshop/props.h"

// Zero it to start.
typedef struct stage_materials {
    const scene *scene;
    palpa_material *material;
    snapshot_material *shown; // in the scene's order
} stage_materials;

bool stage_materials_build(stage_materials *materials, const props *props, palpa_error *error);
void stage_materials_free(stage_materials *materials);
void stage_materials_remove(stage_materials *materials, size_t index);
// Makes it again as it started.
bool stage_materials_restore(stage_materials *materials, size_t index, palpa_error *error);
// Also names them in the snapshot's events.
void stage_materials_describe(stage_materials *materials, snapshot *now, snapshot_event *events);

#endif
