// Moving a body toward a moving goal with limited force.
//
// The engine is given a velocity motor, and solves it together with its contacts; a push applied
// once a step would shake whatever it pressed on. The motor's speed is the goal's own, so it never
// trails, plus a correction that the available force can still brake, so it never overshoots.
#ifndef PALPA_SRC_BODY_DRIVE_H
#define PALPA_SRC_BODY_DRIVE_H

#include "body/bodies.h"

// Zeroed, it is not in the engine.
typedef struct drive {
    palpa_handle handle;
    bool exists;
} drive;

// Where a body should have been as the step starts, and where it should be as it ends.
typedef struct drive_goal {
    palpa_pose before, after;
    vec3 anchor;           // in the body's frame: the point that is steered
    float braking;         // metres a second squared that a correction may count on
    float angular_braking; // radians a second squared
    // If not 0, a correction is no faster than this, in metres a second; nor does its turn move a
    // point this far from the anchor any faster.
    float fastest_correction;
    float reach;
} drive_goal;

// A null `base` is the world.
palpa_result drive_add(drive *drive, bodies *bodies, const body *base, const body *driven);
void drive_remove(drive *drive, bodies *bodies);
void drive_set(const drive *drive, bodies *bodies, const palpa_port_drive *setting);

// The motor's velocities for one step. Its limits are 0.
palpa_port_drive drive_toward(const body *body, const drive_goal *goal, float seconds);
// Sets the limits to what a dynamic body needs to reach those velocities with nothing in its way.
void drive_limit_to_need(palpa_port_drive *setting, const body *body, vec3 gravity, float seconds);

#endif
