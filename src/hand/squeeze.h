// Holding by opposing contact: a finger on one side of a body, the thumb or palm on the other.
//
// The solid hand says where the two touch, since its fingers stay outside the body. The tracked
// hand says whether the person is squeezing: whether their two are closer than that.
#ifndef PALPA_SRC_HAND_SQUEEZE_H
#define PALPA_SRC_HAND_SQUEEZE_H

#include "body/body.h"
#include "tracking/skeleton.h"

enum {
    against_thumb,
    against_palm,
    opposer_count
};

typedef struct squeeze_pair {
    float width;    // metres between the solid pair when it closed; 0 if it has not
    float tightest; // the least that the tracked pair has been apart since
} squeeze_pair;

// Zero it to start.
typedef struct squeeze {
    squeeze_pair pairs[opposer_count][PALPA_FINGER_COUNT];
} squeeze;

// How far apart each tracked pair has been of late. A pair must have closed from there to squeeze,
// or a relaxed hand that is pressed over a block would take it. Zero it to start.
typedef struct openings {
    float widest[opposer_count][PALPA_FINGER_COUNT];
} openings;

// The solid hand, and the tracked fingers on its wrist.
typedef struct squeezing_hand {
    const palpa_hand_pose *solid;
    palpa_pose tracked[PALPA_JOINT_COUNT];
    float scale;
    // A bit for each finger that a wrap has not brought to rest on the body. A wrap moves the thumb
    // there by itself, so one that merely brushes the other side is no sign of a squeeze.
    uint32_t idle_fingers;
    const openings *openings;
} squeezing_hand;

void openings_note(openings *openings, const squeezing_hand *hand, float seconds);

// Adds the pairs that now squeeze the body.
void squeeze_find(squeeze *squeeze, const squeezing_hand *hand, const body *body);
// Drops the pairs that have opened.
void squeeze_relax(squeeze *squeeze, const squeezing_hand *hand);
bool squeeze_has(const squeeze *squeeze, int opposer);
void squeeze_scale(squeeze *squeeze, float factor);

// Whether the palm, or the inside of a finger, is against a body.
bool flat_hand_touches(const palpa_hand_pose *solid, float scale, const body *body, vec3 *normal);
// Whether contacts with these outward normals can hold something between them.
bool normals_oppose(vec3 a, vec3 b);

#endif
