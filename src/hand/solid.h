// The solid hand's body in the engine: one rigid body with a capsule for each bone.
//
// One body, and not a chain, so that contacts act directly on the mass that the drive moves: a
// chain of light bones between a strong motor and a table stretches and shakes.
#ifndef PALPA_SRC_HAND_SOLID_H
#define PALPA_SRC_HAND_SOLID_H

#include "body/drive.h"
#include "hand/fingers.h"
#include "hand/view.h"

#include <palpa/event.h>

enum {
    most_ignored_bodies = 8
};

// A body that the hand passes through: it holds it, or has let it go and not yet cleared it.
typedef struct ignored_body {
    palpa_body_id id;
    palpa_handle handle;
    double until;    // seconds; not restored before this
    float clearance; // metres of gap needed to restore it
} ignored_body;

// Zero it to start.
typedef struct solid_hand {
    palpa_body_id id; // 0 until it is built
    drive drive;
    bool collides;
    fingers fingers;
    palpa_hand_pose pose; // in the world
    float part_lengths[hand_part_count];
    float built_scale;
    ignored_body ignored[most_ignored_bodies];
    uint32_t ignored_count;
    bool has_capsules; // they are kept only while another hand is near
    hand_capsules capsules;
} solid_hand;

static inline palpa_pose solid_wrist(const solid_hand *solid)
{
    return solid->pose.joints[PALPA_JOINT_WRIST];
}

// Whether there is a body, and its bones are near enough to the fingers' goal in length.
bool solid_fits(const solid_hand *solid, bodies *bodies);
// Makes or replaces the body. On failure the old one stays.
palpa_result solid_build(solid_hand *solid, bodies *bodies, palpa_hand_id hand,
                         palpa_motion motion);
void solid_remove(solid_hand *solid, bodies *bodies);

// Updates `pose` from the fingers.
void solid_place(solid_hand *solid, palpa_pose wrist);
// Updates `capsules` from the fingers.
void solid_place_capsules(solid_hand *solid, palpa_pose wrist);
// The capsules that it would have with its joints there.
void solid_find_capsules(const solid_hand *solid, const palpa_pose joints[PALPA_JOINT_COUNT],
                         hand_capsules *capsules);
// Gives the engine the fingers' pose.
void solid_send_fingers(const solid_hand *solid, bodies *bodies, const body *own);
void solid_set_collides(solid_hand *solid, bodies *bodies, bool collides);

// The narrowest gap between any bone and the body; negative if they overlap.
float solid_gap_to(const solid_hand *solid, const body *other);
palpa_bounds solid_bounds(const solid_hand *solid);

void solid_ignore(solid_hand *solid, bodies *bodies, const body *other, double until,
                  float clearance);
bool solid_ignores(const solid_hand *solid, palpa_body_id id);
palpa_result solid_restore_cleared(solid_hand *solid, bodies *bodies, double time);

#endif
