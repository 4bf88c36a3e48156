// The actions that stand in for hands, and their bindings on common controllers.
#ifndef PALPA_ADAPTERS_OPENXR_CONTROLLERS_H
#define PALPA_ADAPTERS_OPENXR_CONTROLLERS_H

#include "runtime.h"

#include <palpa/input.h>

typedef enum action_name {
    action_handle,
    action_aim,
    action_trigger,
    action_squeeze,
    action_stick,
    action_buzz,
    action_count,
} action_name;

// Starts zeroed.
typedef struct controllers {
    const runtime *runtime;
    XrActionSet set;
    XrAction actions[action_count];
    XrPath hands[PALPA_SIDE_COUNT];
    XrSpace spaces[PALPA_SIDE_COUNT][action_aim + 1];
} controllers;

// Free them even if this fails.
palpa_result controllers_init(controllers *controllers, const runtime *runtime, palpa_error *error);
void controllers_free(controllers *controllers);
palpa_result controllers_sync(const controllers *controllers, palpa_error *error);
// Leaves `hand` alone, and the controller untracked, if there is none.
palpa_result controllers_read(const controllers *controllers, palpa_side side, XrSpace space,
                              XrTime time, palpa_controller *controller, palpa_openxr_hand *hand,
                              palpa_error *error);
palpa_result controllers_vibrate(const controllers *controllers, palpa_side side, float strength,
                                 double seconds, palpa_error *error);

#endif
