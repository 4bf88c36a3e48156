#include "scaffold/landing.h"

// In the wrist's frame: on through a pinch, which is below the line of the hand.
static const vec3 aim_direction = {0, -0.7071F, -0.7071F};
static const float aim_smoothing_seconds = 0.08F;
// A grid aimed this nearly along its surface's own axes lines up with them, and stays so until it
// is aimed this far off.
static const float squaring_radians = 0.25F;
static const float unsquaring_radians = 0.35F;

// The ray passes through loose things, which would otherwise hide a cluttered table.
static palpa_result cast(site *site, vec3 start, vec3 end, const body **met,
                         palpa_surface_point *hit)
{
    TRY(bodies_gather(site->bodies, bounds_of_segment(start, end), &site->scratch));
    *met = NULL;
    *hit = (palpa_surface_point){.point = end, .share = INFINITY};
    for (uint32_t i = 0; i < site->scratch.count; i++) {
        const body *body = site->scratch.items[i];
        palpa_surface_point found;
        if (!body_is_loose(body) && body->owner.kind != body_of_scaffold &&
            body_cast(body, start, end, 0, &found) && found.share < hit->share) {
            *met = body;
            *hit = found;
        }
    }
    return PALPA_OK;
}

static bool is_suitable(const site *site, const palpa_scaffold_desc *desc, const body *surface,
                        vec3 normal)
{
    vec3 gravity;
    site->bodies->port.get_gravity(site->bodies->port.user, &gravity);
    vec3 up = vec3_direction(vec3_negate(gravity), vec3_unit_y);
    return surface->state.type == PALPA_STATIC &&
           (desc->surface_layers >> surface->options.layer & 1U) &&
           acosf(float_clamp(vec3_dot(normal, up), -1, 1)) <= desc->steepest_slope;
}

// Its Y is the normal, and its X runs across the hand, so that it opens toward the player.
static quat rotation_on(landing *landing, const body *surface, vec3 normal)
{
    quat square = body_pose(surface).rotation;
    square = quat_mul(quat_from_to(quat_rotate(square, vec3_unit_y), normal), square);
    vec3 across = quat_unrotate(square, quat_rotate(landing->hand_rotation, vec3_unit_x));
    float heading = atan2f(-across.z, across.x);
    float off = remainderf(heading, half_turn_radians / 2);
    landing->is_squared =
        fabsf(off) < (landing->is_squared ? unsquaring_radians : squaring_radians);
    return quat_normalize(quat_mul(
        square, quat_from_axis_angle(vec3_unit_y, landing->is_squared ? heading - off : heading)));
}

palpa_result landing_aim(landing *landing, site *site, const palpa_scaffold_desc *desc,
                         const body *white, grid *grid)
{
    const hand *hand = interaction_first_holder(site->interaction, white->id);
    if (!hand)
        return PALPA_OK;
    quat rotation = hand_wrist(hand).rotation;
    float share = 1 - expf(-site->interaction->context.seconds / aim_smoothing_seconds);
    landing->hand_rotation =
        landing->is_aimed ? quat_slerp(landing->hand_rotation, rotation, share) : rotation;
    landing->is_aimed = true;

    vec3 start = body_pose(white).position;
    vec3 end = vec3_add_scaled(start, quat_rotate(landing->hand_rotation, aim_direction),
                               desc->ray_length * hand_player_scale(hand));
    const body *surface;
    palpa_surface_point hit;
    TRY(cast(site, start, end, &surface, &hit));
    landing->ray_end = hit.point;
    landing->has_surface = surface && is_suitable(site, desc, surface, hit.normal);
    if (!landing->has_surface)
        return PALPA_OK;
    grid->pose.rotation = rotation_on(landing, surface, hit.normal);
    vec3 middle = vec3_mul(vec3_from_cell(grid->size), vec3_make(0.5F, 0, 0.5F));
    grid->pose.position =
        vec3_add_scaled(hit.point, quat_rotate(grid->pose.rotation, middle), -grid->unit);
    return PALPA_OK;
}
