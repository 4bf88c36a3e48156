#include "coupling/material/presses.h"

#include "body/freedom.h"
#include "coupling/material/loads.h"

static const float touching_metres = 0.005F;
// A piece that is squeezed against a floor pushes back very hard, but not fast.
static const float leaning_metres_a_second = 0.15F;
static const float striking_metres_a_second = 0.01F;
// A pan that bobs under a piece is not striking it, and the joint must bear that weight itself.
static const float tossing_metres_a_second = 0.5F;
static const float bearing_cosine = 0.7F;
// A piece has lost all its speed to a body that it took for immovable. If a light body went on at
// the speed that the two should share, it would leave the piece behind, and they would rattle.
static const float braking_masses = 4;

static bool runs_into(const body *striker, palpa_pose from, const piece *piece, vec3 down,
                      float seconds)
{
    // The engine may have taken it right past the piece, so this looks from where it began.
    vec3 centre = piece_centre(piece);
    palpa_surface_point nearest = palpa_shape_nearest(striker->shape, pose_unapply(from, centre));
    vec3 normal = quat_rotate(from.rotation, nearest.normal);
    vec3 travel =
        vec3_sub(pose_apply(body_pose(striker), nearest.point), pose_apply(from, nearest.point));
    float closing =
        vec3_dot(travel, normal) / seconds - float_max(vec3_dot(piece->velocity, normal), 0);
    bool may_lie_on_it = vec3_dot(normal, down) < -bearing_cosine;
    return closing > (may_lie_on_it ? tossing_metres_a_second : striking_metres_a_second) &&
           nearest.distance < piece_radius(piece) + vec3_length(travel);
}

void press_see_striker(const body *striker, palpa_material_body *seen,
                       const palpa_material *material, float seconds)
{
    const piece_list *pieces = &material->pieces;
    vec3 down = vec3_direction(material->gravity, vec3_zero);
    freedom way;
    if (!striker->shape || !freedom_find(striker, &way))
        return;
    for (uint32_t i = 0; i < pieces->count && seen->mass == 0; i++)
        if (runs_into(striker, seen->from, pieces->items[i], down, seconds)) {
            seen->mass = way.mass;
            seen->centre_of_mass = way.centre_of_mass;
            seen->inertia = way.inertia;
            seen->inertia_axes = way.inertia_axes;
        }
}

void press_stop_striker(bodies *bodies, body *striker, const palpa_material_body *seen,
                        float seconds)
{
    striker->jointing.load = (body_press){0};
    freedom way;
    if (vec3_max_abs(seen->impulse) == 0 || !freedom_find(striker, &way))
        return;
    vec3 velocity;
    vec3 spin;
    find_path_motion(seen, seconds, &velocity, &spin);
    // The material saw its mean speed. It keeps what it has gained on that, or a spring's force
    // would be half lost; but what a stop has taken from it must not be taken again.
    const palpa_motion *last = &striker->state.motion;
    vec3 mean_over_last =
        way.turns ? vec3_sub(spin, last->angular_velocity) : vec3_sub(velocity, last->velocity);
    vec3 lost = vec3_scale(way.axis, float_max(vec3_dot(mean_over_last, way.axis), 0));
    freedom_follow(&way, bodies, striker, seen->moved_to, vec3_add(seen->added_velocity, lost),
                   vec3_add(seen->added_angular_velocity, lost));
}

void press_with_pieces(body *pressed, const palpa_material_body *seen, const piece_list *pieces,
                       float seconds)
{
    float mass = 0;
    float fastest_piece = 0;
    bool are_dormant = true;
    palpa_bounds around = bounds_grow(pressed->bounds, touching_metres);
    for (uint32_t i = 0; i < pieces->count; i++)
        if (bounds_overlap(around, piece_swept_bounds(pieces->items[i], seconds))) {
            mass += pieces->items[i]->mass;
            fastest_piece = float_max(fastest_piece, pieces->items[i]->contact.impact_speed +
                                                         vec3_length(pieces->items[i]->velocity));
            are_dormant &= pieces->items[i]->is_dormant;
        }
    body_press *load = &pressed->jointing.load;
    // A dormant piece reports no impulse, but it weighs what it did.
    if (mass == 0)
        *load = (body_press){0};
    else if (seen && !are_dormant) {
        vec3 way = vec3_direction(seen->impulse, vec3_zero);
        float speed = vec3_dot(pressed->state.motion.velocity, way);
        float gain = vec3_length(seen->impulse) / (braking_masses * mass + pressed->state.mass);
        *load = (body_press){
            vec3_scale(seen->impulse, 1 / seconds), vec3_scale(seen->angular_impulse, 1 / seconds),
            float_max(speed, 0) + float_min(gain, fastest_piece + leaning_metres_a_second)};
    }
    body_add_press(pressed, *load);
}
