// Records both hands in a headset for some seconds, showing the person their hands and what to do.
#ifndef PALPA_APP_COMMANDS_CHECKUP_H
#define PALPA_APP_COMMANDS_CHECKUP_H

#include "app/platform/headset.h"

typedef struct checkup_hand {
    palpa_hand_sample *samples; // one for each frame
    size_t capacity;
    size_t source_frames[PALPA_OPENXR_SOURCE_CONTROLLER + 1];
    const char *profile; // of the last controller seen; or null
} checkup_hand;

// Starts zeroed.
typedef struct checkup {
    checkup_hand hands[PALPA_SIDE_COUNT];
    size_t frame_count;
    double seconds, longest_frame_seconds;
} checkup;

// The headset must have started. Recording begins when a hand is first seen, or after
// `patience_seconds` without one. What was recorded before a failure or Ctrl+C is kept.
bool checkup_run(checkup *checkup, headset *headset, double seconds, double patience_seconds,
                 palpa_error *error);
void checkup_free(checkup *checkup);

#endif
