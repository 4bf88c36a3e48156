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
    action_pad_click,
    action_buzz,
    action_count,
} action_name;

enum {
    profile_count = 5
};

typedef enum controller_kind {
    controller_unnamed, // the runtime gives no profile
    controller_simple,  // Khronos's, which may be made from a bare hand
    controller_real,
} controller_kind;

typedef struct controller_reading {
    palpa_controller state; // the rest is zero unless it is tracked
    controller_kind kind;
    const char *profile; // null if it has none
    palpa_pose aim;
    float stick_x, stick_y;
} controller_reading;

// Starts zeroed.
typedef struct controllers {
    const runtime *runtime;
    XrActionSet set;
    XrAction actions[action_count];
    XrPath hands[PALPA_SIDE_COUNT];
    XrPath profiles[profile_count];
    XrSpace spaces[PALPA_SIDE_COUNT][action_aim + 1];
} controllers;

// Free them even if this fails.
palpa_result controllers_init(controllers *controllers, const runtime *runtime, palpa_error *error);
void controllers_free(controllers *controllers);
palpa_result controllers_sync(const controllers *controllers, palpa_error *error);
// Leaves `reading` alone if there is no controller.
palpa_result controllers_read(const controllers *controllers, palpa_side side, XrSpace space,
                              XrTime time, controller_reading *reading, palpa_error *error);
palpa_result controllers_vibrate(const controllers *controllers, palpa_side side, float strength,
                                 double seconds, palpa_error *error);

#endif
