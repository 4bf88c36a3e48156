// Stepping a rope among a world's bodies, and giving them what it did to them.
//
// The rope steps after the engine, so it knows where every body really went and stays on a handle
// however the hand moves. It moves loose bodies and mechanisms' too, as far as it can tell, and
// the engine gets the impulses before its next step.
#ifndef PALPA_SRC_COUPLING_ROPE_EXCHANGE_H
#define PALPA_SRC_COUPLING_ROPE_EXCHANGE_H

#include "coupling/rope/coupled_rope.h"
#include "mechanism/mechanisms.h"
#include "rope/step.h"

// Zero it, then set `mechanisms`. Its lists are of the rope that stepped last.
typedef struct exchange {
    mechanisms *mechanisms;
    body_list near;
    palpa_rope_body *seen; // one for each near body, then the bones of hands
    uint32_t seen_capacity;
} exchange;

void exchange_free(exchange *exchange);
// Gives the rope its bodies, and adds it to those that are stepped together.
palpa_result exchange_begin_step(exchange *exchange, coupled_rope *coupled, float seconds,
                                 rope_batch *batch);
// After the batch's step. It leaves the rope's bodies in `near`.
void exchange_end_step(exchange *exchange, coupled_rope *coupled, float seconds);
// Before the hands begin the next step, so that they can brace against the pull.
void exchange_hand_over(exchange *exchange, coupled_rope *coupled, float last_seconds);

#endif
