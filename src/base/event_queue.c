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
    palpa_event *event = &queue->events[(queue->first + queue->count++) % queue->capacity];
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
