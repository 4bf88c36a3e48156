// Every rope of a world, through a step.
#ifndef PALPA_SRC_COUPLING_ROPE_ROPE_COUPLING_H
#define PALPA_SRC_COUPLING_ROPE_ROPE_COUPLING_H

#include "coupling/rope/exchange.h"

typedef struct rope_coupling {
    mechanisms *mechanisms;
    pool ropes;
    exchange exchange;
    float last_seconds;
} rope_coupling;

void rope_coupling_init(rope_coupling *coupling, mechanisms *mechanisms);
void rope_coupling_free(rope_coupling *coupling);

palpa_result rope_coupling_add(rope_coupling *coupling, const palpa_rope_desc *desc,
                               coupled_rope **added);
void rope_coupling_remove(rope_coupling *coupling, coupled_rope *coupled);

// Before the hands begin theirs.
void rope_coupling_prepare_step(rope_coupling *coupling);
// After the hands and mechanisms have begun, and ended, theirs.
palpa_result rope_coupling_begin_step(rope_coupling *coupling);
palpa_result rope_coupling_end_step(rope_coupling *coupling);

#endif
