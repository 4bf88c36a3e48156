// How steadily a fist holds things while its wrist follows a tracker's samples.
#ifndef PALPA_TESTS_SCENARIOS_STILLNESS_H
#define PALPA_TESTS_SCENARIOS_STILLNESS_H

#include "scenarios/harness/trial.h"

enum {
    most_wrist_samples = 1200
};

// A right wrist. It starts at time 0, level and near the origin.
typedef struct wrist_path {
    double times[most_wrist_samples];
    palpa_pose poses[most_wrist_samples];
    size_t count;
    palpa_sample_kind kind;
} wrist_path;

// The RMS acceleration, in metres a second squared, of a pan whose middle is 0.2 m from the wrist.
float stillness_pan_shake(trial *t, const wrist_path *path);
// The mean speed, in metres a second, at which blocks creep over a tray. The tray is in the fist,
// or else is moved exactly through the samples.
float stillness_tray_creep(trial *t, const wrist_path *path, bool is_held);

#endif
