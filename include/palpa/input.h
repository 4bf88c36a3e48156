// Converts the data of hand-tracking runtimes and controllers to samples. Needs none of their
// headers.
//
// Each call fills the whole sample, including its `kind`; pass the sample's `sizeof` as `size`. A
// hand that the source has lost is not an error. It gives a sample with no joint tracked, which you
// should still pass to the tracker. Times are in seconds, on the clock that you use for
// predictions. Matrices are column-major.
#ifndef PALPA_INPUT_H
#define PALPA_INPUT_H

#include <palpa/tracking.h>

#define PALPA_WEBXR_JOINT_COUNT 25
#define PALPA_ARKIT_JOINT_COUNT 27

// Laid out as XrHandJointLocationEXT, so that an array of those can be cast to this.
typedef struct palpa_openxr_joint {
    uint64_t flags;
    palpa_quat orientation;
    palpa_vec3 position;
    float radius;
} palpa_openxr_joint;

// A visionOS HandAnchor.
typedef struct palpa_arkit_hand {
    uint32_t size;
    bool tracked;            // the anchor's `isTracked`; false if it has no skeleton
    bool predicted;          // it was queried for a timestamp, and not taken from the updates
    uint32_t tracked_joints; // not read: ARKit's estimates of hidden joints are used as they are
    float origin_from_anchor[16];
    float anchor_from_joint[PALPA_ARKIT_JOINT_COUNT][16]; // in ARKit's order, from the wrist
} palpa_arkit_hand;

// Laid out as LEAP_BONE, in millimetres.
typedef struct palpa_leap_bone {
    palpa_vec3 prev_joint, next_joint;
    float width;
    palpa_quat rotation;
} palpa_leap_bone;

// The parts of a LEAP_HAND that Palpa needs, in the device's frame and millimetres.
typedef struct palpa_leap_hand {
    uint32_t size;
    palpa_pose device; // in tracking space, metres; the default is the origin
    palpa_quat palm_orientation;
    palpa_leap_bone arm;
    palpa_leap_bone bones[PALPA_FINGER_COUNT][4]; // each digit's `bones`
} palpa_leap_hand;

typedef struct palpa_controller {
    uint32_t size;
    bool tracked;    // the default is true
    palpa_pose pose; // OpenXR's grip pose, which is WebXR's gripSpace
    float grip;      // 0 to 1; closes the last three fingers
    float trigger;   // 0 to 1; pinches, or with the grip held, curls the index finger
    float scale;     // the hand's size, as in palpa_posture
} palpa_controller;

// Converts OpenXR joints. `joints` has at least 26 items, or is null when the hand is not active.
// `time` is the one that they were located for. Joints that the runtime infers are used, as long as
// it tracks any. If you asked it for unextrapolated poses, pass their capture time and set `kind`
// to PALPA_SAMPLE_MEASURED.
PALPA_API palpa_result palpa_hand_sample_from_openxr(const palpa_openxr_joint *joints, double time,
                                                     palpa_hand_sample *sample, size_t size,
                                                     palpa_error *error);
// Converts a WebXR hand. `matrices` is the 400 floats of fillPoses, or null for no hand. `radii` is
// the 25 floats of fillJointRadii, or null.
PALPA_API palpa_result palpa_hand_sample_from_webxr(const float *matrices, const float *radii,
                                                    double time, palpa_hand_sample *sample,
                                                    size_t size, palpa_error *error);

PALPA_API void palpa_arkit_hand_init(palpa_arkit_hand *hand, size_t size);
// Converts a visionOS hand. ARKit's joint axes differ between the hands, so `side` must be the
// anchor's chirality.
PALPA_API palpa_result palpa_hand_sample_from_arkit(const palpa_arkit_hand *hand, palpa_side side,
                                                    double time, palpa_hand_sample *sample,
                                                    size_t size, palpa_error *error);

PALPA_API void palpa_leap_hand_init(palpa_leap_hand *hand, size_t size);
// Converts a Leap hand. Pass null for `hand` when the frame lacks it. For a frame from
// LeapInterpolateFrame, set `kind` to PALPA_SAMPLE_PREDICTED.
PALPA_API palpa_result palpa_hand_sample_from_leap(const palpa_leap_hand *hand, double time,
                                                   palpa_hand_sample *sample, size_t size,
                                                   palpa_error *error);

PALPA_API void palpa_controller_init(palpa_controller *controller, size_t size);
// Poses an average hand around the controller's handle.
PALPA_API palpa_result palpa_hand_sample_from_controller(const palpa_controller *controller,
                                                         palpa_side side, double time,
                                                         palpa_hand_sample *sample, size_t size,
                                                         palpa_error *error);

#endif
