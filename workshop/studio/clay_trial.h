// A cube of clay that never sleeps, with a ball ploughing round its top. It has no clock, so that
// the same work can be timed natively and in WebAssembly.
#ifndef PALPA_WORKSHOP_STUDIO_CLAY_TRIAL_H
#define PALPA_WORKSHOP_STUDIO_CLAY_TRIAL_H

#include <palpa/base.h>

typedef struct clay_trial clay_trial;

// In metres. Null if it cannot be made.
PALPA_API clay_trial *clay_trial_create(float side, float spacing);
PALPA_API void clay_trial_destroy(clay_trial *trial);
// A ninetieth of a second, on one thread. Gives the number of particles, or 0 if it fails.
PALPA_API uint32_t clay_trial_step(clay_trial *trial);

#endif
