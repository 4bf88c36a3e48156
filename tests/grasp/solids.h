// Things to hold, each with a distance formula of its own that owes nothing to the library's.
#ifndef PALPA_TESTS_GRASP_SOLIDS_H
#define PALPA_TESTS_GRASP_SOLIDS_H

#include "support/testing.h"

typedef enum solid_kind {
    solid_sphere,   // x: radius
    solid_box,      // half sizes
    solid_capsule,  // x: radius; y: half the straight part
    solid_cylinder, // x: radius; y: half the height
    solid_prism,    // a hull; x: to the sides of a hexagon; y: half the height
    solid_ring,     // a mesh of 10,000 triangles; x: the tube's radius; y: the ring's
    solid_hammer,   // a compound; x: the handle's radius; y: half its length; z: half the head
    solid_kind_count,
} solid_kind;

typedef struct solid {
    solid_kind kind;
    vec3 size;
    palpa_pose pose;
} solid;

float solid_distance(const solid *solid, vec3 point);
// In its own frame, for the caller to release.
palpa_shape *solid_shape(const solid *solid);
// Sized for a hand of the given scale, and turned at random.
solid random_solid(random_source *random, solid_kind kind, float scale);

#endif
