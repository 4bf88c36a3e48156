#include "rope/flight.h"

#include "rope/coil.h"

// Air of 1.2 kg/m³ on a cylinder, over π. A whip moves mostly along itself, where air drags far
// less than across it, so the coefficient is a small share of the crosswise one.
static const float air_kilograms_a_cubic_metre = 0.04F;
// Air alone would leave a rope swaying for minutes. This drag fades above the speed, so that it
// costs a swing next to nothing.
static const float settling_rate = 3.3F;
static const float settling_metres_a_second = 0.3F;

static const float standard_gravity = 9.81F;
// Fibres rub as a rope bends: it resists the bend that it would have this much later.
static const float bending_lag_seconds = 0.03F;

static void fall(palpa_rope *rope, vec3 gravity)
{
    float seconds = rope->seconds;
    float drag = rope->desc.drag * seconds;
    float air = air_kilograms_a_cubic_metre / rope->desc.density;
    for (uint32_t i = 0; i <= rope->link_count; i++) {
        float speed = vec3_length(rope->velocities[i]);
        float rate = air * speed / rope->radii[i] +
                     settling_rate * settling_metres_a_second / (settling_metres_a_second + speed);
        vec3 velocity = vec3_scale(rope->velocities[i], 1 / (1 + drag * rate));
        rope->moves[i] = vec3_scale(vec3_add_scaled(velocity, gravity, seconds), seconds);
    }
}

// Straightens each three points in turn, implicitly, so that no stiffness is too much.
static void bend(palpa_rope *rope)
{
    float droop = rope->desc.stiffness;
    if (rope->rolled)
        droop = float_max(droop, coil_stiffness_metres);
    float ratio = droop / rope->link_length;
    float lag = 1 + bending_lag_seconds / rope->seconds;
    float stiffness = standard_gravity * ratio * ratio * ratio / rope->link_length * rope->seconds *
                      rope->seconds;
    const vec3 *points = rope->points;
    vec3 *moves = rope->moves;
    // Triples three apart share no point, so none waits for the one before.
    for (uint32_t first = 1; first <= 3; first++) {
        for (uint32_t i = first; i < rope->link_count; i += 3) {
            vec3 bend =
                vec3_add(vec3_sub(points[i - 1], points[i]), vec3_sub(points[i + 1], points[i]));
            vec3 change = vec3_add_scaled(vec3_add(moves[i - 1], moves[i + 1]), moves[i], -2);
            float before = rope->masses[i] / rope->masses[i - 1];
            float after = rope->masses[i] / rope->masses[i + 1];
            vec3 push = vec3_scale(vec3_add_scaled(bend, change, lag),
                                   stiffness / (1 + stiffness * lag * (before + 4 + after)));
            moves[i - 1] = vec3_add_scaled(moves[i - 1], push, -before);
            moves[i] = vec3_add_scaled(moves[i], push, 2);
            moves[i + 1] = vec3_add_scaled(moves[i + 1], push, -after);
        }
    }
}

void flight_predict(palpa_rope *rope, vec3 gravity)
{
    fall(rope, gravity);
    bend(rope);
    for (uint32_t i = 0; i <= rope->link_count; i++)
        rope->free_moves[i] = rope->moves[i];
}
