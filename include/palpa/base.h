// What every part of Palpa shares: vectors, results, errors and hooks.
//
// Units are metres, kilograms, seconds and radians. Space is right-handed with +Y up.
//
// A struct that starts with `size` may gain fields in a later release. Fill an input struct with
// its `_init` function, and pass `sizeof` with an output struct: Palpa then reads and writes only
// the fields that your program was compiled with. No other struct grows, unless it says so. An enum
// may gain values.
//
// A call that fails returns an error code, and leaves a message in palpa_world_error or in the
// palpa_error that you pass. Use each object from one thread at a time; shapes may be shared.
#ifndef PALPA_BASE_H
#define PALPA_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define PALPA_VERSION "0.1.0"

#ifdef __cplusplus
#define PALPA_LINKAGE extern "C"
#else
#define PALPA_LINKAGE
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define PALPA_API PALPA_LINKAGE __attribute__((visibility("default")))
#else
#define PALPA_API PALPA_LINKAGE
#endif

typedef struct palpa_vec3 {
    float x, y, z;
} palpa_vec3;

// A rotation, of unit length.
typedef struct palpa_quat {
    float x, y, z, w;
} palpa_quat;

// A rigid transform from a local frame to its parent: a rotation, then a translation.
typedef struct palpa_pose {
    palpa_vec3 position;
    palpa_quat rotation;
} palpa_pose;

// An axis-aligned bounding box.
typedef struct palpa_bounds {
    palpa_vec3 lower, upper;
} palpa_bounds;

typedef enum palpa_result {
    PALPA_OK = 0,
    PALPA_ERROR_ARGUMENT, // null, out of range or not finite
    PALPA_ERROR_STALE_ID, // the id names nothing, or something that has been removed
    PALPA_ERROR_STATE,    // the call is not possible now
    PALPA_ERROR_MEMORY,
    PALPA_ERROR_ENGINE, // the physics engine, or the system behind another adapter, refused
} palpa_result;

// Receives the error message of a call that has no world to keep it in. You may pass null for one.
typedef struct palpa_error {
    char message[512];
} palpa_error;

typedef enum palpa_warning_code {
    PALPA_WARNING_STEP_CLOCK,       // the time of steps leapt or restarted, or is not in seconds
    PALPA_WARNING_SAMPLE_CLOCK,     // a hand's samples are on another clock than the steps
    PALPA_WARNING_EVENTS_FULL,      // events are not polled often enough, and some were dropped
    PALPA_WARNING_FEW_THREADS,      // the system gave fewer threads than were asked for
    PALPA_WARNING_RIGID_PIECE,      // a piece is too spread out to deform, and stays rigid
    PALPA_WARNING_RIG_DOUBT,        // a rig's bones could be mapped to the fingers in several ways
    PALPA_WARNING_ENGINE_TUNING,    // the host's physics engine is not tuned for hand-sized things
    PALPA_WARNING_ENGINE_FILTER,    // the host replaced the adapter's contact listener or filter
    PALPA_WARNING_NO_HAND_TRACKING, // the OpenXR runtime refuses to track a hand
    PALPA_WARNING_NO_HRTF,          // the sound device has no HRTF, so sounds are only panned
} palpa_warning_code;

// A problem that did not make a call fail. Each object that can warn has a `_next_warning`
// function. The object keeps one warning of each code until you poll it, with or without a `warn`
// hook.
typedef struct palpa_warning {
    uint32_t size;
    palpa_warning_code code;
    uint32_t count;    // how often it has arisen since it was last polled
    char message[512]; // describes the latest occurrence
} palpa_warning;

// How an object gets memory and threads, and reports warnings. Each object copies the hooks that it
// is given. With null hooks, it uses malloc and free, and warnings can only be polled.
typedef struct palpa_hooks {
    uint32_t size;
    void *user;
    // Give both or neither. Memory must be aligned as malloc's is.
    void *(*allocate)(void *user, size_t bytes);
    void (*free)(void *user, void *memory);
    void (*warn)(void *user, const char *message);
    // Your own scheduler, in place of Palpa's threads. Call `task(context)` `count` times, at once
    // or one after another, and return when all the calls have finished. The other hooks may be
    // called from a task, but never from two tasks at once.
    void (*run_tasks)(void *user, void (*task)(void *context), void *context, uint32_t count);
} palpa_hooks;

PALPA_API void palpa_hooks_init(palpa_hooks *hooks, size_t size);

// Returns the version of the running library. PALPA_VERSION is the version of the headers.
PALPA_API const char *palpa_version(void);

#endif
