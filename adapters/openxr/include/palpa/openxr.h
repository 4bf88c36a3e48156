// Hands from your OpenXR session: XR_EXT_hand_tracking, or else controllers with haptics.
//
// The instance, the session, its frames and its graphics stay yours.
#ifndef PALPA_OPENXR_H
#define PALPA_OPENXR_H

#include <palpa/hand.h>

#include <openxr/openxr.h>

typedef struct palpa_openxr palpa_openxr;

typedef struct palpa_openxr_desc {
    uint32_t size;
    const palpa_hooks *hooks;
    // These four are required. Hands are tracked if the instance has XR_EXT_hand_tracking enabled.
    PFN_xrGetInstanceProcAddr get_proc_address;
    XrInstance instance;
    XrSystemId system;
    XrSession session;
    // By default the adapter binds, attaches and syncs actions of its own. A session can attach
    // only once, so if you have actions, clear this and use palpa_hand_sample_from_controller.
    bool uses_controllers;
    // The names of the extensions that the instance has enabled; optional, and read only at
    // creation. Unless XR_EXT_hand_tracking_data_source is among them, the adapter can tell that
    // joints are emulated from a controller only once the player works that controller.
    const char *const *extensions;
    size_t extension_count;
} palpa_openxr_desc;

typedef enum palpa_openxr_source {
    PALPA_OPENXR_SOURCE_NONE, // the hand is lost
    PALPA_OPENXR_SOURCE_HAND,
    PALPA_OPENXR_SOURCE_CONTROLLER,
} palpa_openxr_source;

typedef struct palpa_openxr_hand {
    uint32_t size;
    palpa_openxr_source source; // of the sample
    // Some runtimes make joints from a controller, so a hand may have a controller whatever its
    // source is.
    bool has_controller;
    palpa_pose aim;         // the controller points along its -Z
    float stick_x, stick_y; // -1 to 1, rightward and forward; a trackpad's only while it is pressed
    const char *profile;    // the controller's, such as "oculus/touch_controller"; or null
} palpa_openxr_hand;

PALPA_API void palpa_openxr_desc_init(palpa_openxr_desc *desc, size_t size);
// Makes the session's hand trackers, and its actions if it `uses_controllers`.
PALPA_API palpa_result palpa_openxr_create(const palpa_openxr_desc *desc, palpa_openxr **openxr,
                                           palpa_error *error);
// Destroy it before you destroy the session.
PALPA_API void palpa_openxr_destroy(palpa_openxr *openxr);
// Takes the oldest warning; false when there is none.
PALPA_API bool palpa_openxr_next_warning(palpa_openxr *openxr, palpa_warning *warning, size_t size);

// Reads both hands, once a frame, in `space` and as predicted for `display_time`. `seconds` is
// that moment on your world's clock. A failure of the runtime is PALPA_ERROR_ENGINE, and leaves
// both hands lost.
PALPA_API palpa_result palpa_openxr_update(palpa_openxr *openxr, XrSpace space, XrTime display_time,
                                           double seconds, palpa_error *error);
// Returns the sample that the last update read, for palpa_world_set_hand or a tracker. Returns null
// for a bad argument.
PALPA_API const palpa_hand_sample *palpa_openxr_sample(const palpa_openxr *openxr, palpa_side side);
// Reads where the last update's sample came from, and the state of the hand's controller.
PALPA_API palpa_result palpa_openxr_get_hand(const palpa_openxr *openxr, palpa_side side,
                                             palpa_openxr_hand *hand, size_t size,
                                             palpa_error *error);

// Vibrates a hand's controller, if it has one. `strength` is 0 to 1.
PALPA_API palpa_result palpa_openxr_vibrate(palpa_openxr *openxr, palpa_side side, float strength,
                                            double seconds, palpa_error *error);
// Plays the haptics of a world's event on the hand that it concerns: an event of the hand itself,
// or of what the hand holds.
PALPA_API palpa_result palpa_openxr_feel(palpa_openxr *openxr, palpa_world *world,
                                         const palpa_event *event, palpa_error *error);

#endif
