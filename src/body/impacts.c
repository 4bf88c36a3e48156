#include "body/impacts.h"

#include "base/hand_id.h"

// Bodies that already touched make a new impact only by closing this much faster than before: a
// hand that keeps pressing, or a plate that rocks, is one sound and not ninety a second.
static const float renewed_impact_ratio = 2;

static palpa_result list_contacts(contact_list *list, bodies *bodies)
{
    list->count = 0;
    for (;;) {
        uint32_t count = bodies->port.list_contacts(bodies->port.user, list->items, list->capacity,
                                                    sizeof *list->items);
        if (count <= list->capacity) {
            list->count = count;
            return PALPA_OK;
        }
        TRY(memory_reserve(bodies->hooks, &list->items, &list->capacity, count, sizeof *list->items,
                           bodies->error));
    }
}

// Both lists are sorted, so `cursor` only ever moves forward.
static float speed_before(const contact_list *before, uint32_t *cursor,
                          const palpa_port_contact *contact)
{
    for (; *cursor < before->count; ++*cursor) {
        const palpa_port_contact *old = &before->items[*cursor];
        if (old->first == contact->first && old->second == contact->second)
            return old->approach_speed;
        if (old->first > contact->first ||
            (old->first == contact->first && old->second > contact->second))
            break;
    }
    return 0;
}

static void push_event(event_queue *events, palpa_event_kind kind,
                       const palpa_port_contact *contact, const body *struck, const body *other)
{
    palpa_event *event = event_queue_push(events, kind);
    event->body = struck->id;
    if (other->owner.kind == body_of_hand)
        event_set_hand(event, (palpa_hand_id){other->owner.id});
    else
        event->other_body = other->id;
    event->point = contact->point;
    event->normal =
        struck->handle == contact->second ? contact->normal : vec3_negate(contact->normal);
    event->speed = contact->approach_speed;
}

static void push_clap(event_queue *events, const palpa_port_contact *contact, const body *hand)
{
    palpa_event *event = event_queue_push(events, PALPA_EVENT_CLAP);
    event_set_hand(event, (palpa_hand_id){hand->owner.id});
    event->point = contact->point;
    event->normal =
        hand->handle == contact->second ? contact->normal : vec3_negate(contact->normal);
    event->speed = contact->approach_speed;
}

static void break_if_struck_hard(event_queue *events, uint64_t step,
                                 const palpa_port_contact *contact, body *struck, const body *other)
{
    float breaks_at = struck->options.breaks_at;
    if (struck->broken || breaks_at == 0 || contact->approach_speed < breaks_at)
        return;
    struck->broken = true;
    struck->broken_in_step = step;
    push_event(events, PALPA_EVENT_BREAK, contact, struck, other);
}

// An impact is reported for the body that is most clearly the one struck.
static int prominence(const body *body)
{
    return body->owner.kind == body_of_hand ? -1 : (int)body->state.type;
}

static void report(event_queue *events, const palpa_port_contact *contact, const body *first,
                   const body *second)
{
    if (first->owner.kind == body_of_hand && second->owner.kind == body_of_hand) {
        push_clap(events, contact, first);
        push_clap(events, contact, second);
        return;
    }
    bool first_leads = prominence(first) >= prominence(second);
    push_event(events, PALPA_EVENT_IMPACT, contact, first_leads ? first : second,
               first_leads ? second : first);
}

palpa_result impacts_report(impacts *impacts, bodies *bodies, event_queue *events)
{
    contact_list spare = impacts->before;
    impacts->before = impacts->now;
    impacts->now = spare;
    TRY(list_contacts(&impacts->now, bodies));

    uint32_t cursor = 0;
    for (uint32_t i = 0; i < impacts->now.count; i++) {
        const palpa_port_contact *contact = &impacts->now.items[i];
        if (contact->approach_speed < impacts->quietest_speed)
            continue;
        body *first;
        body *second;
        TRY(bodies_meet(bodies, contact->first, &first));
        TRY(bodies_meet(bodies, contact->second, &second));
        if (!first || !second)
            continue;
        if (contact->approach_speed >
            renewed_impact_ratio * speed_before(&impacts->before, &cursor, contact))
            report(events, contact, first, second);
        break_if_struck_hard(events, bodies->step, contact, first, second);
        break_if_struck_hard(events, bodies->step, contact, second, first);
    }
    return PALPA_OK;
}

void impacts_free(impacts *impacts, const palpa_hooks *hooks)
{
    memory_free(hooks, impacts->now.items);
    memory_free(hooks, impacts->before.items);
}
