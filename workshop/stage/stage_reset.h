// Putting things back as they started.
#ifndef PALPA_WORKSHOP_STAGE_STAGE_RESET_H
#define PALPA_WORKSHOP_STAGE_STAGE_RESET_H

#include "workshop/stage/stage.h"
#include "workshop/stage/stage_materials.h"
#include "workshop/stage/stage_mechanisms.h"
#include "workshop/stage/stage_ropes.h"
#include "workshop/stage/stage_scaffolds.h"
#include "workshop/studio/work.h"

typedef struct stage_parts {
    props *props;
    stage_mechanisms *mechanisms;
    stage_scaffolds *scaffolds;
    stage_ropes *ropes;
    stage_materials *materials;
    struct studio *studio; // may be null
    work *work;
} stage_parts;

stage_parts stage_parts_of(stage *stage);

// As stage_put_back and stage_reset.
bool reset_body(stage_parts parts, size_t body, palpa_error *error);
bool reset_station(stage_parts parts, const scene_station *station, palpa_error *error);

#endif
