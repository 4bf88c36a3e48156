// Whether a hand carries clay or works it, and what its fingers then do and feel.
//
// A pinch on a free piece only carries it. A fist squeezes, and a pinch works a piece that a stand
// or a wheel bears, or that the other hand holds close by.
#ifndef PALPA_SRC_COUPLING_MATERIAL_HANDLING_H
#define PALPA_SRC_COUPLING_MATERIAL_HANDLING_H

#include "coupling/material/pinching.h"

#include <palpa/material.h>

typedef enum handling_kind {
    handling_touches,
    handling_carries, // or is about to
    handling_pinches,
    handling_squeezes
} handling_kind;

// Zero it to start.
typedef struct handling {
    handling_kind kind;
    bool was_holding;
    pinching pinching;
    bool is_tugging;        // it carries what it was working
    bool is_setting_down;   // what it carries has met something
    float borne_newtons;    // the weight of that
    palpa_piece_id carried; // the last that it carried
    // A bit for each finger that lies on that piece without pressing it, and so is no tool.
    uint32_t resting_fingers;
    vec3 stopped_by[PALPA_FINGER_COUNT]; // the normal of the surface that stopped each, or zero
} handling;

// Before the material's step.
void handling_decide(handling *handling, hand *hand, bodies *bodies,
                     const palpa_material *material);
// After it. `bones` are the hand's parts, as the step left them; or null if it is far away.
void handling_feel(const handling *handling, hand *hand, const palpa_material_body *bones,
                   float seconds);

#endif
