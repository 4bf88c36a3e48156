// One mechanism: its coordinate, the pose that follows from it, and how it moves when left alone.
#ifndef PALPA_SRC_MECHANISM_MECHANISM_H
#define PALPA_SRC_MECHANISM_MECHANISM_H

#include "base/event_queue.h"
#include "body/body.h"

#include <palpa/mechanism.h>

// A hand that holds the mechanism's body, or one that the body carries.
typedef struct mechanism_grip {
    struct hand *hand;
    const body *held; // within a step; null if the mechanism no longer carries it
    bool has_pulled;
    float wanted; // the value. Counted on past the stops, so that it never wraps around
} mechanism_grip;

typedef struct mechanism {
    palpa_mechanism_id id;
    // Its `pivot` and unit `axis` are in the base's frame, and it owns its `detents`.
    palpa_mechanism_desc desc;
    palpa_pose at_zero;   // the body in the base's frame
    palpa_pose base_pose; // in the world, as of the body's present pose
    float inertia;        // kg m² or kg
    palpa_motion_type type_before;
    uint32_t grabbable_before;

    float value, speed;
    float effort; // newton metres or newtons, applied from outside for the next step

    // Within a step.
    float value_before;
    float unpushed_value; // where it would have gone had no hand been in its way
    bool has_hand;        // one is moving it, or last did
    palpa_hand_id hand;

    mechanism_grip *grips;
    uint32_t grip_count, grip_capacity;

    int32_t detent;
    bool is_pressed;
    bool is_leant_on; // a button stays pressed while this is set
    int at_limit;     // -1, 0 or 1
} mechanism;

static inline bool mechanism_turns(const mechanism *mechanism)
{
    return mechanism->desc.kind == PALPA_LEVER || mechanism->desc.kind == PALPA_DIAL;
}

static inline float mechanism_within_limits(const mechanism *mechanism, float value)
{
    return float_clamp(value, mechanism->desc.lower, mechanism->desc.upper);
}

// The body's pose in the world, on a base at `base_pose`.
palpa_pose mechanism_pose(const mechanism *mechanism, palpa_pose base_pose, float value);
// How far, and which way, the body moves at a point in the world for each unit of value.
vec3 mechanism_travel_at(const mechanism *mechanism, vec3 point);
// Applies a force at a point in the world throughout the next step.
void mechanism_push(mechanism *mechanism, vec3 force, vec3 point);

// Its speed over a step in which no hand touches it.
float mechanism_free_speed(const mechanism *mechanism, float seconds);
// Its speed over a step in which a hand tries for `wanted_speed` with no more than `effort`.
float mechanism_driven_speed(const mechanism *mechanism, float wanted_speed, float effort,
                             float seconds);
// The value below which a pressed button has come back.
float mechanism_unpressed_value(const mechanism *mechanism);
// Notes presses, detents and limits that the value has reached. `events` may be null.
void mechanism_report(mechanism *mechanism, vec3 point, event_queue *events);

#endif
