// A world's material, among its hands and bodies.
#ifndef PALPA_SRC_COUPLING_MATERIAL_MATERIAL_COUPLING_H
#define PALPA_SRC_COUPLING_MATERIAL_MATERIAL_COUPLING_H

#include "body/impacts.h"
#include "coupling/material/colliders.h"
#include "coupling/material/hand_contact.h"
#include "coupling/material/loads.h"
#include "coupling/material/reports.h"
#include "mechanism/mechanisms.h"

#include <palpa/world.h>

typedef struct lump_setting {
    palpa_lump_id lump;
    palpa_lump_options options;
} lump_setting;

// Zero it, then call material_coupling_init.
typedef struct material_coupling {
    interaction *interaction;
    mechanisms *mechanisms;
    const impacts *impacts;
    palpa_material *material;
    hand_contact *hand_contact; // by hand_id_index
    uint32_t hand_contact_capacity;
    lump_setting *settings; // they outlast their lumps, which an undo can bring back
    uint32_t setting_count, setting_capacity;
    colliders colliders;
    loads loads;
    body_list near, gathered;
    palpa_material_body *seen; // the hands' parts, the straps, and then the near bodies
    uint32_t seen_count, seen_capacity;
    reports reports;
    uint64_t rest_hash; // the material's, as the last step began
} material_coupling;

palpa_result material_coupling_init(material_coupling *coupling, mechanisms *mechanisms,
                                    const impacts *impacts, uint32_t thread_count);
void material_coupling_free(material_coupling *coupling);
// Null for a hand that has not yet been through a step.
hand_contact *material_coupling_contact(const material_coupling *coupling, const hand *hand);
// Once the hands have decided what they hold.
palpa_result material_coupling_begin_step(material_coupling *coupling);
// Once the engine has stepped, and the fingers have settled.
palpa_result material_coupling_end_step(material_coupling *coupling);

#endif
