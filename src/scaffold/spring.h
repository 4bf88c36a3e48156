// Hanging a weightless body at a pose, so that it gives when pushed and returns.
//
// The spring is a drive whose force grows with the distance from home. It is in the engine only
// while it has work to do, so a body at rest sleeps like any other.
#ifndef PALPA_SRC_SCAFFOLD_SPRING_H
#define PALPA_SRC_SCAFFOLD_SPRING_H

#include "body/drive.h"

typedef enum spring_company {
    meets_nothing,
    meets_hands,
    meets_material,     // and hands
    meets_loose_bodies, // and all of those and rope, but never another body on a spring
} spring_company;

// Takes its weight away, and sets what it collides with. Kinematic bodies may use it too.
void spring_suspend(bodies *bodies, body *body, spring_company company);
// Undoes that, and takes the spring out of the engine. `body` may be null.
void spring_let_fall(drive *spring, bodies *bodies, body *body);
// Draws it, for one step, toward a home that moves from `before` to `after`. A body that is at
// home and still is left alone unless it `is_loaded`.
palpa_result spring_pull(drive *spring, bodies *bodies, body *body, palpa_pose before,
                         palpa_pose after, bool is_loaded, float seconds);

#endif
