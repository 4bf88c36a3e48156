// Where the wrist will go from its newest sample.
#ifndef PALPA_SRC_TRACKING_FORECAST_H
#define PALPA_SRC_TRACKING_FORECAST_H

#include "tracking/history.h"

// Soon after the sample, the offset is rate * h + curve * h * h. Further on it bends back as an
// oscillator of this frequency does.
typedef struct course {
    vec3 rate, curve;
    float frequency;   // radians a second; 0 for a parabola
    float straightens; // seconds after which it goes on at the velocity that it has reached
    float onset;       // 0 to 1: how sure it is that a swing has just begun
} course;

typedef struct forecast {
    course move, turn;
} forecast;

vec3 course_offset(const course *way, float seconds);
vec3 course_velocity(const course *way, float seconds);

// From the last six steps, trusting smooth history more than rough. A shaken hand is thinned to the
// slower rate, since six short steps of a shake show more of the noise than of the wave.
forecast forecast_fitted(const history *past, bool is_shaken);
// On at the newest step's velocity, less what is likely to be noise unless it is exact.
forecast forecast_steady(const history *past, bool is_exact);

#endif
