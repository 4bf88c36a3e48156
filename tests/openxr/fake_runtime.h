// An OpenXR runtime whose devices a test sets. It starts with two controllers at (1, 2, 3) and no
// hand tracking. Actions read only what the application has bound for the current profile.
#ifndef PALPA_TESTS_OPENXR_FAKE_RUNTIME_H
#define PALPA_TESTS_OPENXR_FAKE_RUNTIME_H

#include <palpa/openxr.h>

typedef struct fake_hand {
    const char *profile; // such as "oculus/touch_controller"; null for no controller
    palpa_pose grip;
    float trigger, squeeze, stick_x, stick_y; // a trackpad is the stick
    bool is_pad_pressed;

    bool has_joints, are_joints_of_controller;
    palpa_hand_pose joints;
} fake_hand;

typedef struct fake_runtime {
    // Set these two before the adapter is created.
    bool has_hand_tracking, has_data_source;
    fake_hand hands[PALPA_SIDE_COUNT];
    XrResult sync_answer;
    bool has_attached;
    int buzz_counts[PALPA_SIDE_COUNT];
    float last_amplitude;
} fake_runtime;

extern fake_runtime fake;
#define HANDLE(type) ((type)(void *)&fake)

// Starts it afresh, and describes its session.
palpa_openxr_desc fake_session(void);

#endif
