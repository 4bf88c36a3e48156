// The index finger as a switch.
#ifndef PALPA_WORKSHOP_STAGE_TRIGGER_H
#define PALPA_WORKSHOP_STAGE_TRIGGER_H

#include <stdbool.h>

// Between these it stays as it was, so that a trembling finger does not flicker.
static const float pulled_trigger = 0.6F;
static const float loose_trigger = 0.4F;

static inline bool trigger_is_pulled(float trigger, bool was_pulled)
{
    return trigger > (was_pulled ? loose_trigger : pulled_trigger);
}

#endif
