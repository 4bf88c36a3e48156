#include "openxr/fake_runtime.h"

#include "../adapters/openxr/data_source.h"

#include <palpa/vector_math.h>

#include <stdio.h>
#include <string.h>

enum {
    most_paths = 64,
    most_bindings = 128,
    most_actions = 16,
    path_size = 96
};

typedef struct binding {
    XrPath profile, input;
    XrAction action;
} binding;

// A path is 1 + its index here. A handle is the address of what it stands for.
typedef struct registry {
    char paths[most_paths][path_size];
    size_t path_count;
    binding bindings[most_bindings];
    size_t binding_count;
    char actions[most_actions];
    size_t action_count;
    bool has_asked_for_source[PALPA_SIDE_COUNT];
} registry;

fake_runtime fake;
static registry known;

static XrResult name_result(XrInstance instance, XrResult result, char *name)
{
    (void)instance;
    (void)snprintf(name, XR_MAX_RESULT_STRING_SIZE, "%s",
                   result == XR_ERROR_SESSION_LOST ? "LOST" : "?");
    return XR_SUCCESS;
}

static XrResult make_path(XrInstance instance, const char *text, XrPath *path)
{
    (void)instance;
    size_t index = 0;
    while (index < known.path_count && strcmp(known.paths[index], text) != 0)
        index++;
    if (index == most_paths)
        return XR_ERROR_PATH_COUNT_EXCEEDED;
    known.path_count += index == known.path_count;
    (void)snprintf(known.paths[index], path_size, "%s", text);
    *path = index + 1;
    return XR_SUCCESS;
}

static palpa_side side_of(XrPath path)
{
    return strstr(known.paths[path - 1], "/right") ? PALPA_RIGHT : PALPA_LEFT;
}

static XrResult describe_system(XrInstance instance, XrSystemId system, XrSystemProperties *all)
{
    (void)instance, (void)system;
    ((XrSystemHandTrackingPropertiesEXT *)all->next)->supportsHandTracking = XR_TRUE;
    return XR_SUCCESS;
}

static XrResult make_action_set(XrInstance instance, const void *info, XrActionSet *set)
{
    (void)instance, (void)info;
    *set = HANDLE(XrActionSet);
    return XR_SUCCESS;
}

static XrResult make_action(XrActionSet set, const void *info, XrAction *action)
{
    (void)set, (void)info;
    *action = (XrAction)(void *)&known.actions[known.action_count++];
    return XR_SUCCESS;
}

static XrResult suggest(XrInstance instance, const XrInteractionProfileSuggestedBinding *all)
{
    (void)instance;
    for (uint32_t index = 0; index < all->countSuggestedBindings; index++)
        known.bindings[known.binding_count++] =
            (binding){all->interactionProfile, all->suggestedBindings[index].binding,
                      all->suggestedBindings[index].action};
    return XR_SUCCESS;
}

static XrResult make_space(XrSession session, const XrActionSpaceCreateInfo *info, XrSpace *space)
{
    (void)session;
    *space = (XrSpace)(void *)&fake.hands[side_of(info->subactionPath)];
    return XR_SUCCESS;
}

static XrResult attach(XrSession session, const XrSessionActionSetsAttachInfo *info)
{
    (void)session, (void)info;
    fake.has_attached = true;
    return XR_SUCCESS;
}

static XrResult sync_actions(XrSession session, const XrActionsSyncInfo *info)
{
    (void)session, (void)info;
    return fake.sync_answer;
}

static XrResult get_profile(XrSession session, XrPath hand, XrInteractionProfileState *state)
{
    (void)session;
    const char *name = fake.hands[side_of(hand)].profile;
    char text[path_size];
    (void)snprintf(text, sizeof text, "/interaction_profiles/%s", name ? name : "");
    state->interactionProfile = XR_NULL_PATH;
    return name ? make_path(NULL, text, &state->interactionProfile) : XR_SUCCESS;
}

// The input that the action is bound to on the hand's present controller, or "".
static const char *bound_input(const XrActionStateGetInfo *which)
{
    XrInteractionProfileState current;
    get_profile(NULL, which->subactionPath, &current);
    for (const binding *each = known.bindings; each < known.bindings + known.binding_count; each++)
        if (each->action == which->action && each->profile == current.interactionProfile &&
            side_of(each->input) == side_of(which->subactionPath))
            return known.paths[each->input - 1];
    return "";
}

static XrResult get_float(XrSession session, const XrActionStateGetInfo *which,
                          XrActionStateFloat *state)
{
    (void)session;
    const fake_hand *hand = &fake.hands[side_of(which->subactionPath)];
    const char *input = bound_input(which);
    float value = strstr(input, "/trigger/") || strstr(input, "/select/") ? hand->trigger
                  : strstr(input, "/squeeze/")                            ? hand->squeeze
                  : strstr(input, "/trackpad/click") ? (float)hand->is_pad_pressed
                                                     : 0;
    state->isActive = input[0] != 0;
    state->currentState = strstr(input, "/click") ? roundf(value) : value;
    return XR_SUCCESS;
}

static XrResult get_vector(XrSession session, const XrActionStateGetInfo *which,
                           XrActionStateVector2f *state)
{
    (void)session;
    const fake_hand *hand = &fake.hands[side_of(which->subactionPath)];
    state->isActive = bound_input(which)[0] != 0;
    state->currentState =
        state->isActive ? (XrVector2f){hand->stick_x, hand->stick_y} : (XrVector2f){0, 0};
    return XR_SUCCESS;
}

static XrPosef to_openxr(palpa_pose pose)
{
    return (XrPosef){{pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w},
                     {pose.position.x, pose.position.y, pose.position.z}};
}

static const XrSpaceLocationFlags tracked =
    XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT |
    XR_SPACE_LOCATION_POSITION_TRACKED_BIT | XR_SPACE_LOCATION_ORIENTATION_TRACKED_BIT;

static XrResult locate(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation *location)
{
    (void)base, (void)time;
    const fake_hand *hand = (const fake_hand *)(void *)space;
    location->locationFlags = hand->profile ? tracked : 0;
    location->pose = to_openxr(hand->grip);
    return XR_SUCCESS;
}

static XrResult make_tracker(XrSession session, const XrHandTrackerCreateInfoEXT *info,
                             XrHandTrackerEXT *tracker)
{
    (void)session;
    palpa_side side = info->hand == XR_HAND_LEFT_EXT ? PALPA_LEFT : PALPA_RIGHT;
    if (info->next && !fake.has_data_source)
        return XR_ERROR_VALIDATION_FAILURE;
    known.has_asked_for_source[side] = info->next != NULL;
    *tracker = (XrHandTrackerEXT)(void *)&fake.hands[side];
    return XR_SUCCESS;
}

static XrResult locate_joints(XrHandTrackerEXT tracker, const void *when,
                              XrHandJointLocationsEXT *all)
{
    (void)when;
    const fake_hand *hand = (const fake_hand *)(void *)tracker;
    XrHandTrackingDataSourceStateEXT *source = all->next;
    if (source && !known.has_asked_for_source[hand - fake.hands])
        return XR_ERROR_VALIDATION_FAILURE;
    if (source) {
        source->isActive = XR_TRUE;
        source->dataSource = hand->are_joints_of_controller
                                 ? XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT
                                 : XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT;
    }
    all->isActive = hand->has_joints;
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        all->jointLocations[joint] = (XrHandJointLocationEXT){hand->has_joints ? tracked : 0,
                                                              to_openxr(hand->joints.joints[joint]),
                                                              hand->joints.radii[joint]};
    return XR_SUCCESS;
}

static XrResult buzz(XrSession session, const XrHapticActionInfo *info,
                     const XrHapticBaseHeader *feedback)
{
    (void)session;
    fake.buzz_counts[side_of(info->subactionPath)]++;
    fake.last_amplitude = ((const XrHapticVibration *)feedback)->amplitude;
    return XR_SUCCESS;
}

static XrResult destroy(void *handle)
{
    (void)handle;
    return XR_SUCCESS;
}

static XrResult get_proc_address(XrInstance instance, const char *name, PFN_xrVoidFunction *found)
{
    (void)instance;
    const struct {
        const char *part;
        PFN_xrVoidFunction function;
    } functions[] = {{"ResultToString", (PFN_xrVoidFunction)name_result},
                     {"StringToPath", (PFN_xrVoidFunction)make_path},
                     {"GetSystemProperties", (PFN_xrVoidFunction)describe_system},
                     {"CreateActionSet", (PFN_xrVoidFunction)make_action_set},
                     {"CreateActionSpace", (PFN_xrVoidFunction)make_space},
                     {"CreateAction", (PFN_xrVoidFunction)make_action},
                     {"CreateHandTracker", (PFN_xrVoidFunction)make_tracker},
                     {"Suggest", (PFN_xrVoidFunction)suggest},
                     {"Attach", (PFN_xrVoidFunction)attach},
                     {"Sync", (PFN_xrVoidFunction)sync_actions},
                     {"GetCurrentInteractionProfile", (PFN_xrVoidFunction)get_profile},
                     {"GetActionStateFloat", (PFN_xrVoidFunction)get_float},
                     {"GetActionStateVector2f", (PFN_xrVoidFunction)get_vector},
                     {"LocateSpace", (PFN_xrVoidFunction)locate},
                     {"LocateHandJoints", (PFN_xrVoidFunction)locate_joints},
                     {"Haptic", (PFN_xrVoidFunction)buzz},
                     {"Destroy", (PFN_xrVoidFunction)destroy},
                     {"", NULL}};
    size_t index = 0;
    while (!strstr(name, functions[index].part))
        index++;
    *found = strstr(name, "EXT") && !fake.has_hand_tracking ? NULL : functions[index].function;
    return *found ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

palpa_openxr_desc fake_session(void)
{
    const fake_hand holding = {.profile = "oculus/touch_controller",
                               .grip = {{1, 2, 3}, {0, 0, 0, 1}}};
    fake = (fake_runtime){.hands = {holding, holding}};
    known = (registry){0};
    palpa_openxr_desc desc;
    palpa_openxr_desc_init(&desc, sizeof desc);
    desc.get_proc_address = get_proc_address;
    desc.instance = HANDLE(XrInstance);
    desc.system = 1;
    desc.session = HANDLE(XrSession);
    return desc;
}
