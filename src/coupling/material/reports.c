#include "coupling/material/reports.h"

static const double repeating_seconds = 0.1;
static const float quietest_knead_metres_a_second = 0.02F;
static const float boiling_celsius = 100;

void reports_init(reports *reports)
{
    *reports = (struct reports){-INFINITY, -INFINITY, -INFINITY};
}

static palpa_event *report(const hand_context *context, palpa_event_kind kind, const piece *piece,
                           vec3 point, float speed)
{
    palpa_event *event = event_queue_push(context->events, kind);
    event->piece = piece->id;
    event->lump = piece->lump;
    event->substance = piece->substance.kind;
    event->temperature = piece_temperature_at(piece, pose_unapply(piece->pose, point));
    event->point = point;
    event->speed = speed;
    return event;
}

static bool is_due(double *last, double now)
{
    if (now < *last + repeating_seconds)
        return false;
    *last = now;
    return true;
}

void reports_make(reports *reports, const piece_list *pieces, const hand_context *context,
                  float quietest_speed)
{
    for (uint32_t i = 0; i < pieces->count; i++) {
        const piece *piece = pieces->items[i];
        const piece_contact *contact = &piece->contact;
        palpa_piece_state state = {0};
        piece_describe(piece, &state);
        if (contact->impact_speed >= quietest_speed && !piece->is_shaving) {
            report(context, PALPA_EVENT_THUD, piece, contact->point, contact->impact_speed);
            reports->kneaded_at = context->time;
        }
        // Metal flows only within a blow, which has been heard.
        if (piece->working_speed > quietest_knead_metres_a_second && !piece_is_forgeable(piece) &&
            is_due(&reports->kneaded_at, context->time))
            report(context, PALPA_EVENT_KNEAD, piece, contact->point, piece->working_speed);
        if (state.cracking_speed > 0 && is_due(&reports->split_at, context->time))
            report(context, PALPA_EVENT_SPLIT, piece, contact->point, state.cracking_speed);
        if (state.quenching_watts > 0 && state.highest_temperature > boiling_celsius &&
            is_due(&reports->hissed_at, context->time))
            report(context, PALPA_EVENT_HISS, piece, piece_centre(piece), 0)->value =
                state.quenching_watts;
    }
}
