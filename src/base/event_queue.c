#include "base/event_queue.h"

palpa_result event_queue_init(event_queue *queue, const palpa_hooks *hooks, uint32_t capacity,
                              palpa_error *error)
{
    *queue = (event_queue){.hooks = hooks, .capacity = capacity};
    queue->events = memory_allocate(hooks, capacity, sizeof *queue->events, error);
    return queue->events ? PALPA_OK : PALPA_ERROR_MEMORY;
}

void event_queue_free(event_queue *queue)
{
    memory_free(queue->hooks, queue->events);
    queue->events = NULL;
}

static palpa_event *event_at(const event_queue *queue, uint32_t index)
{
    return &queue->events[(queue->first + index) % queue->capacity];
}

palpa_event *event_queue_push(event_queue *queue, palpa_event_kind kind)
{
    if (queue->count == queue->capacity) {
        if (!queue->has_overflowed)
            hooks_warn(queue->hooks, "the event queue is full and drops its oldest events: poll "
                                     "after every step, or raise event_capacity");
        queue->has_overflowed = true;
        palpa_event dropped;
        event_queue_pop(queue, &dropped);
    }
    palpa_event *event = event_at(queue, queue->count++);
    *event = (palpa_event){.size = sizeof *event, .kind = kind, .time = queue->time};
    return event;
}

bool event_queue_pop(event_queue *queue, palpa_event *event)
{
    if (queue->count == 0)
        return false;
    *event = queue->events[queue->first];
    queue->first = (queue->first + 1) % queue->capacity;
    queue->count--;
    return true;
}

void event_queue_withdraw(event_queue *queue,
                          bool (*is_mistaken)(const void *context, const palpa_event *event),
                          const void *context)
{
    uint32_t kept = queue->count;
    while (kept > 0 && event_at(queue, kept - 1)->time == queue->time)
        kept--;
    for (uint32_t i = kept; i < queue->count; i++)
        if (!is_mistaken(context, event_at(queue, i)))
            *event_at(queue, kept++) = *event_at(queue, i);
    queue->count = kept;
}
