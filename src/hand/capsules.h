// A hand's bones as capsules in the world, for another hand to be measured against.
#ifndef PALPA_SRC_HAND_CAPSULES_H
#define PALPA_SRC_HAND_CAPSULES_H

#include "hand/view.h"

typedef struct capsule {
    vec3 start, end;
    float radius;
    palpa_bounds bounds;
} capsule;

typedef struct hand_capsules {
    capsule parts[hand_part_count];
    palpa_bounds bounds;
} hand_capsules;

static inline capsule capsule_make(vec3 start, vec3 end, float radius)
{
    return (capsule){start, end, radius, bounds_grow(bounds_of_segment(start, end), radius)};
}

// The point of the capsule's surface that is nearest to a segment, as for any other shape.
palpa_surface_point capsule_nearest(const capsule *capsule, vec3 start, vec3 end);

typedef struct hand_gap {
    float metres; // the narrowest; negative if they overlap
    vec3 normal;  // the mean of those that push on the first hand, or zero
} hand_gap;

// Bones that are further apart than `widest` count for nothing, and the gap is at most that.
hand_gap hand_capsules_gap(const hand_capsules *first, const hand_capsules *second, float widest);

#endif
