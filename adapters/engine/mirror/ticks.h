// Smooths the pose of a body that the host moves in ticks of its own, which its frames do not
// match.
//
// Such a pose stands still in one frame and leaps in the next, and a platform that did so would
// shake its load off. A pose that moves evenly is passed on as it is.
#ifndef PALPA_ADAPTERS_ENGINE_TICKS_H
#define PALPA_ADAPTERS_ENGINE_TICKS_H

#include <palpa/vector_math.h>

// For a body's moves, or for its turns. Places are measured from the host's last pose.
typedef struct tick_filter {
    vec3 guess, guessed_velocity, guessed_acceleration; // without lag, but rough
    vec3 offset, velocity;                              // of what is passed on
    vec3 pace;                                          // the host's, in the last frame
    vec3 jolt;                                          // the last sudden change in that
    float seconds_since_jolt;
} tick_filter;

typedef struct ticks {
    palpa_pose pose; // the host's, in the last frame
    tick_filter moves, turns;
    float smoothing_seconds; // of motion, after which it is taken to be even again
    float still_seconds;     // since the pose changed
    float tick_seconds;      // the longest recent wait for a change
} ticks;

// Takes the host's pose after a frame of this length, and gives the pose to follow.
palpa_pose ticks_smooth(ticks *ticks, palpa_pose pose, float seconds);

#endif
