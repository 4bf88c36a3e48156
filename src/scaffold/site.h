// The building site: a world's scaffolds, sockets and blocks.
#ifndef PALPA_SRC_SCAFFOLD_SITE_H
#define PALPA_SRC_SCAFFOLD_SITE_H

#include "body/impacts.h"
#include "mechanism/mechanisms.h"

typedef struct site {
    mechanisms *mechanisms;
    interaction *interaction;
    bodies *bodies;
    event_queue *events;
    pool scaffolds, sockets, blocks;
    map block_by_body;
    body_list scratch;
} site;

void site_init(site *site, mechanisms *mechanisms);
void site_free(site *site);

// After the hands have begun the step. `contacts` are those of the step before.
palpa_result site_begin_step(site *site, const contact_list *contacts);
// After the mechanisms have ended it.
palpa_result site_end_step(site *site);

static inline bool site_is_held(const site *site, palpa_body_id body)
{
    return interaction_is_held(site->interaction, body);
}

#endif
