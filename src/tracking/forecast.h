// Where the wrist will go from its newest sample.
#ifndef PALPA_SRC_TRACKING_FORECAST_H
#define PALPA_SRC_TRACKING_FORECAST_H

#include "tracking/history.h"

// After h seconds, the offset is rate * h + curve * h * h.
typedef struct course {
    vec3 rate, curve;
} course;

typedef struct forecast {
    course move, turn;
} forecast;

// From the last six steps, trusting smooth history more than rough.
forecast forecast_fitted(const history *past);
// On at the newest step's velocity.
forecast forecast_steady(const history *past);

#endif
