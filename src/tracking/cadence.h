// Recovers capture times from a runtime that repeats each pose until it has a new one.
//
// Such a runtime stamps a pose with the first frame after its capture. Cameras at 30 Hz under
// frames at 72 Hz then seem to come two or three frames apart, and speeds are a fifth out.
#ifndef PALPA_SRC_TRACKING_CADENCE_H
#define PALPA_SRC_TRACKING_CADENCE_H

#include <palpa/vector_math.h>

enum {
    cadence_capacity = 48
};

typedef struct cadence_beat {
    double stamp;
    vec3 position;
    bool followed_repeat;
} cadence_beat;

// The latest fresh poses, oldest first.
typedef struct cadence {
    cadence_beat beats[cadence_capacity];
    int count;
} cadence;

// Seconds. Both are 0 where the stamps are best taken as they are.
typedef struct capture_timing {
    double period; // of the cameras
    double lag;    // from the newest pose's capture to its stamp
} capture_timing;

// Adds a fresh pose that came `frame_seconds` after the delivery before it.
capture_timing cadence_add(cadence *rhythm, cadence_beat beat, double frame_seconds);

#endif
