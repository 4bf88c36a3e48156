#include "mechanism/mechanism.h"

#include "base/hand_id.h"

// A spring returns with this share of critical damping, so that it does not ring.
static const float spring_damping_ratio = 0.7F;
// A detent closes this share of the way left in a step, and plans to brake with half its strength.
static const float detent_share_a_step = 0.4F;
// Nearer than this to where it is going, in radians or metres, it is there.
static const float arrived = 2e-6F;

// The gap between these shares of a button's travel is wider than a fingertip's noise.
static const float pressed_share = 0.85F;
static const float unpressed_share = 0.25F;
// The next detent takes over when it is this much nearer than the present one.
static const float next_detent_ratio = 0.75F;
// It has left a limit once it is this far from it, or half its range if that is less.
static const float off_limit_radians = 0.08F;
static const float off_limit_metres = 0.01F;

palpa_pose mechanism_pose(const mechanism *mechanism, palpa_pose base_pose, float value)
{
    const palpa_mechanism_desc *desc = &mechanism->desc;
    palpa_pose moved = pose_make(vec3_scale(desc->axis, value), quat_identity);
    if (mechanism_turns(mechanism)) {
        quat turn = quat_from_axis_angle(desc->axis, value);
        moved = pose_make(vec3_sub(desc->pivot, quat_rotate(turn, desc->pivot)), turn);
    }
    return pose_normalize(pose_mul(base_pose, pose_mul(moved, mechanism->at_zero)));
}

vec3 mechanism_travel_at(const mechanism *mechanism, vec3 point)
{
    vec3 axis = quat_rotate(mechanism->base_pose.rotation, mechanism->desc.axis);
    vec3 pivot = pose_apply(mechanism->base_pose, mechanism->desc.pivot);
    return mechanism_turns(mechanism) ? vec3_cross(axis, vec3_sub(point, pivot)) : axis;
}

void mechanism_push(mechanism *mechanism, vec3 force, vec3 point)
{
    mechanism->effort += vec3_dot(force, mechanism_travel_at(mechanism, point));
}

static int32_t nearest_detent(const mechanism *mechanism)
{
    const float *detents = mechanism->desc.detents;
    int32_t nearest = -1;
    for (int32_t i = 0; i < (int32_t)mechanism->desc.detent_count; i++)
        if (nearest < 0 ||
            fabsf(detents[i] - mechanism->value) < fabsf(detents[nearest] - mechanism->value))
            nearest = i;
    return nearest;
}

static float toward(float from, float to, float most)
{
    return fabsf(to - from) <= most ? to : from + copysignf(most, to - from);
}

static float drawn_to_detent(const mechanism *mechanism, float speed, float seconds)
{
    const palpa_mechanism_desc *desc = &mechanism->desc;
    if (mechanism->detent < 0)
        return speed;
    float way = desc->detents[mechanism->detent] - mechanism->value;
    if (fabsf(way) > desc->detent_reach)
        return speed;
    float share =
        fabsf(way) < arrived * float_max(fabsf(mechanism->value), 1) ? 1 : detent_share_a_step;
    float stoppable = sqrtf(fabsf(way) * desc->detent_strength / mechanism->inertia);
    return toward(speed, float_clamp(share * way / seconds, -stoppable, stoppable),
                  (desc->detent_strength + desc->friction) * seconds / mechanism->inertia);
}

// The spring is taken at the step's end, which is stable however stiff it is.
float mechanism_free_speed(const mechanism *mechanism, float seconds)
{
    const palpa_mechanism_desc *desc = &mechanism->desc;
    float gain = seconds / mechanism->inertia;
    float stretch = fabsf(mechanism->value) < arrived ? 0 : mechanism->value;
    float speed = mechanism->speed + (mechanism->effort - desc->spring * stretch) * gain;
    float damping =
        desc->damping + 2 * spring_damping_ratio * sqrtf(desc->spring / mechanism->inertia);
    speed =
        toward(speed, 0, desc->friction * gain) / (1 + (damping + desc->spring * gain) * seconds);
    if (fabsf(speed) < arrived)
        speed = 0;
    return drawn_to_detent(mechanism, speed, seconds);
}

float mechanism_driven_speed(const mechanism *mechanism, float wanted_speed, float effort,
                             float seconds)
{
    const palpa_mechanism_desc *desc = &mechanism->desc;
    float gain = seconds / mechanism->inertia;
    float coasting =
        mechanism->speed + (mechanism->effort - desc->spring * mechanism->value) * gain;
    float stiffening = 1 + desc->spring * gain * seconds;
    float slowest = toward(coasting - effort * gain, 0, desc->friction * gain) / stiffening;
    float fastest = toward(coasting + effort * gain, 0, desc->friction * gain) / stiffening;
    return float_clamp(wanted_speed, slowest, fastest);
}

static void push_event(const mechanism *mechanism, palpa_event_kind kind, float value, vec3 point,
                       event_queue *events)
{
    if (!events)
        return;
    palpa_event *event = event_queue_push(events, kind);
    event->mechanism = mechanism->id;
    event->body = mechanism->desc.body;
    if (mechanism->has_hand)
        event_set_hand(event, mechanism->hand);
    event->point = point;
    event->value = value;
}

float mechanism_unpressed_value(const mechanism *mechanism)
{
    return float_lerp(mechanism->desc.lower, mechanism->desc.upper, unpressed_share);
}

static void report_press(mechanism *mechanism, vec3 point, event_queue *events)
{
    float share = float_ramp(mechanism->value, mechanism->desc.lower, mechanism->desc.upper);
    bool is_pressed = mechanism->is_pressed ? share >= unpressed_share || mechanism->is_leant_on
                                            : share >= pressed_share;
    if (is_pressed != mechanism->is_pressed)
        push_event(mechanism, is_pressed ? PALPA_EVENT_PRESS : PALPA_EVENT_UNPRESS,
                   mechanism->value, point, events);
    mechanism->is_pressed = is_pressed;
}

static void report_limit(mechanism *mechanism, vec3 point, event_queue *events)
{
    const palpa_mechanism_desc *desc = &mechanism->desc;
    float value = mechanism->value;
    float margin = float_min(mechanism_turns(mechanism) ? off_limit_radians : off_limit_metres,
                             (desc->upper - desc->lower) / 2);
    int at_limit = (value >= desc->upper - arrived) - (value <= desc->lower + arrived);
    if (at_limit && at_limit != mechanism->at_limit)
        push_event(mechanism, PALPA_EVENT_LIMIT, at_limit > 0 ? desc->upper : desc->lower, point,
                   events);
    if (at_limit || fabsf(value - (mechanism->at_limit > 0 ? desc->upper : desc->lower)) > margin)
        mechanism->at_limit = at_limit;
}

static void report_detent(mechanism *mechanism, vec3 point, event_queue *events)
{
    const float *detents = mechanism->desc.detents;
    if (mechanism->detent >= 0 && fabsf(detents[mechanism->detent] - mechanism->value) < arrived)
        return;
    int32_t nearest = nearest_detent(mechanism);
    if (nearest == mechanism->detent)
        return;
    if (mechanism->detent >= 0 &&
        fabsf(detents[nearest] - mechanism->value) >
            next_detent_ratio * fabsf(detents[mechanism->detent] - mechanism->value))
        return;
    mechanism->detent = nearest;
    push_event(mechanism, PALPA_EVENT_DETENT, detents[nearest], point, events);
}

void mechanism_report(mechanism *mechanism, vec3 point, event_queue *events)
{
    report_detent(mechanism, point, events);
    if (mechanism->desc.kind == PALPA_BUTTON)
        report_press(mechanism, point, events);
    else
        report_limit(mechanism, point, events);
}
