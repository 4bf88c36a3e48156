// One scaffold's life: anchored, held, landing and deployed; resized and switched.
#ifndef PALPA_SRC_SCAFFOLD_SCAFFOLD_H
#define PALPA_SRC_SCAFFOLD_SCAFFOLD_H

#include "body/drive.h"
#include "scaffold/fittings.h"
#include "scaffold/landing.h"

typedef struct scaffold {
    palpa_scaffold_id id;
    palpa_scaffold_desc desc;
    palpa_scaffold_mode mode;
    bool is_active;
    grid grid;
    uint32_t block_count;
    bool owes_blocks; // it has been resized, and ran out of memory while taking them back
    fittings fittings;
    landing landing;
    drive spring; // of the white handle

    palpa_pose anchor_before, anchor; // around the step
    bool is_hidden;
    bool is_returning; // to its anchor
    float opening;     // 0 as an icon, 1 once it is out of its anchor
    float extension;
} scaffold;

static inline scaffold *scaffold_find(const site *site, palpa_scaffold_id id)
{
    return pool_find(&site->scaffolds, id.value);
}

// `desc` and `cells` must have been checked.
palpa_result scaffold_add(site *site, const palpa_scaffold_desc *desc, scaffold **added);
void scaffold_remove(site *site, scaffold *scaffold);
palpa_result scaffold_resize(site *site, scaffold *scaffold, palpa_cell cells);
void scaffold_switch(site *site, scaffold *scaffold, bool on);

// Removes it if one of its parts has gone.
palpa_result scaffold_begin_step(site *site, scaffold *scaffold);
palpa_result scaffold_end_step(site *site, scaffold *scaffold);

#endif
