// Finds the impacts among the engine's contacts, and what they break.
#ifndef PALPA_SRC_BODY_IMPACTS_H
#define PALPA_SRC_BODY_IMPACTS_H

#include "base/event_queue.h"
#include "body/bodies.h"

typedef struct contact_list {
    palpa_port_contact *items;
    uint32_t count, capacity;
} contact_list;

// Zero it, then set `quietest_speed`.
typedef struct impacts {
    float quietest_speed; // metres a second
    contact_list now, before;
} impacts;

// Marks what it breaks.
palpa_result impacts_report(impacts *impacts, bodies *bodies, event_queue *events);
void impacts_free(impacts *impacts, const palpa_hooks *hooks);

#endif
