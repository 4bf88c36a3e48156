// Measures a hand tracker from its samples: its real rate, repeats, jitter and dropouts.
#ifndef PALPA_APP_COMMANDS_HAND_SURVEY_H
#define PALPA_APP_COMMANDS_HAND_SURVEY_H

#include <palpa/tracking.h>

typedef struct hand_survey {
    size_t tracked_count;   // of the samples
    double tracked_seconds; // between tracked samples in a row
    double fresh_hertz;     // poses that differ from the one before
    double repeated_share;  // of the tracked samples
    // The deviation of each coordinate of the wrist, apart from smooth motion. NaN if there are too
    // few fresh poses in a row to tell.
    double jitter_metres, jitter_radians;
    double travel_metres; // the wrist's furthest from where it was first seen
    // Losses after the hand was first seen, including one that lasts to the end.
    size_t dropout_count;
    double dropout_seconds, longest_dropout_seconds;
} hand_survey;

// `samples` has one for each frame, tracked or not. False only for lack of memory.
bool hand_survey_take(const palpa_hand_sample *samples, size_t count, hand_survey *survey);

#endif
