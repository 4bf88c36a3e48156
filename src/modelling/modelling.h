// A world's material, among its hands and bodies.
#ifndef PALPA_SRC_MODELLING_MODELLING_H
#define PALPA_SRC_MODELLING_MODELLING_H

#include "body/impacts.h"
#include "modelling/handwork.h"
#include "modelling/loads.h"
#include "modelling/reports.h"

// Zero it, then call modelling_init.
typedef struct modelling {
    hands *hands;
    const impacts *impacts;
    palpa_material *material;
    handwork handwork[PALPA_SIDE_COUNT];
    loads loads;
    body_list near, gathered;
    palpa_material_body *seen; // the hands' parts, then the near bodies
    uint32_t seen_count, seen_capacity;
    reports reports;
    uint64_t rest_hash; // the material's, as the last step began
} modelling;

palpa_result modelling_init(modelling *modelling, hands *hands, const impacts *impacts,
                            uint32_t thread_count);
void modelling_free(modelling *modelling);
// Once the hands have decided what they hold.
palpa_result modelling_begin_step(modelling *modelling);
// Once the engine has stepped, and the fingers have settled.
palpa_result modelling_end_step(modelling *modelling);

#endif
