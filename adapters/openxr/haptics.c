// Which events a hand feels, and how strongly.
#include "adapters/common.h"

#include <palpa/openxr.h>
#include <palpa/player.h>
#include <palpa/vector_math.h>

typedef struct pulse {
    palpa_event_kind kind;
    float strength, seconds;
    float full_speed; // metres a second; 0 if speed does not matter
} pulse;

static const pulse pulses[] = {
    {PALPA_EVENT_GRAB, 0.3F, 0.02F, 0},    {PALPA_EVENT_IMPACT, 1, 0.025F, 2},
    {PALPA_EVENT_BREAK, 1, 0.08F, 0},      {PALPA_EVENT_PRESS, 0.6F, 0.02F, 0},
    {PALPA_EVENT_DETENT, 0.35F, 0.01F, 0}, {PALPA_EVENT_LIMIT, 0.7F, 0.03F, 0},
    {PALPA_EVENT_CLAP, 1, 0.025F, 2},
};

// An event from a program that knows of no players names none.
static bool is_first_players(const palpa_world *world, const palpa_event *event)
{
    return !event->player.value || event->player.value == palpa_world_player_at(world, 0).value;
}

static bool is_felt(palpa_world *world, palpa_side side, const palpa_event *event)
{
    palpa_hand_state hand;
    return (event->has_hand && event->side == side && is_first_players(world, event)) ||
           (event->kind != PALPA_EVENT_GRAB &&
            palpa_world_get_hand(world, side, &hand, sizeof hand) == PALPA_OK && hand.held.value &&
            (hand.held.value == event->body.value || hand.held.value == event->other_body.value));
}

palpa_result palpa_openxr_feel(palpa_openxr *openxr, palpa_world *world, const palpa_event *event,
                               palpa_error *error)
{
    palpa_event full = {0};
    if (!openxr || !world || !adapter_read_sized(&full, sizeof full, event))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "needs the adapter, the world, and an event with its size set");
    if (!isfinite(full.speed))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "the event's speed must be finite");
    palpa_result result = PALPA_OK;
    for (const pulse *each = pulses; each < pulses + sizeof pulses / sizeof *pulses; each++)
        for (palpa_side side = 0; result == PALPA_OK && side < PALPA_SIDE_COUNT; side++) {
            if (each->kind != full.kind || !is_felt(world, side, &full))
                continue;
            float share = each->full_speed > 0 ? float_ramp(full.speed, 0, each->full_speed) : 1;
            result =
                palpa_openxr_vibrate(openxr, side, share * each->strength, each->seconds, error);
        }
    return result;
}
