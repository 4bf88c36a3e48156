// Mechanisms in a trial, mirrored for the left hand as everything else is.
#ifndef PALPA_TESTS_SCENARIOS_MECHANISMS_H
#define PALPA_TESTS_SCENARIOS_MECHANISMS_H

#include "scenarios/harness/trial.h"

palpa_mechanism_desc mechanism_on(palpa_body_id body, palpa_mechanism_kind kind);
palpa_mechanism_id trial_add_mechanism(trial *t, palpa_mechanism_desc desc);
// A cap 40 mm wide and 10 mm thick at the origin, with 8 mm of travel downward.
palpa_mechanism_id trial_add_button(trial *t);
palpa_mechanism_state trial_mechanism(trial *t, palpa_mechanism_id mechanism);
float trial_value(trial *t, palpa_mechanism_id mechanism);

// The index alone points up (1) or down (-1), with its tip's joint at `tip`.
cue cue_poking(vec3 tip, float direction);

#endif
