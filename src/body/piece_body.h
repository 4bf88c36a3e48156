// The kinematic body that stands for a piece of material in the engine.
//
// The material coupling keeps these up to date. Through them, ropes and riders treat a piece as a
// loose body without knowing what material is.
#ifndef PALPA_SRC_BODY_PIECE_BODY_H
#define PALPA_SRC_BODY_PIECE_BODY_H

#include "body/bodies.h"

typedef struct piece_body {
    palpa_body_id body;
    uint64_t piece; // its id in the material

    // The piece's own. The body is within a tenth of a millimetre of `pose`.
    palpa_pose pose_before, pose; // around the last step
    palpa_bounds bounds;          // in the world
    float mass;
    vec3 centre_of_mass, inertia; // in its frame, and the principal moments
    quat inertia_axes;            // from the principal frame to its own
    float spacing;
    bool is_airborne;      // nothing touched or held it in the last step
    palpa_body_id grip;    // the stand, or else the hand's proxy, that holds it; or 0
    palpa_body_id carrier; // that stand, or that hand's own body

    // Others write these, and the coupling hands them on to the piece.
    vec3 impulse, angular_impulse; // about the centre of mass
    palpa_pose jump;               // a rigid motion of the world, if `has_jumped`
    bool has_jumped;
    bool was_pulled;           // through the air, to `pose`
    palpa_body_id strapped_to; // the body that is to carry it through this step

    // The coupling's own.
    uint64_t surface_version, surface_hash; // that the shape was made from
    palpa_bounds shaped_bounds;             // the same, in its frame
    double checked_at;                      // when the surface was last compared with those
    vec3 felt_force, felt_torque;           // the pull that last woke the piece
    vec3 last_impulse, lent_velocity;       // see colliders_follow_ropes
    bool has_velocity, is_carried, is_in_use;
} piece_body;

// Null for any other body.
piece_body *piece_body_of(const bodies *bodies, const body *body);
// As bodies_gather, and then the pieces' bodies too. The engine does not list those, because no
// hand collides with them.
palpa_result piece_bodies_gather_all(bodies *bodies, palpa_bounds box, body_list *list);
// Teleports the body, and leaves word for the piece to follow.
void piece_body_jump(bodies *bodies, body *body, palpa_pose pose);

#endif
