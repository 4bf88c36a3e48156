// Good things to spoil.
#ifndef PALPA_TESTS_FAULTS_SAMPLES_H
#define PALPA_TESTS_FAULTS_SAMPLES_H

#include "support/testing.h"

// A closed shape about 4 cm wide, around the origin.
palpa_result make_sample_shape(palpa_shape_kind kind, const palpa_hooks *hooks, palpa_shape **shape,
                               palpa_error *error);
// A half-open right hand, with every joint tracked.
palpa_hand_sample sample_hand(double time);
bool is_finite_pose(palpa_pose pose);
bool is_finite_hand(const palpa_hand_pose *hand);

#endif
