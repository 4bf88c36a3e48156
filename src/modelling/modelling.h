// A world's material, among its hands and bodies.
#ifndef PALPA_SRC_MODELLING_MODELLING_H
#define PALPA_SRC_MODELLING_MODELLING_H

#include "body/impacts.h"
#include "modelling/handwork.h"
#include "modelling/loads.h"
#include "modelling/reports.h"

#include <palpa/world.h>

typedef struct lump_setting {
    palpa_lump_id lump;
    palpa_lump_options options;
} lump_setting;

// Zero it, then call modelling_init.
typedef struct modelling {
    interaction *interaction;
    const impacts *impacts;
    palpa_material *material;
    handwork *handwork; // by hand_id_index
    uint32_t handwork_capacity;
    lump_setting *settings; // they outlast their lumps, which an undo can bring back
    uint32_t setting_count, setting_capacity;
    loads loads;
    body_list near, gathered;
    palpa_material_body *seen; // the hands' parts, then the near bodies
    uint32_t seen_count, seen_capacity;
    reports reports;
    uint64_t rest_hash; // the material's, as the last step began
} modelling;

palpa_result modelling_init(modelling *modelling, interaction *interaction, const impacts *impacts,
                            uint32_t thread_count);
void modelling_free(modelling *modelling);
// Once the hands have decided what they hold.
palpa_result modelling_begin_step(modelling *modelling);
// Once the engine has stepped, and the fingers have settled.
palpa_result modelling_end_step(modelling *modelling);

#endif
