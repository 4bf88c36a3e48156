// Holding a box that is too wide for a pinch, by the squeeze of thumb and finger alone.
#ifndef PALPA_TESTS_SCENARIOS_WIDE_BOX_H
#define PALPA_TESTS_SCENARIOS_WIDE_BOX_H

#include "scenarios/harness/trial.h"

// Starts again, and lifts a box of 40 to 55 mm by 5 cm, in a hand of a random size that squeezes it
// by 6 to 14 mm. Returns the box.
palpa_body_id trial_lift_wide_box(trial *t, uint64_t seed);

#endif
