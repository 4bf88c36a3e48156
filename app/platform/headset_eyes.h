// Where OpenXR meets OpenGL: the session's binding, and a swapchain for each eye.
#ifndef PALPA_APP_PLATFORM_HEADSET_EYES_H
#define PALPA_APP_PLATFORM_HEADSET_EYES_H

#include "app/render/renderer.h"

#include <openxr/openxr.h>

extern const char eyes_extension[];

enum {
    most_swapchain_images = 16
};

typedef struct eye_chain {
    XrSwapchain handle;
    int width, height;
    unsigned textures[most_swapchain_images];
} eye_chain;

// Makes an OpenXR call. Evaluates to false if it fails, with an error that names it and the cause.
#define XR_CALL(instance, error, function, ...)                                                    \
    openxr_succeeded((instance), #function, function(__VA_ARGS__), (error))
bool openxr_succeeded(XrInstance instance, const char *function, XrResult result,
                      palpa_error *error);

// On the OpenGL context that is current.
bool eyes_make_session(XrInstance instance, XrSystemId system, XrSession *session,
                       palpa_error *error);
// They go with the session.
bool eyes_make_chains(XrInstance instance, XrSystemId system, XrSession session,
                      eye_chain chains[PALPA_SIDE_COUNT], palpa_error *error);
// Fills in the view's texture and size.
bool eye_chain_acquire(XrInstance instance, const eye_chain *chain, eye_view *view,
                       palpa_error *error);

#endif
