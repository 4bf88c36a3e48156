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

grab_source grips_source(mechanisms *mechanisms)
{
    grab_source source = body_source();
    source.self = mechanisms;
    source.offer = offer;
    return source;
}
