// A point of a character's surface, and the bones that move it.
#ifndef PALPA_WORKSHOP_MODEL_SKIN_POINT_H
#define PALPA_WORKSHOP_MODEL_SKIN_POINT_H

#include <palpa/base.h>

enum {
    skin_influence_count = 4
};

typedef struct skin_point {
    palpa_vec3 position, normal; // at rest, in the rig's space and units
    int32_t bones[skin_influence_count];
    float weights[skin_influence_count]; // add up to 1
} skin_point;

#endif
