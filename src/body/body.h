// What Palpa knows of one rigid body, and its geometry in the world.
#ifndef PALPA_SRC_BODY_BODY_H
#define PALPA_SRC_BODY_BODY_H

#include <palpa/material.h>
#include <palpa/mechanism.h>
#include <palpa/port.h>
#include <palpa/vector_math.h>
#include <palpa/world_rope.h>

typedef enum body_owner {
    body_of_host,
    body_of_palpa,
    body_of_hand,
} body_owner;

typedef struct body {
    palpa_body_id id;
    palpa_handle handle;
    body_owner owner;
    palpa_side side; // of a hand's body
    palpa_body_options options;
    palpa_port_state state; // as of the last refresh
    bool broken;
    uint64_t broken_in_step;
    uint64_t block; // its id among the blocks, or 0
    bool is_scaffold_part;
    bool meets_hands_alone;       // so rope passes through it
    palpa_mechanism_id mechanism; // that moves it, and takes it out of a hand's way; or 0
    palpa_rope_id rope;           // that it is a bead on, for a hand to hold; or 0

    palpa_piece_id piece; // the same, for clay
    palpa_lump_id lump;
    float friction; // of one that Palpa added

    palpa_shape *shape;
    palpa_bounds bounds; // in the world, as of the last gather
    uint64_t shape_version;
    bool has_described_shape;
    bool shape_is_whole;
    palpa_bounds described_box; // in the body's frame: what a partial shape covers

    palpa_pose pose_before, pose_after; // around `moved_in_step`, for display
    uint64_t moved_in_step;
} body;

static inline bool body_is_dynamic(const body *body)
{
    return body->state.type == PALPA_DYNAMIC;
}

static inline palpa_pose body_pose(const body *body)
{
    return body->state.motion.pose;
}

// A quick test, for a gathered body, before a costlier query.
static inline bool body_may_be_within(const body *body, palpa_bounds box, float distance)
{
    return bounds_gap_squared(body->bounds, box) <= distance * distance;
}

// These three need the shape, which bodies_gather and bodies_describe fetch.
palpa_surface_point body_nearest(const body *body, vec3 point);
palpa_surface_point body_nearest_to_segment(const body *body, vec3 start, vec3 end);
bool body_cast(const body *body, vec3 start, vec3 end, float radius, palpa_surface_point *hit);

vec3 body_velocity_at(const body *body, vec3 point);
// The mass that a push along a unit direction meets at a point of a dynamic body.
float body_mass_along(const body *body, vec3 point, vec3 direction);
// The torque that gives a dynamic body an angular acceleration about its centre of mass.
vec3 body_torque_for(const body *body, vec3 angular_acceleration);

#endif
