// Turns a tracker's samples into a smooth hand and its gestures. Needs no world.
#ifndef PALPA_TRACKING_H
#define PALPA_TRACKING_H

#include <palpa/skeleton.h>

typedef struct palpa_tracker palpa_tracker;

// How a source produces its poses, which decides how much prediction Palpa adds.
typedef enum palpa_sample_kind {
    // Captured at `time`, which is in the past: a camera, a glove or a recording.
    PALPA_SAMPLE_MEASURED,
    // Already predicted for `time` by a runtime. Used as it is while every frame has a new pose.
    PALPA_SAMPLE_PREDICTED,
    // From a script or a mouse. Treated as predicted, except that a repeated pose means that the
    // hand is still, never that the sample is stale.
    PALPA_SAMPLE_EXACT,
} palpa_sample_kind;

// What a tracker saw at one moment, in tracking space.
typedef struct palpa_hand_sample {
    uint32_t size;
    // Bit `1U << joint` for each tracked joint; without the wrist the hand is lost.
    uint32_t tracked_joints;
    double time;          // seconds, when the pose was true
    palpa_hand_pose pose; // a radius of 0 means unknown
    palpa_sample_kind kind;
} palpa_hand_sample;

typedef struct palpa_tracker_desc {
    uint32_t size;
    const palpa_hooks *hooks;
    // How far to predict past the newest sample: 0 to 0.2 seconds, by default 0.08. The wrist then
    // coasts to a stop, which adds a quarter as much again.
    float longest_prediction;
} palpa_tracker_desc;

typedef struct palpa_gesture {
    float strength; // 0 to 1
    bool active;    // switches with hysteresis
} palpa_gesture;

// The newest real sample, with its gaps filled. Decide actions from this.
typedef struct palpa_tracked_hand {
    uint32_t size;
    bool seen;   // false before the first sample, when the pose is a relaxed hand at the origin
    double time; // of the sample, seconds
    palpa_hand_pose pose;
    palpa_gesture pinch;   // thumb tip to index tip
    palpa_gesture grab;    // a fist, whatever the index finger does
    palpa_gesture point;   // the index finger straight, and the three beside it curled
    palpa_gesture open;    // all four fingers straight
    palpa_gesture palm_up; // the palm toward +Y
} palpa_tracked_hand;

// Where the person's hand is at the requested time. Draw or follow this.
typedef struct palpa_target_hand {
    uint32_t size;
    bool seen;
    bool lost;           // also true before the first sample
    double lost_seconds; // since the last real sample; 0 unless lost
    palpa_hand_pose pose;
    // These velocities come from real samples. Blending in a correction adds nothing to them.
    palpa_vec3 velocity;         // of the wrist, metres a second
    palpa_vec3 angular_velocity; // radians a second
    bool returning;              // gliding to where the hand was found, after a gap or a jump
} palpa_target_hand;

// No joint is marked as tracked.
PALPA_API void palpa_hand_sample_init(palpa_hand_sample *sample, size_t size);

PALPA_API void palpa_tracker_desc_init(palpa_tracker_desc *desc, size_t size);
// Creates a tracker that follows one hand. `desc` may be null for the defaults.
PALPA_API palpa_result palpa_tracker_create(const palpa_tracker_desc *desc, palpa_side side,
                                            palpa_tracker **tracker, palpa_error *error);
// Null is ignored.
PALPA_API void palpa_tracker_destroy(palpa_tracker *tracker);
// Forgets the hand, so that the next sample shows at once. Call it when tracking space moves.
PALPA_API palpa_result palpa_tracker_reset(palpa_tracker *tracker, palpa_error *error);

// Adds a sample. Pass whatever the source delivers: duplicate, out-of-order and stale samples are
// ignored, and joints that are not finite or are absurdly placed count as untracked.
PALPA_API palpa_result palpa_tracker_add_sample(palpa_tracker *tracker,
                                                const palpa_hand_sample *sample,
                                                palpa_error *error);
// Reads the newest real sample, and its gestures.
PALPA_API palpa_result palpa_tracker_get_tracked(const palpa_tracker *tracker,
                                                 palpa_tracked_hand *tracked, size_t size,
                                                 palpa_error *error);
// Predicts the hand at `time`, which must not go backward from call to call. A time before the
// newest sample is interpolated.
PALPA_API palpa_result palpa_tracker_predict(palpa_tracker *tracker, double time,
                                             palpa_target_hand *target, size_t size,
                                             palpa_error *error);

#endif
