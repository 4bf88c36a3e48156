// What a simulated hand needs to know about the bodies around it. Up is +Y.
#ifndef PALPA_WORKSHOP_SCRIPT_SURVEY_H
#define PALPA_WORKSHOP_SCRIPT_SURVEY_H

#include "workshop/model/snapshot.h"

typedef struct sighting {
    const snapshot_body *body; // null if nothing was met
    palpa_vec3 point, normal;
    palpa_piece_state piece; // of metal or wood, if that was met instead; otherwise its id is 0
} sighting;

// The first body that a sphere meets, leaving out `skipped`, any that it starts inside, and tools
// in a hand: tongs and a hammer must not dodge each other.
sighting survey_cast(const snapshot *world, palpa_body_id skipped, palpa_vec3 start, palpa_vec3 end,
                     float radius);
// How low the underside of a sphere could go, let down from `above`; minus infinity over nothing.
float survey_floor(const snapshot *world, palpa_body_id skipped, palpa_vec3 above, float radius);

// The middle of the body's bounds.
palpa_vec3 body_middle(const snapshot_body *body);
// A point on its longest axis, from one end (-1) to the other (1).
palpa_vec3 body_along(const snapshot_body *body, float share);
// Heights in the world.
float body_top(const snapshot_body *body);
float body_bottom(const snapshot_body *body);
// Whether a hand takes it round the middle, wherever it is pointed at.
bool body_is_small(const snapshot_body *body);
// Where to pinch it from above, near the point `seen` on its surface.
palpa_vec3 body_pinch_point(const snapshot_body *body, palpa_vec3 seen);
// The turn about Y, nearest to `heading`, at which a pinch closes squarely across it.
float body_pinch_heading(const snapshot_body *body, float heading);

#endif
