#include "mechanism/reports.h"

#include "base/hand_id.h"

// The next detent takes over when it is this much nearer than the present one.
static const float next_detent_ratio = 0.75F;
// It has left a limit once it is this far from it, or half its range if that is less.
static const float off_limit_radians = 0.08F;
static const float off_limit_metres = 0.01F;

void report_event(const mechanism *mechanism, palpa_event_kind kind, float value, event_place at)
{
    if (!at.events)
        return;
    palpa_event *event = event_queue_push(at.events, kind);
    event->mechanism = mechanism->id;
    event->body = mechanism->desc.body;
    if (mechanism->has_hand)
        event_set_hand(event, mechanism->hand);
    event->point = at.point;
    event->value = value;
}

void report_pressed(mechanism *mechanism, bool is_pressed, event_place at)
{
    if (is_pressed != mechanism->is_pressed)
        report_event(mechanism, is_pressed ? PALPA_EVENT_PRESS : PALPA_EVENT_UNPRESS,
                     mechanism->value, at);
    mechanism->is_pressed = is_pressed;
}

static void report_limit(mechanism *mechanism, event_place at)
{
    const palpa_mechanism_desc *desc = &mechanism->desc;
    float value = mechanism->value;
    float margin = float_min(mechanism_turns(mechanism) ? off_limit_radians : off_limit_metres,
                             (desc->upper - desc->lower) / 2);
    int at_limit = (value >= desc->upper) - (value <= desc->lower);
    if (at_limit && at_limit != mechanism->at_limit)
        report_event(mechanism, PALPA_EVENT_LIMIT, value, at);
    if (at_limit || fabsf(value - (mechanism->at_limit > 0 ? desc->upper : desc->lower)) > margin)
        mechanism->at_limit = at_limit;
}

static int32_t nearest_detent(const mechanism *mechanism)
{
    const float *detents = mechanism->desc.detents;
    int32_t nearest = -1;
    for (int32_t i = 0; i < (int32_t)mechanism->desc.detent_count; i++)
        if (detents[i] == mechanism_within_limits(mechanism, detents[i]) &&
            (nearest < 0 ||
             fabsf(detents[i] - mechanism->value) < fabsf(detents[nearest] - mechanism->value)))
            nearest = i;
    return nearest;
}

static void report_detent(mechanism *mechanism, event_place at)
{
    const float *detents = mechanism->desc.detents;
    if (mechanism->detent >= 0 && detents[mechanism->detent] == mechanism->value)
        return;
    int32_t nearest = nearest_detent(mechanism);
    if (nearest == mechanism->detent || nearest < 0)
        return;
    if (mechanism->detent >= 0 &&
        fabsf(detents[nearest] - mechanism->value) >
            next_detent_ratio * fabsf(detents[mechanism->detent] - mechanism->value))
        return;
    mechanism->detent = nearest;
    report_event(mechanism, PALPA_EVENT_DETENT, detents[nearest], at);
}

void report_position(mechanism *mechanism, event_place at)
{
    report_detent(mechanism, at);
    if (mechanism->desc.kind != PALPA_BUTTON)
        report_limit(mechanism, at);
}
