#include "hand/push.h"

static const float finger_share_of_strength = 0.15F;
// A finger whose goal has stopped inside a body goes on pushing, this gently.
static const float leaning_metres_a_second = 0.1F;
// A push this fast is an impact, and those that follow it this soon are part of it.
static const float flicking_metres_a_second = 0.4F;
static const double flick_seconds = 0.1;
// Two presses whose directions agree less than this are a squeeze, which moves nothing.
static const float opposed_cosine = -0.3F;

static bool is_opposed(const finger_presses *presses, const finger_press *press)
{
    for (uint32_t i = 0; i < presses->count; i++)
        if (presses->items[i].obstacle == press->obstacle &&
            vec3_dot(presses->items[i].direction, press->direction) < opposed_cosine)
            return true;
    return false;
}

// The engine never sees a flick land, so it is reported here.
static void report_flick(hand *hand, const finger_press *press, float speed,
                         const hand_context *context)
{
    if (speed < flicking_metres_a_second || context->time < hand->flicked_at + flick_seconds)
        return;
    hand->flicked_at = context->time;
    palpa_event *event = event_queue_push(context->events, PALPA_EVENT_IMPACT);
    event_set_hand(event, hand->id);
    event->body = press->obstacle->body->id;
    event->point = press->point;
    event->normal = press->direction;
    event->speed = speed;
}

// An impulse once a step would not hold a button down against its spring.
static void lean_on(body *pushed, const finger_press *press, float speed, float newtons)
{
    vec3 force = vec3_scale(press->direction, newtons);
    vec3 arm = vec3_sub(press->point, pushed->state.centre_of_mass);
    if (speed > 0)
        body_add_press(pushed, (body_press){force, vec3_cross(arm, force), speed});
}

void push_with_fingers(hand *hand, const body *own, const finger_presses *presses,
                       const hand_context *context)
{
    bodies *bodies = context->bodies;
    float seconds = context->seconds;
    for (uint32_t i = 0; i < presses->count; i++) {
        const finger_press *press = &presses->items[i];
        body *pushed = press->obstacle->body;
        if (press->obstacle->is_firm || !body_is_dynamic(pushed) || is_opposed(presses, press))
            continue;
        float speed = float_max(press->goal_travel / seconds,
                                float_min(press->shortfall / seconds, leaning_metres_a_second));
        if (pushed->jointing.is_jointed) {
            lean_on(pushed, press, speed, finger_share_of_strength * hand->options.strength);
            continue;
        }
        // Whatever the hand as a whole drives into the body is the engine's to resolve.
        vec3 parting =
            vec3_sub(body_velocity_at(pushed, press->point), body_velocity_at(own, press->point));
        speed -= float_max(vec3_dot(parting, press->direction), 0);
        if (speed <= 0)
            continue;
        float size = float_min(speed * body_mass_along(pushed, press->point, press->direction),
                               finger_share_of_strength * hand->options.strength * seconds);
        report_flick(hand, press, speed, context);
        vec3 impulse = vec3_scale(press->direction, size);
        bodies->port.apply_impulse(bodies->port.user, pushed->handle, &impulse, &press->point);
        bodies_find(bodies, pushed->id); // so that the next finger sees its new velocity
    }
}
