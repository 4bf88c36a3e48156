#include "openxr/fake_runtime.h"

#include <stdio.h>
#include <string.h>

fake_runtime fake;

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
    *path = 1 + (strstr(text, "right") != NULL);
    return XR_SUCCESS;
}

// Stands in for each call that makes a handle, all of which have this shape.
static XrResult make_handle(void *parent, const void *info, void **handle)
{
    (void)parent, (void)info;
    *handle = &fake;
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

static XrResult locate(XrSpace space, XrSpace base, XrTime time, XrSpaceLocation *location)
{
    (void)space, (void)base, (void)time;
    location->locationFlags =
        XR_SPACE_LOCATION_POSITION_VALID_BIT | XR_SPACE_LOCATION_ORIENTATION_VALID_BIT;
    location->pose = (XrPosef){{0, 0, 0, 1}, {1, 2, 3}};
    return XR_SUCCESS;
}

static XrResult buzz(XrSession session, const XrHapticActionInfo *info,
                     const XrHapticBaseHeader *feedback)
{
    (void)session;
    fake.buzz_counts[info->subactionPath - 1]++;
    fake.last_amplitude = ((const XrHapticVibration *)feedback)->amplitude;
    return XR_SUCCESS;
}

static XrResult do_nothing(void)
{
    return XR_SUCCESS;
}

static XrResult get_proc_address(XrInstance instance, const char *name, PFN_xrVoidFunction *found)
{
    (void)instance;
    const struct {
        const char *part;
        PFN_xrVoidFunction function;
    } functions[] = {{"EXT", NULL},
                     {"ResultToString", (PFN_xrVoidFunction)name_result},
                     {"StringToPath", (PFN_xrVoidFunction)make_path},
                     {"Create", (PFN_xrVoidFunction)make_handle},
                     {"Attach", (PFN_xrVoidFunction)attach},
                     {"Sync", (PFN_xrVoidFunction)sync_actions},
                     {"LocateSpace", (PFN_xrVoidFunction)locate},
                     {"Haptic", (PFN_xrVoidFunction)buzz},
                     {"", (PFN_xrVoidFunction)do_nothing}};
    size_t index = 0;
    while (!strstr(name, functions[index].part))
        index++;
    *found = functions[index].function;
    return *found ? XR_SUCCESS : XR_ERROR_FUNCTION_UNSUPPORTED;
}

palpa_openxr_desc fake_session(void)
{
    fake = (fake_runtime){0};
    palpa_openxr_desc desc;
    palpa_openxr_desc_init(&desc, sizeof desc);
    desc.get_proc_address = get_proc_address;
    desc.instance = HANDLE(XrInstance);
    desc.system = 1;
    desc.session = HANDLE(XrSession);
    return desc;
}
