#include "controllers.h"

#include "adapters/common.h"

#include <palpa/vector_math.h>

static const struct {
    const char *name, *title;
    XrActionType type;
} action_kinds[action_count] = {
    {"handle", "Hand", XR_ACTION_TYPE_POSE_INPUT},
    {"aim", "Aim", XR_ACTION_TYPE_POSE_INPUT},
    {"trigger", "Pinch", XR_ACTION_TYPE_FLOAT_INPUT},
    {"squeeze", "Grip", XR_ACTION_TYPE_FLOAT_INPUT},
    {"stick", "Teleport and turn", XR_ACTION_TYPE_VECTOR2F_INPUT},
    {"buzz", "Touch", XR_ACTION_TYPE_VIBRATION_OUTPUT},
};

// Null for a control that it lacks.
typedef struct profile {
    const char *name, *trigger, *squeeze, *stick;
} profile;

static const profile profiles[] = {
    {"khr/simple_controller", "input/select/click", NULL, NULL},
    {"oculus/touch_controller", "input/trigger/value", "input/squeeze/value", "input/thumbstick"},
    {"valve/index_controller", "input/trigger/value", "input/squeeze/value", "input/thumbstick"},
    {"htc/vive_controller", "input/trigger/value", "input/squeeze/click", "input/trackpad"},
    {"microsoft/motion_controller", "input/trigger/value", "input/squeeze/click",
     "input/thumbstick"},
};

static palpa_result make_actions(controllers *made, palpa_error *error)
{
    const runtime *xr = made->runtime;
    ASK(xr, error, xrStringToPath, xr->instance, "/user/hand/left", &made->hands[PALPA_LEFT]);
    ASK(xr, error, xrStringToPath, xr->instance, "/user/hand/right", &made->hands[PALPA_RIGHT]);
    const XrActionSetCreateInfo set = {.type = XR_TYPE_ACTION_SET_CREATE_INFO,
                                       .actionSetName = "palpa_hands",
                                       .localizedActionSetName = "Hands"};
    ASK(xr, error, xrCreateActionSet, xr->instance, &set, &made->set);
    for (int index = 0; index < action_count; index++) {
        XrActionCreateInfo action = {.type = XR_TYPE_ACTION_CREATE_INFO,
                                     .actionType = action_kinds[index].type,
                                     .countSubactionPaths = PALPA_SIDE_COUNT,
                                     .subactionPaths = made->hands};
        (void)snprintf(action.actionName, sizeof action.actionName, "%s", action_kinds[index].name);
        (void)snprintf(action.localizedActionName, sizeof action.localizedActionName, "%s",
                       action_kinds[index].title);
        ASK(xr, error, xrCreateAction, made->set, &action, &made->actions[index]);
    }
    return PALPA_OK;
}

static palpa_result suggest(const controllers *made, const profile *profile, palpa_error *error)
{
    const runtime *xr = made->runtime;
    const char *controls[action_count] = {"input/grip/pose", "input/aim/pose", profile->trigger,
                                          profile->squeeze,  profile->stick,   "output/haptic"};
    XrActionSuggestedBinding bindings[PALPA_SIDE_COUNT * action_count];
    XrInteractionProfileSuggestedBinding all = {
        .type = XR_TYPE_INTERACTION_PROFILE_SUGGESTED_BINDING, .suggestedBindings = bindings};
    char path[XR_MAX_PATH_LENGTH];
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        for (int index = 0; index < action_count; index++) {
            if (!controls[index])
                continue;
            XrActionSuggestedBinding *binding = &bindings[all.countSuggestedBindings++];
            binding->action = made->actions[index];
            (void)snprintf(path, sizeof path, "/user/hand/%s/%s", palpa_side_name(side),
                           controls[index]);
            ASK(xr, error, xrStringToPath, xr->instance, path, &binding->binding);
        }
    (void)snprintf(path, sizeof path, "/interaction_profiles/%s", profile->name);
    ASK(xr, error, xrStringToPath, xr->instance, path, &all.interactionProfile);
    // A runtime need not know every controller.
    XrResult result = xr->xrSuggestInteractionProfileBindings(xr->instance, &all);
    return XR_SUCCEEDED(result) || result == XR_ERROR_PATH_UNSUPPORTED
               ? PALPA_OK
               : runtime_refused(xr, "xrSuggestInteractionProfileBindings", result, error);
}

palpa_result controllers_init(controllers *controllers, const runtime *runtime, palpa_error *error)
{
    controllers->runtime = runtime;
    palpa_result result = make_actions(controllers, error);
    for (size_t index = 0; result == PALPA_OK && index < sizeof profiles / sizeof *profiles;
         index++)
        result = suggest(controllers, &profiles[index], error);
    if (result != PALPA_OK)
        return result;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        for (int index = action_handle; index <= action_aim; index++) {
            const XrActionSpaceCreateInfo space = {.type = XR_TYPE_ACTION_SPACE_CREATE_INFO,
                                                   .action = controllers->actions[index],
                                                   .subactionPath = controllers->hands[side],
                                                   .poseInActionSpace.orientation.w = 1};
            ASK(runtime, error, xrCreateActionSpace, runtime->session, &space,
                &controllers->spaces[side][index]);
        }
    const XrSessionActionSetsAttachInfo sets = {.type = XR_TYPE_SESSION_ACTION_SETS_ATTACH_INFO,
                                                .countActionSets = 1,
                                                .actionSets = &controllers->set};
    ASK(runtime, error, xrAttachSessionActionSets, runtime->session, &sets);
    return PALPA_OK;
}

void controllers_free(controllers *controllers)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        for (int index = action_handle; index <= action_aim; index++)
            if (controllers->spaces[side][index])
                controllers->runtime->xrDestroySpace(controllers->spaces[side][index]);
    if (controllers->set)
        controllers->runtime->xrDestroyActionSet(controllers->set);
}

palpa_result controllers_sync(const controllers *controllers, palpa_error *error)
{
    const XrActiveActionSet active = {controllers->set, XR_NULL_PATH};
    const XrActionsSyncInfo sync = {
        .type = XR_TYPE_ACTIONS_SYNC_INFO, .countActiveActionSets = 1, .activeActionSets = &active};
    ASK(controllers->runtime, error, xrSyncActions, controllers->runtime->session, &sync);
    return PALPA_OK;
}

static bool take_pose(const XrSpaceLocation *location, palpa_pose *pose)
{
    const XrSpaceLocationFlags valid =
        XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    const XrVector3f *at = &location->pose.position;
    const XrQuaternionf *turn = &location->pose.orientation;
    *pose =
        pose_make(vec3_make(at->x, at->y, at->z), quat_make(turn->x, turn->y, turn->z, turn->w));
    return (location->locationFlags & valid) == valid && pose_is_usable(*pose);
}

static XrActionStateGetInfo state_of(const controllers *controllers, palpa_side side,
                                     action_name action)
{
    return (XrActionStateGetInfo){.type = XR_TYPE_ACTION_STATE_GET_INFO,
                                  .action = controllers->actions[action],
                                  .subactionPath = controllers->hands[side]};
}

palpa_result controllers_read(const controllers *controllers, palpa_side side, XrSpace space,
                              XrTime time, palpa_controller *controller, palpa_openxr_hand *hand,
                              palpa_error *error)
{
    const runtime *xr = controllers->runtime;
    palpa_pose poses[action_aim + 1];
    for (int index = action_handle; index <= action_aim; index++) {
        XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
        ASK(xr, error, xrLocateSpace, controllers->spaces[side][index], space, time, &location);
        if (!take_pose(&location, &poses[index]))
            return PALPA_OK;
    }
    XrActionStateFloat trigger = {.type = XR_TYPE_ACTION_STATE_FLOAT};
    XrActionStateFloat squeeze = trigger;
    XrActionStateVector2f stick = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    XrActionStateGetInfo which = state_of(controllers, side, action_trigger);
    ASK(xr, error, xrGetActionStateFloat, xr->session, &which, &trigger);
    which = state_of(controllers, side, action_squeeze);
    ASK(xr, error, xrGetActionStateFloat, xr->session, &which, &squeeze);
    which = state_of(controllers, side, action_stick);
    ASK(xr, error, xrGetActionStateVector2f, xr->session, &which, &stick);
    controller->tracked = hand->has_controller = true;
    controller->pose = poses[action_handle];
    controller->trigger = float_clamp(trigger.currentState, 0, 1);
    controller->grip = float_clamp(squeeze.currentState, 0, 1);
    hand->aim = poses[action_aim];
    hand->stick_x = stick.currentState.x;
    hand->stick_y = stick.currentState.y;
    return PALPA_OK;
}

palpa_result controllers_vibrate(const controllers *controllers, palpa_side side, float strength,
                                 double seconds, palpa_error *error)
{
    const XrHapticActionInfo which = {.type = XR_TYPE_HAPTIC_ACTION_INFO,
                                      .action = controllers->actions[action_buzz],
                                      .subactionPath = controllers->hands[side]};
    const XrHapticVibration buzz = {.type = XR_TYPE_HAPTIC_VIBRATION,
                                    .duration = (XrDuration)(seconds * 1e9),
                                    .frequency = XR_FREQUENCY_UNSPECIFIED,
                                    .amplitude = strength};
    ASK(controllers->runtime, error, xrApplyHapticFeedback, controllers->runtime->session, &which,
        (const XrHapticBaseHeader *)&buzz);
    return PALPA_OK;
}
