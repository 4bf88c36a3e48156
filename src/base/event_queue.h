// Events waiting to be polled, in a ring. It grows only for a host that leaves it full of events
// that must not be lost.
#ifndef PALPA_SRC_BASE_EVENT_QUEUE_H
#define PALPA_SRC_BASE_EVENT_QUEUE_H

#include "base/memory.h"
#include "base/warnings.h"

#include <palpa/event.h>

typedef struct event_queue {
    const palpa_hooks *hooks;
    warnings *warnings;
    palpa_event *events;
    uint32_t capacity, first, count;
    bool has_overflowed;
    bool has_lost_one;   // of those, for lack of memory; the next step to end reports it
    double time;         // of the present step, on the world's timeline
    double clock_offset; // of that timeline from the host's clock, which events are stamped on
} event_queue;

palpa_result event_queue_init(event_queue *queue, warnings *warnings, uint32_t capacity,
                              palpa_error *error);
void event_queue_free(event_queue *queue);

// Appends an event that involves no hand or body yet, for the caller to fill in. A full queue
// drops its oldest passing event, such as an impact, and keeps every grab, release and the like.
palpa_event *event_queue_push(event_queue *queue, palpa_event_kind kind);
bool event_queue_pop(event_queue *queue, palpa_event *event);

#endif
