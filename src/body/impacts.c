#include "body/impacts.h"

#include "base/hand_id.h"

// Bodies that already touched make a new impact only by closing this much faster than before: a
// hand that keeps pressing, or a plate that rocks, is one sound and not ninety a second.
static const float renewed_impact_ratio = 2;
// Bodies that end the step this far short of their contact never reached it.
static const float averted_metres = 0.002F;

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

palpa_result impacts_list_contacts(impacts *impacts, bodies *bodies)
{
    contact_list spare = impacts->before;
    impacts->before = impacts->now;
    impacts->now = spare;
    return list_contacts(&impacts->now, bodies);
}

palpa_result impacts_find(impacts *impacts, bodies *bodies)
{
    impacts->found_count = 0;
    // Room for every contact, so that the first knock in a quiet scene allocates nothing.
    TRY(memory_reserve(bodies->hooks, &impacts->found, &impacts->found_capacity, impacts->now.count,
                       sizeof(impact), bodies->error));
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
        impacts->found[impacts->found_count++] = (impact){
            .contact = *contact,
            .bodies = {first->id, second->id},
            .points = {pose_unapply(body_pose(first), contact->point),
                       pose_unapply(body_pose(second), contact->point)},
            .is_new = contact->approach_speed >
                      renewed_impact_ratio * speed_before(&impacts->before, &cursor, contact)};
    }
    return PALPA_OK;
}

void impacts_report(impacts *impacts, bodies *bodies, event_queue *events)
{
    for (uint32_t i = 0; i < impacts->found_count; i++) {
        const impact *each = &impacts->found[i];
        const palpa_port_contact *contact = &each->contact;
        body *first = pool_find(&bodies->records, each->bodies[0].value);
        body *second = pool_find(&bodies->records, each->bodies[1].value);
        if (!first || !second)
            continue;
        vec3 gap = vec3_sub(pose_apply(body_pose(second), each->points[1]),
                            pose_apply(body_pose(first), each->points[0]));
        if (vec3_dot(gap, contact->normal) > averted_metres)
            continue;
        if (each->is_new)
            report(events, contact, first, second);
        break_if_struck_hard(events, bodies->step, contact, first, second);
        break_if_struck_hard(events, bodies->step, contact, second, first);
    }
    impacts->found_count = 0;
}

void impacts_free(impacts *impacts, const palpa_hooks *hooks)
{
    memory_free(hooks, impacts->found);
    memory_free(hooks, impacts->now.items);
    memory_free(hooks, impacts->before.items);
}
