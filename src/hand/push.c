#include "hand/push.h"

static const float finger_share_of_strength = 0.15F;
// A finger whose goal has stopped inside a body goes on pushing, this gently.
static const float leaning_metres_a_second = 0.1F;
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

void push_with_fingers(bodies *bodies, const body *hand, const finger_presses *presses,
                       float strength, float seconds)
{
    for (uint32_t i = 0; i < presses->count; i++) {
        const finger_press *press = &presses->items[i];
        body *pushed = press->obstacle->body;
        if (press->obstacle->is_firm || !body_is_dynamic(pushed) || is_opposed(presses, press))
            continue;
        float speed = float_max(press->goal_travel / seconds,
                                float_min(press->shortfall / seconds, leaning_metres_a_second));
        // Whatever the hand as a whole drives into the body is the engine's to resolve.
        vec3 parting =
            vec3_sub(body_velocity_at(pushed, press->point), body_velocity_at(hand, press->point));
        speed -= float_max(vec3_dot(parting, press->direction), 0);
        if (speed <= 0)
            continue;
        float size = float_min(speed * body_mass_along(pushed, press->point, press->direction),
                               finger_share_of_strength * strength * seconds);
        vec3 impulse = vec3_scale(press->direction, size);
        bodies->port.apply_impulse(bodies->port.user, pushed->handle, &impulse, &press->point);
        bodies_find(bodies, pushed->id); // so that the next finger sees its new velocity
    }
}
