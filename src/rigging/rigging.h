// Every rope of a world, through a step.
#ifndef PALPA_SRC_RIGGING_RIGGING_H
#define PALPA_SRC_RIGGING_RIGGING_H

#include "rigging/exchange.h"

typedef struct rigging {
    mechanisms *mechanisms;
    pool lines;
    exchange exchange;
    float last_seconds;
} rigging;

void rigging_init(rigging *rigging, mechanisms *mechanisms);
void rigging_free(rigging *rigging);

palpa_result rigging_add(rigging *rigging, const palpa_rope_desc *desc, line **added);
void rigging_remove(rigging *rigging, line *line);

// Before the hands begin theirs.
void rigging_prepare_step(rigging *rigging);
// After the hands and mechanisms have begun, and ended, theirs.
palpa_result rigging_begin_step(rigging *rigging);
palpa_result rigging_end_step(rigging *rigging);

#endif
