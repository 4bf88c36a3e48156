// Concave meshes of random sizes and proportions. Each stands on y = 0.
#ifndef PALPA_TESTS_SUPPORT_CROCKERY_H
#define PALPA_TESTS_SUPPORT_CROCKERY_H

#include "support/made_mesh.h"

typedef enum crockery_kind {
    crockery_mug, // a thin cup, and a ring for a handle that is sunk into its wall
    crockery_bowl,
    crockery_open_cup, // a single surface, with no thickness
    crockery_open_bowl,
    crockery_pan,   // shallow, with a long handle
    crockery_ring,  // it lies flat
    crockery_chair, // boxes that overlap
    crockery_kind_count
} crockery_kind;

typedef struct crockery {
    const made_mesh *mesh; // until the next is made
    float size;            // metres: its radius, or half of the seat's width
    float height;
    float floor;         // where a marble that is dropped down the Y axis comes to rest
    float floor_radius;  // of the flat that it rests on
    vec3 hole, hole_way; // the middle of an opening right through it, and a way through
    float hole_radius;   // 0 if there is none
} crockery;

crockery crockery_make(crockery_kind kind, random_source *random);

#endif
