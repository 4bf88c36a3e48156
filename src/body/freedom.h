// A moving body on a fixed joint, described as a free one that can go on only as it is going.
//
// Rope and material know nothing of joints. If they took such a body for immovable, it would run
// into them with unlimited force. A hinge is a body of great mass whose centre is on the axis, and
// which turns easily about that alone. A slider is one that cannot be turned.
#ifndef PALPA_SRC_BODY_FREEDOM_H
#define PALPA_SRC_BODY_FREEDOM_H

#include "body/bodies.h"

typedef struct freedom {
    bool turns;
    vec3 axis; // unit, in the world
    // In the body's frame. The axis is the X of `inertia_axes`.
    float mass;
    vec3 centre_of_mass, inertia;
    quat inertia_axes;
} freedom;

// False for a body that is nearly still. It needs its shape.
bool freedom_find(const body *body, freedom *found);
// Moves the body to `pose`, and adds as much of each velocity as the joint allows.
void freedom_follow(const freedom *freedom, bodies *bodies, body *body, palpa_pose pose,
                    vec3 added_velocity, vec3 added_spin);

#endif
