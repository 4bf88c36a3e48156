#include "mechanism/grips.h"

static void offer(void *self, const search_area *area, search *search)
{
    for (uint32_t i = 0; i < area->bodies->count; i++) {
        body *body = area->bodies->items[i];
        const mechanism *mover = mechanisms_of_body(self, body);
        if (!mover || !bounds_overlap(body->bounds, area->bounds))
            continue;
        candidate offered = body_candidate(body);
        offered.target.mechanism = mover->id;
        search_offer(search, &offered);
    }
}

static palpa_result attach(void *self, const candidate *chosen, hand *hand, vec3 grip, body **held)
{
    (void)grip;
    const mechanisms *mechanisms = self;
    const bodies *bodies = mechanisms->bodies;
    mechanism *own = mechanisms_find(mechanisms, chosen->target.mechanism);
    for (mechanism *each = own; each; each = mechanisms_of_base(mechanisms, each))
        TRY(memory_reserve(bodies->hooks, &each->grips, &each->grip_capacity, each->grip_count + 1,
                           sizeof *each->grips, bodies->error));
    for (mechanism *each = own; each; each = mechanisms_of_base(mechanisms, each))
        each->grips[each->grip_count++] = (mechanism_grip){.hand = hand};
    *held = chosen->record;
    return PALPA_OK;
}

static void remove_grip(mechanism *mechanism, const hand *hand, palpa_release_reason reason)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; i < mechanism->grip_count; i++)
        if (mechanism->grips[i].hand != hand)
            mechanism->grips[kept++] = mechanism->grips[i];
    // A dial stops with the fingers that leave it, and a lever is not flung by a hand torn off it.
    bool is_torn_off = reason == PALPA_RELEASE_STRAINED || reason == PALPA_RELEASE_LOST;
    if (mechanism->grip_count && !kept && (mechanism->desc.kind == PALPA_DIAL || is_torn_off))
        mechanism->speed = 0;
    mechanism->grip_count = kept;
}

// The chain of bases may have been broken since the grab, so this asks every mechanism.
static void detach(void *self, const hand *hand, const hand_grip *ended,
                   palpa_release_reason reason)
{
    (void)ended;
    const pool *records = &((mechanisms *)self)->records;
    for (uint32_t slot = 0; slot < records->slot_count; slot++)
        if (pool_at(records, slot))
            remove_grip(pool_at(records, slot), hand, reason);
}

grab_source grips_source(mechanisms *mechanisms)
{
    return (grab_source){mechanisms, offer, body_candidate_nearest, attach, detach};
}
