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
    {"pad_click", "Confirm teleport and turn", XR_ACTION_TYPE_FLOAT_INPUT},
    {"buzz", "Touch", XR_ACTION_TYPE_VIBRATION_OUTPUT},
};

// Null for a control that it lacks.
typedef struct profile {
    const char *name, *trigger, *squeeze, *stick;
    // A thumb rests on a trackpad, so that counts as a stick only while it is pressed down.
    const char *pad_click;
} profile;

static const profile profiles[profile_count] = {
    {"khr/simple_controller", "input/select/click", NULL, NULL, NULL},
    {"oculus/touch_controller", "input/trigger/value", "input/squeeze/value", "input/thumbstick",
     NULL},
    {"valve/index_controller", "input/trigger/value", "input/squeeze/value", "input/thumbstick",
     NULL},
    {"htc/vive_controller", "input/trigger/value", "input/squeeze/click", "input/trackpad",
     "input/trackpad/click"},
    {"microsoft/motion_controller", "input/trigger/value", "input/squeeze/click",
     "input/thumbstick", NULL},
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

static palpa_result suggest(controllers *made, int which, palpa_error *error)
{
    const profile *profile = &profiles[which];
    const runtime *xr = made->runtime;
    const char *controls[action_count] = {"input/grip/pose", "input/aim/pose", profile->trigger,
                                          profile->squeeze,  profile->stick,   profile->pad_click,
                                          "output/haptic"};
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
    made->profiles[which] = all.interactionProfile;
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
    for (int index = 0; result == PALPA_OK && index < profile_count; index++)
        result = suggest(controllers, index, error);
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

static palpa_result read_float(const controllers *controllers, palpa_side side, action_name action,
                               float *value, palpa_error *error)
{
    const runtime *xr = controllers->runtime;
    const XrActionStateGetInfo which = state_of(controllers, side, action);
    XrActionStateFloat state = {.type = XR_TYPE_ACTION_STATE_FLOAT};
    ASK(xr, error, xrGetActionStateFloat, xr->session, &which, &state);
    *value = float_clamp(state.currentState, 0, 1);
    return PALPA_OK;
}

static palpa_result read_controls(const controllers *controllers, palpa_side side,
                                  const profile *profile, controller_reading *reading,
                                  palpa_error *error)
{
    const runtime *xr = controllers->runtime;
    const XrActionStateGetInfo which = state_of(controllers, side, action_stick);
    XrActionStateVector2f stick = {.type = XR_TYPE_ACTION_STATE_VECTOR2F};
    ASK(xr, error, xrGetActionStateVector2f, xr->session, &which, &stick);
    float pressed = 1;
    palpa_result result =
        read_float(controllers, side, action_trigger, &reading->state.trigger, error);
    if (result == PALPA_OK)
        result = read_float(controllers, side, action_squeeze, &reading->state.grip, error);
    if (result == PALPA_OK && profile && profile->pad_click)
        result = read_float(controllers, side, action_pad_click, &pressed, error);
    reading->stick_x = pressed * stick.currentState.x;
    reading->stick_y = pressed * stick.currentState.y;
    return result;
}

palpa_result controllers_read(const controllers *controllers, palpa_side side, XrSpace space,
                              XrTime time, controller_reading *reading, palpa_error *error)
{
    const runtime *xr = controllers->runtime;
    palpa_pose poses[action_aim + 1];
    for (int index = action_handle; index <= action_aim; index++) {
        XrSpaceLocation location = {.type = XR_TYPE_SPACE_LOCATION};
        ASK(xr, error, xrLocateSpace, controllers->spaces[side][index], space, time, &location);
        if (!take_pose(&location, &poses[index]))
            return PALPA_OK;
    }
    XrInteractionProfileState current = {.type = XR_TYPE_INTERACTION_PROFILE_STATE};
    ASK(xr, error, xrGetCurrentInteractionProfile, xr->session, controllers->hands[side], &current);
    const profile *profile = NULL;
    for (int index = 0; current.interactionProfile && index < profile_count; index++)
        if (controllers->profiles[index] == current.interactionProfile)
            profile = &profiles[index];
    reading->kind = !profile           ? controller_unnamed
                    : profile->squeeze ? controller_real
                                       : controller_simple;
    reading->profile = profile ? profile->name : NULL;
    reading->state.tracked = true;
    reading->state.pose = poses[action_handle];
    reading->aim = poses[action_aim];
    return read_controls(controllers, side, profile, reading, error);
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
