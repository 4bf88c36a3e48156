#include "mechanism/latch.h"

// A latch has this much slack at the body's far edge, so a door that is all but shut is caught.
static const float catching_metres = 0.002F;
// An open latch closes again under this share of `opens_at`, so that a trembling hand on a handle
// does not make it chatter.
static const float closing_share = 0.9F;

static float catch_of(const mechanism *mechanism)
{
    return mechanism_within_limits(mechanism, 0);
}

void latch_fit(mechanism *mechanism, const struct mechanism *opener, float opens_at)
{
    mechanism->latch = (mechanism_latch){.opener = opener ? opener->id : (palpa_mechanism_id){0},
                                         .opens_at = opens_at};
    mechanism->is_astir = true;
    latch_update(mechanism, opener, (event_place){0});
}

void latch_update(mechanism *mechanism, const struct mechanism *opener, event_place at)
{
    mechanism_latch *latch = &mechanism->latch;
    float opens_at = latch->opens_at * (latch->side == 0 && !latch->is_caught ? closing_share : 1);
    bool is_open = !opener || mechanism->thread.is_off || fabsf(opener->value) >= opens_at;
    float way = mechanism->value - catch_of(mechanism);
    float range = mechanism->desc.upper - mechanism->desc.lower;
    bool is_caught =
        !is_open && fabsf(way) <= float_min(catching_metres / mechanism->reach, range / 4);
    float side = is_open || is_caught ? 0 : copysignf(1, way);
    if (is_caught != latch->is_caught)
        report_event(mechanism, is_caught ? PALPA_EVENT_LATCH : PALPA_EVENT_UNLATCH,
                     mechanism->value, at);
    mechanism->is_astir |= is_caught != latch->is_caught || side != latch->side;
    latch->is_caught = is_caught;
    latch->side = side;
}

value_range latch_range(const mechanism *mechanism)
{
    if (mechanism->is_locked)
        return (value_range){mechanism->locked_at, mechanism->locked_at};
    const mechanism_latch *latch = &mechanism->latch;
    value_range range = {
        latch->is_caught || latch->side > 0 ? catch_of(mechanism) : mechanism->desc.lower,
        latch->is_caught || latch->side < 0 ? catch_of(mechanism) : mechanism->desc.upper};
    // The application may have set it beyond what is in its way.
    value_range clear = mechanism->mounts.clear;
    return (value_range){float_max(range.lower, float_min(clear.lower, mechanism->value)),
                         float_min(range.upper, float_max(clear.upper, mechanism->value))};
}
