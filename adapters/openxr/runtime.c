#include "runtime.h"

#include "adapters/common.h"

static PFN_xrVoidFunction find(const palpa_openxr_desc *desc, const char *name,
                               const char **missing)
{
    PFN_xrVoidFunction found = NULL;
    if (XR_FAILED(desc->get_proc_address(desc->instance, name, &found)) || !found)
        *missing = name;
    return found;
}

palpa_result runtime_load(runtime *runtime, const palpa_openxr_desc *desc, palpa_error *error)
{
    runtime->instance = desc->instance;
    runtime->session = desc->session;
    const char *missing = NULL;
#define LOAD(name) runtime->name = (PFN_##name)find(desc, #name, &missing);
    CORE_FUNCTIONS(LOAD)
    if (missing)
        return FAIL(error, PALPA_ERROR_ENGINE, "the OpenXR instance has no %s", missing);
    HAND_FUNCTIONS(LOAD)
#undef LOAD
    runtime->has_hand_functions = !missing;
    return PALPA_OK;
}

palpa_result runtime_refused(const runtime *runtime, const char *function, XrResult answer,
                             palpa_error *error)
{
    char name[XR_MAX_RESULT_STRING_SIZE] = "";
    runtime->xrResultToString(runtime->instance, answer, name);
    return FAIL(error, PALPA_ERROR_ENGINE, "%s failed: %s (%d)", function, name, (int)answer);
}
