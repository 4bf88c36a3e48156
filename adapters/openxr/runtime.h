// The runtime's functions, and its handles.
#ifndef PALPA_ADAPTERS_OPENXR_RUNTIME_H
#define PALPA_ADAPTERS_OPENXR_RUNTIME_H

#include <palpa/openxr.h>

// clang-format off
#define CORE_FUNCTIONS(X)                                                                          \
    X(xrResultToString) X(xrGetSystemProperties) X(xrStringToPath) X(xrCreateActionSet)            \
    X(xrDestroyActionSet) X(xrCreateAction) X(xrSuggestInteractionProfileBindings)                 \
    X(xrAttachSessionActionSets) X(xrCreateActionSpace) X(xrDestroySpace) X(xrSyncActions)         \
    X(xrLocateSpace) X(xrGetActionStateFloat) X(xrGetActionStateVector2f) X(xrApplyHapticFeedback) \
    X(xrGetCurrentInteractionProfile)
#define HAND_FUNCTIONS(X)                                                                          \
    X(xrCreateHandTrackerEXT) X(xrDestroyHandTrackerEXT) X(xrLocateHandJointsEXT)
// clang-format on

typedef struct runtime {
    XrInstance instance;
    XrSession session;
    bool has_hand_functions;
#define DECLARE(name) PFN_##name name;
    CORE_FUNCTIONS(DECLARE)
    HAND_FUNCTIONS(DECLARE)
#undef DECLARE
} runtime;

// Calls one of them. If it fails, so does the caller, with an error that names both it and why.
#define ASK(runtime, error, function, ...)                                                         \
    do {                                                                                           \
        XrResult answer = (runtime)->function(__VA_ARGS__);                                        \
        if (XR_FAILED(answer))                                                                     \
            return runtime_refused((runtime), #function, answer, (error));                         \
    } while (0)

palpa_result runtime_load(runtime *runtime, const palpa_openxr_desc *desc, palpa_error *error);
palpa_result runtime_refused(const runtime *runtime, const char *function, XrResult answer,
                             palpa_error *error);

#endif
