// One mechanism: its coordinate, and the pose that goes with it.
#ifndef PALPA_SRC_MECHANISM_MECHANISM_H
#define PALPA_SRC_MECHANISM_MECHANISM_H

#include "base/event_queue.h"
#include "body/body.h"

#include <palpa/mechanism.h>

typedef struct value_range {
    float lower, upper;
} value_range;

// What the hands that hold a mechanism, or one that it carries, are doing with it.
typedef struct mechanism_aim {
    bool is_held;
    bool is_led;              // they are led along its path, and the fields below are in use
    bool is_effortless;       // its friction is nothing to them
    float wanted;             // the value. Counted on past the stops, so that it never wraps around
    float value, speed;       // what they are led along, which is within the stops
    palpa_pose before, after; // the body, in the world, around this step
} mechanism_aim;

typedef struct mechanism_latch {
    palpa_mechanism_id opener; // 0 for no latch
    float opens_at;
    bool is_caught;
    float side; // 1 or -1 if it is closed and waits on that side of its catch; otherwise 0
} mechanism_latch;

typedef struct mechanism_thread {
    bool is_off;
    // While it is on.
    bool was_turned_in; // since it went on
    vec3 outward;       // the axis, as a hand began to hold it at the end of the thread
    bool was_led;       // that hand
    float deepest;      // metres along `outward`: the furthest in that the hand has been since
    // While it is off.
    bool was_seated, was_lifted;
    float turn;        // radians from the end of the thread
    float turned_back; // by how much it has been turned the closing way, while seated
} mechanism_thread;

// The bodies that its own passes through: its base, and whatever else it is mounted in.
typedef struct mechanism_mounts {
    palpa_handle *items;
    uint32_t count, capacity;
    bool are_found, is_swept;
    bool collide;
    value_range clear; // the values that it can reach before it meets another part of one
} mechanism_mounts;

// The steady effort of the material that leans on a mechanism, or bears it.
typedef struct mechanism_support {
    float given, next; // to the joint, in this step and in the next
    float last_effort; // that the material reported
} mechanism_support;

typedef struct mechanism {
    palpa_mechanism_id id;
    // Its `pivot` and unit `axis` are in the base's frame, and it owns its `detents`.
    palpa_mechanism_desc desc;
    palpa_handle body_handle;
    palpa_pose at_zero;          // the body in the base's frame
    palpa_pose base_pose;        // in the world, as of the body's present pose
    float inertia;               // kg m² or kg
    float reach;                 // metres that the body's furthest point moves for a unit of value
    palpa_pose last_pose;        // of the body, as Palpa last left it
    palpa_motion_type base_type; // when the mechanisms were last regrouped
    int depth;                   // how many mechanisms carry it
    palpa_motion_type type_before;
    uint32_t grabbable_before;
    palpa_handle joint;
    bool has_joint;
    bool is_astir; // it has to be looked at in the next step, even if its body sleeps

    float value, speed;
    float value_before, speed_before; // as the step began
    float effort;                     // applied from outside for the next step
    bool has_effort;                  // the joint has one, which it keeps until it is next set
    bool has_hand;                    // one is moving it
    palpa_hand_id hand;

    int32_t detent;
    bool is_pressed;
    bool is_brushed; // it was pushed down by a finger on another key, and has yet to come back up
    int at_limit;    // -1, 0 or 1
    bool is_locked;
    float locked_at;

    mechanism_aim aim;
    mechanism_latch latch;
    mechanism_thread thread;
    mechanism_mounts mounts;
    mechanism_support support;
} mechanism;

static inline bool mechanism_turns(const mechanism *mechanism)
{
    return mechanism->desc.kind != PALPA_SLIDER && mechanism->desc.kind != PALPA_BUTTON;
}

// Whether it follows a twist of the hand.
static inline bool mechanism_twists(const mechanism *mechanism)
{
    return mechanism->desc.kind == PALPA_DIAL || mechanism->desc.kind == PALPA_SCREW;
}

static inline float mechanism_within_limits(const mechanism *mechanism, float value)
{
    return float_clamp(value, mechanism->desc.lower, mechanism->desc.upper);
}

// In the world.
static inline vec3 mechanism_axis(const mechanism *mechanism)
{
    return quat_rotate(mechanism->base_pose.rotation, mechanism->desc.axis);
}

// Radians about a unit axis, of the turn from one rotation to the other.
float twist_about(vec3 axis, quat from, quat to);

// The body's pose in the world, on a base at `base_pose`.
palpa_pose mechanism_pose(const mechanism *mechanism, palpa_pose base_pose, float value);
// How far a body at `pose` is from `value` along the coordinate; within half a turn.
float mechanism_offset(const mechanism *mechanism, palpa_pose pose, float value);
// How far, and which way, the body moves at a point in the world for each unit of value.
vec3 mechanism_travel_at(const mechanism *mechanism, vec3 point);
// Applies a force at a point in the world throughout the next step.
void mechanism_push(mechanism *mechanism, vec3 force, vec3 point);
// A change of value too small to matter, within which it counts as being on a stop or a detent.
float mechanism_play(const mechanism *mechanism);
void mechanism_set_locked(mechanism *mechanism, bool is_locked);

#endif
