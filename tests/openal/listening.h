// Measurements of stereo sound.
#ifndef PALPA_TESTS_OPENAL_LISTENING_H
#define PALPA_TESTS_OPENAL_LISTENING_H

#include "support/testing.h"

// At 48 kHz.
typedef struct clip {
    float (*frames)[PALPA_SIDE_COUNT];
    size_t count;
} clip;

clip clip_part(clip whole, double start_seconds, double end_seconds);
double clip_peak(clip clip);
// Of both ears' energy.
double clip_decibels(clip clip);
// How much louder, and how much earlier, it is in one ear than in the other.
double clip_louder_decibels(clip clip, palpa_side ear);
double clip_earlier_milliseconds(clip clip, palpa_side ear);
// From its start until all but a millionth of its energy has been heard.
double clip_ring_seconds(clip clip);

#endif
