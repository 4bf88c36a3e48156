// Each hand from the best source that it has.
#include "adapters/common.h"
#include "data_source.h"
#include "source.h"

#include <palpa/vector_math.h>

_Static_assert(sizeof(palpa_openxr_joint) == sizeof(XrHandJointLocationEXT), "joints are copied");

static const double longest_vibration_seconds = 60;

struct palpa_openxr {
    palpa_hooks hooks;
    runtime runtime;
    controllers controllers;
    XrHandTrackerEXT trackers[PALPA_SIDE_COUNT];
    bool asks_origin[PALPA_SIDE_COUNT];
    adapter_warning refusal;
    source_choice choices[PALPA_SIDE_COUNT];
    palpa_hand_sample samples[PALPA_SIDE_COUNT];
    palpa_openxr_hand hands[PALPA_SIDE_COUNT];
};

void palpa_openxr_desc_init(palpa_openxr_desc *desc, size_t size)
{
    const palpa_openxr_desc defaults = {.uses_controllers = true};
    adapter_write_sized(desc, size, &defaults, sizeof defaults);
}

static bool make_tracker(palpa_openxr *made, palpa_side side, bool asks_origin)
{
    XrHandTrackingDataSourceEXT origins[] = {XR_HAND_TRACKING_DATA_SOURCE_UNOBSTRUCTED_EXT,
                                             XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT};
    const XrHandTrackingDataSourceInfoEXT accepted = {
        .type = XR_TYPE_HAND_TRACKING_DATA_SOURCE_INFO_EXT,
        .requestedDataSourceCount = sizeof origins / sizeof *origins,
        .requestedDataSources = origins};
    const XrHandTrackerCreateInfoEXT tracker = {.type = XR_TYPE_HAND_TRACKER_CREATE_INFO_EXT,
                                                .next = asks_origin ? &accepted : NULL,
                                                .hand = side == PALPA_LEFT ? XR_HAND_LEFT_EXT
                                                                           : XR_HAND_RIGHT_EXT,
                                                .handJointSet = XR_HAND_JOINT_SET_DEFAULT_EXT};
    const runtime *xr = &made->runtime;
    made->asks_origin[side] = asks_origin;
    return XR_SUCCEEDED(xr->xrCreateHandTrackerEXT(xr->session, &tracker, &made->trackers[side]));
}

static bool has_extension(const palpa_openxr_desc *desc, const char *name)
{
    for (size_t index = 0; index < desc->extension_count; index++)
        if (desc->extensions[index] && strcmp(desc->extensions[index], name) == 0)
            return true;
    return false;
}

static palpa_result make_trackers(palpa_openxr *made, const palpa_openxr_desc *desc,
                                  palpa_error *error)
{
    const runtime *xr = &made->runtime;
    XrSystemHandTrackingPropertiesEXT hands = {.type = XR_TYPE_SYSTEM_HAND_TRACKING_PROPERTIES_EXT};
    XrSystemProperties properties = {.type = XR_TYPE_SYSTEM_PROPERTIES, .next = &hands};
    if (xr->has_hand_functions)
        ASK(xr, error, xrGetSystemProperties, xr->instance, desc->system, &properties);
    for (palpa_side side = 0; hands.supportsHandTracking && side < PALPA_SIDE_COUNT; side++) {
        // Some runtimes refuse while the person has hand tracking switched off.
        if ((has_extension(desc, "XR_EXT_hand_tracking_data_source") &&
             make_tracker(made, side, true)) ||
            make_tracker(made, side, false))
            continue;
        made->trackers[side] = XR_NULL_HANDLE;
        adapter_warn(&made->refusal, &made->hooks, PALPA_WARNING_NO_HAND_TRACKING,
                     "the OpenXR runtime refuses to track a hand");
    }
    return PALPA_OK;
}

static void lose_hands(palpa_openxr *openxr, double seconds)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        openxr->hands[side] = (palpa_openxr_hand){.aim = pose_identity};
        palpa_hand_sample_from_openxr(NULL, seconds, &openxr->samples[side],
                                      sizeof openxr->samples[side], NULL);
    }
}

palpa_result palpa_openxr_create(const palpa_openxr_desc *desc, palpa_openxr **openxr,
                                 palpa_error *error)
{
    if (!openxr)
        return FAIL(error, PALPA_ERROR_ARGUMENT, "the place for the adapter must not be null");
    *openxr = NULL;
    palpa_openxr_desc full;
    palpa_openxr_desc_init(&full, sizeof full);
    palpa_hooks hooks;
    if (!adapter_read_sized(&full, sizeof full, desc) || !adapter_read_hooks(&hooks, full.hooks))
        return adapter_refuse_desc(error);
    if (!full.get_proc_address || !full.instance || !full.system || !full.session)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the desc needs get_proc_address, instance, system and session");
    if (full.extension_count && !full.extensions)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "the desc has an extension_count but no extensions");
    palpa_openxr *made = adapter_allocate(&hooks, sizeof *made);
    if (!made)
        return FAIL(error, PALPA_ERROR_MEMORY, "out of memory");
    made->hooks = hooks;
    lose_hands(made, 0);
    palpa_result result = runtime_load(&made->runtime, &full, error);
    if (result == PALPA_OK)
        result = make_trackers(made, &full, error);
    if (result == PALPA_OK && full.uses_controllers)
        result = controllers_init(&made->controllers, &made->runtime, error);
    if (result == PALPA_OK)
        *openxr = made;
    else
        palpa_openxr_destroy(made);
    return result;
}

bool palpa_openxr_next_warning(palpa_openxr *openxr, palpa_warning *warning, size_t size)
{
    return openxr && adapter_next_warning(&openxr->refusal, warning, size);
}

void palpa_openxr_destroy(palpa_openxr *openxr)
{
    if (!openxr)
        return;
    controllers_free(&openxr->controllers);
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        if (openxr->trackers[side])
            openxr->runtime.xrDestroyHandTrackerEXT(openxr->trackers[side]);
    adapter_free(openxr->hooks, openxr);
}

static palpa_result read_joints(palpa_openxr *openxr, palpa_side side, XrSpace space, XrTime time,
                                joint_origin *origin, palpa_error *error)
{
    XrHandTrackingDataSourceStateEXT made_from = {.type =
                                                      XR_TYPE_HAND_TRACKING_DATA_SOURCE_STATE_EXT};
    XrHandJointLocationEXT located[XR_HAND_JOINT_COUNT_EXT] = {{0}};
    const XrHandJointsLocateInfoEXT when = {
        .type = XR_TYPE_HAND_JOINTS_LOCATE_INFO_EXT, .baseSpace = space, .time = time};
    XrHandJointLocationsEXT all = {.type = XR_TYPE_HAND_JOINT_LOCATIONS_EXT,
                                   .next = openxr->asks_origin[side] ? &made_from : NULL,
                                   .jointCount = XR_HAND_JOINT_COUNT_EXT,
                                   .jointLocations = located};
    ASK(&openxr->runtime, error, xrLocateHandJointsEXT, openxr->trackers[side], &when, &all);
    if (made_from.isActive)
        *origin = made_from.dataSource == XR_HAND_TRACKING_DATA_SOURCE_CONTROLLER_EXT
                      ? joints_of_controller
                      : joints_of_bare_hand;
    palpa_openxr_joint joints[XR_HAND_JOINT_COUNT_EXT];
    memcpy(joints, located, sizeof joints);
    palpa_hand_sample *sample = &openxr->samples[side];
    return palpa_hand_sample_from_openxr(all.isActive ? joints : NULL, sample->time, sample,
                                         sizeof *sample, error);
}

static palpa_result read_hand(palpa_openxr *openxr, palpa_side side, XrSpace space, XrTime time,
                              palpa_error *error)
{
    palpa_hand_sample *sample = &openxr->samples[side];
    controller_reading reading = {.aim = pose_identity};
    palpa_controller_init(&reading.state, sizeof reading.state);
    reading.state.tracked = false;
    source_offer offer = {.time = time,
                          .can_track_hands = openxr->trackers[side] != XR_NULL_HANDLE,
                          .joints = sample,
                          .controller = &reading};
    palpa_result result = offer.can_track_hands
                              ? read_joints(openxr, side, space, time, &offer.origin, error)
                              : PALPA_OK;
    if (result == PALPA_OK && openxr->controllers.set)
        result = controllers_read(&openxr->controllers, side, space, time, &reading, error);
    if (result != PALPA_OK)
        return result;
    palpa_openxr_hand *hand = &openxr->hands[side];
    *hand = (palpa_openxr_hand){.source = source_choose(&openxr->choices[side], &offer),
                                .has_controller = reading.state.tracked,
                                .aim = reading.aim,
                                .stick_x = reading.stick_x,
                                .stick_y = reading.stick_y,
                                .profile = reading.profile};
    return hand->source == PALPA_OPENXR_SOURCE_CONTROLLER
               ? palpa_hand_sample_from_controller(&reading.state, side, sample->time, sample,
                                                   sizeof *sample, error)
               : PALPA_OK;
}

palpa_result palpa_openxr_update(palpa_openxr *openxr, XrSpace space, XrTime display_time,
                                 double seconds, palpa_error *error)
{
    if (!openxr || !space || display_time <= 0 || !isfinite(seconds))
        return FAIL(
            error, PALPA_ERROR_ARGUMENT,
            "an update needs the adapter, a space, a positive display time and finite seconds");
    lose_hands(openxr, seconds);
    palpa_result result =
        openxr->controllers.set ? controllers_sync(&openxr->controllers, error) : PALPA_OK;
    for (palpa_side side = 0; result == PALPA_OK && side < PALPA_SIDE_COUNT; side++)
        result = read_hand(openxr, side, space, display_time, error);
    if (result != PALPA_OK)
        lose_hands(openxr, seconds);
    return result;
}

const palpa_hand_sample *palpa_openxr_sample(const palpa_openxr *openxr, palpa_side side)
{
    return openxr && palpa_side_name(side) ? &openxr->samples[side] : NULL;
}

palpa_result palpa_openxr_get_hand(const palpa_openxr *openxr, palpa_side side,
                                   palpa_openxr_hand *hand, size_t size, palpa_error *error)
{
    if (!openxr || !palpa_side_name(side) ||
        !adapter_write_sized(hand, size, &openxr->hands[side], sizeof *hand))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "needs the adapter, a side, and a place for the hand with its sizeof");
    return PALPA_OK;
}

palpa_result palpa_openxr_vibrate(palpa_openxr *openxr, palpa_side side, float strength,
                                  double seconds, palpa_error *error)
{
    if (!openxr || !palpa_side_name(side))
        return FAIL(error, PALPA_ERROR_ARGUMENT, "needs the adapter and a side");
    if (!(strength >= 0 && strength <= 1 && seconds > 0 && seconds <= longest_vibration_seconds))
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "a vibration needs a strength from 0 to 1 and up to %g seconds, got %g and %g",
                    longest_vibration_seconds, strength, seconds);
    return openxr->hands[side].has_controller
               ? controllers_vibrate(&openxr->controllers, side, strength, seconds, error)
               : PALPA_OK;
}
