// How far fingers may close on clay. A player feels no surface, and so closes them all the way.
//
// Fingers that only carry a piece stop at its surface, and leave no mark. Fingers that work it
// press on, but a pinch always leaves a wall between them.
#ifndef PALPA_SRC_COUPLING_MATERIAL_FINGER_STOPS_H
#define PALPA_SRC_COUPLING_MATERIAL_FINGER_STOPS_H

#include "hand/view.h"
#include "material/storage/piece.h"

// A finger beside a piece, in metres from its skin; negative inside.
typedef struct finger_gap {
    float metres;
    vec3 away; // the way that the piece would push it, in the world
} finger_gap;

// These all compare the piece with the hand as the step began, when both were last settled.

// Whether the piece lies between the thumb and the index or middle finger.
bool finger_stops_is_between(const hand *hand, const piece *piece);
// As the step began; no more than a few millimetres.
finger_gap finger_stops_gap(const hand *hand, palpa_finger finger, const piece *piece);
// Takes back as much of the finger's own motion as goes into the piece. False if none does.
bool finger_stops_at_surface(hand *hand, palpa_finger finger, const piece *piece);
// The same for any that pinch the piece thinner than a wall that can stand.
void finger_stops_at_wall(hand *hand, const piece *piece);
// From a finger's last bone, as the step ends, to the surface that faces a direction; at most 10
// mm.
float finger_stops_gap_to_face(const hand *hand, palpa_finger finger, const piece *piece,
                               vec3 facing);

#endif
