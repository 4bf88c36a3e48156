#include "coupling/material/presses.h"

static const float touching_metres = 0.005F;
// A piece has lost all its speed to a body that it took for immovable. If a light body went on at
// the speed that the two should share, it would leave the piece behind, and they would rattle.
static const float braking_masses = 4;

void press_with_pieces(body *pressed, const palpa_material_body *seen, const piece_list *pieces,
                       float seconds)
{
    float mass = 0;
    bool are_dormant = true;
    palpa_bounds around = bounds_grow(pressed->bounds, touching_metres);
    for (uint32_t i = 0; i < pieces->count; i++)
        if (bounds_overlap(around, piece_swept_bounds(pieces->items[i], seconds))) {
            mass += pieces->items[i]->mass;
            are_dormant &= pieces->items[i]->is_dormant;
        }
    body_press *load = &pressed->jointing.load;
    // A dormant piece reports no impulse, but it weighs what it did.
    if (mass == 0)
        *load = (body_press){0};
    else if (seen && !are_dormant) {
        vec3 way = vec3_direction(seen->impulse, vec3_zero);
        float speed = vec3_dot(pressed->state.motion.velocity, way);
        *load = (body_press){
            vec3_scale(seen->impulse, 1 / seconds), vec3_scale(seen->angular_impulse, 1 / seconds),
            float_max(speed, 0) +
                vec3_length(seen->impulse) / (braking_masses * mass + pressed->state.mass)};
    }
    body_add_press(pressed, *load);
}
