// Every mechanism of a world, through a step.
#ifndef PALPA_SRC_MECHANISM_MECHANISMS_H
#define PALPA_SRC_MECHANISM_MECHANISMS_H

#include "interaction/interaction.h"
#include "mechanism/mechanism.h"

typedef struct mechanisms {
    interaction *interaction;
    bodies *bodies;
    event_queue *events;
    pool records;
    map id_by_body;
} mechanisms;

void mechanisms_init(mechanisms *mechanisms, interaction *interaction);
void mechanisms_free(mechanisms *mechanisms);

// `desc` must have been checked, but for its bodies. A null `base` is the world.
palpa_result mechanisms_add(mechanisms *mechanisms, const palpa_mechanism_desc *desc, body *moved,
                            body *base, mechanism **added);
void mechanisms_remove(mechanisms *mechanisms, mechanism *mechanism);
// These three give null if there is none.
mechanism *mechanisms_find(const mechanisms *mechanisms, palpa_mechanism_id id);
mechanism *mechanisms_of_body(const mechanisms *mechanisms, const body *body);
mechanism *mechanisms_of_base(const mechanisms *mechanisms, const mechanism *rider);
// Puts it there at once and at rest, out of any hand.
void mechanisms_set(mechanisms *mechanisms, mechanism *mechanism, float value);

// After the hands' own beginning and end.
void mechanisms_begin_step(mechanisms *mechanisms);
void mechanisms_end_step(mechanisms *mechanisms);

#endif
