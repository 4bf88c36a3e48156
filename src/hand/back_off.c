#include "hand/back_off.h"

// The overlap that is left, for hands of scale 1. It is more than a step's noise.
static const float light_press_metres = 0.004F;
// A press that is further than this from the skin's normal is a graze.
static const float grazing_cosine = 0.25F;
// Hands that have slid off each other glide home by this share of the way each second.
static const float gliding_rate = 8;

// Hands that lag along the skin have caught on a knuckle or a thumb. They press less by this share
// of that lag, and so lift over it.
static const float lifting_share = 0.6F;

// The overlap to leave along `way`; negative to lift off.
static float press_along(vec3 way, vec3 pull, const hand_press *press)
{
    float slip = vec3_length(vec3_add_scaled(pull, way, -vec3_dot(pull, way)));
    return light_press_metres * press->scale - lifting_share * slip;
}

// It grows only by what the last step really held back, since fingers may yet give way. It keeps to
// the line of the press where it can, or hands would be steered off each other's rounded parts.
static vec3 grown(vec3 back_off, const hand_press *press)
{
    vec3 pressing = vec3_negate(vec3_add(press->lag, back_off));
    vec3 way = vec3_direction(back_off, vec3_direction(pressing, vec3_zero));
    float overlap = press_along(way, pressing, press);
    if (vec3_dot(way, press->normal) < grazing_cosine) {
        way = press->normal;
        overlap = light_press_metres * press->scale;
    }
    float excess = vec3_dot(pressing, way) - overlap;
    return vec3_add_scaled(back_off, way, float_max(excess, 0));
}

vec3 back_off_step(vec3 back_off, const hand_press *press, float seconds)
{
    bool is_pressed = vec3_max_abs(press->normal) > 0;
    back_off = grown(back_off, press);
    float size = vec3_length(back_off);
    vec3 way = vec3_direction(back_off, vec3_zero);
    vec3 held = vec3_add(press->lag, back_off);
    float spare = press_along(way, held, press) + vec3_dot(vec3_add(held, press->aim_travel), way);
    spare = float_max(spare, is_pressed ? 0 : gliding_rate * seconds * size);
    return vec3_limit(back_off, float_max(size - spare, 0));
}
