#include "coupling/rope/proxies.h"

// Heavy enough for an engine to pass a load through it, from a tether to the hand.
static const float proxy_kilograms = 0.2F;
static const float proxy_length_metres = 0.03F;
static const float thinnest_proxy_metres = 0.004F;

// The place on the rope nearest to a point, and the gap from its surface.
static float nearest_place(const coupled_rope *coupled, vec3 point, float *gap)
{
    const palpa_rope_state *state = &coupled->state;
    float links = 0;
    *gap = INFINITY;
    for (uint32_t i = 0; i + 1 < state->point_count; i++) {
        const vec3 *ends = &state->points[i];
        float share = segment_nearest_share(ends[0], ends[1], point);
        float distance = vec3_distance(vec3_lerp(ends[0], ends[1], share), point) - state->radii[i];
        if (distance < *gap) {
            *gap = distance;
            links = (float)i + share;
        }
    }
    return state->length * (links / (float)(state->point_count - 1));
}

static bool nearest(const candidate *offered, vec3 point, float range, palpa_surface_point *found)
{
    (void)range;
    const coupled_rope *coupled = offered->record;
    float gap;
    float along = nearest_place(coupled, point, &gap);
    vec3 core = coupled_rope_point_at(coupled, along);
    vec3 normal = vec3_direction(vec3_sub(point, core), vec3_unit_y);
    *found = (palpa_surface_point){
        .point = vec3_add_scaled(core, normal, coupled_rope_radius_at(coupled, along)),
        .normal = normal,
        .distance = gap};
    return true;
}

// A hand that closes on a whip's handle means the handle, however the rope is coiled beside it.
static bool is_beside_a_handle(const coupled_rope *coupled, const search_area *area)
{
    for (uint32_t i = 0; i < area->bodies->count; i++) {
        const body *body = area->bodies->items[i];
        for (uint32_t j = 0; body->options.grabbable_by && j < coupled->knot_count; j++)
            if (coupled->knots[j].body.value == body->id.value &&
                body_nearest(body, area->origin).distance <= area->reach)
                return true;
    }
    return false;
}

// Whether there is enough rope between the place and each knot that would not come along.
static bool has_slack_to_reach(const coupled_rope *coupled, const interaction *interaction,
                               float along, vec3 point)
{
    for (const knot *knot = coupled->knots; knot < coupled->knots + coupled->knot_count; knot++) {
        const body *tied = bodies_find(interaction->context.bodies, knot->body);
        bool would_come =
            tied && body_is_loose(tied) && !interaction_is_held(interaction, tied->id);
        if (!would_come && vec3_distance(pose_apply(knot->body_seen, knot->point), point) >
                               fabsf(knot->along - along))
            return false;
    }
    return true;
}

// The point of the rope that is nearest in angle to the ray, of those that could be pulled.
static bool find_aim_point(const coupled_rope *coupled, const interaction *interaction,
                           const search_area *area, vec3 *aim_point)
{
    const palpa_rope_state *state = &coupled->state;
    float best_cosine = 0;
    for (uint32_t i = 0; i < state->point_count; i++) {
        vec3 offset = vec3_sub(state->points[i], area->origin);
        float cosine = vec3_dot(vec3_direction(offset, vec3_zero), area->aim);
        float along = state->length * ((float)i / (float)(state->point_count - 1));
        if (cosine > best_cosine && vec3_length(offset) <= area->reach &&
            has_slack_to_reach(coupled, interaction, along, area->origin)) {
            best_cosine = cosine;
            *aim_point = state->points[i];
        }
    }
    return best_cosine > 0;
}

static void offer(void *self, const search_area *area, search *search)
{
    const rope_coupling *coupling = self;
    for (uint32_t slot = 0; slot < coupling->ropes.slot_count; slot++) {
        coupled_rope *coupled = pool_at(&coupling->ropes, slot);
        if (!coupled || coupled_rope_knot_count(coupled, knot_held) == most_held_knots)
            continue;
        candidate offered = {.target.rope = coupled->id,
                             .record = coupled,
                             .grabbable_by = coupled->options.grabbable_by,
                             .bounds = coupled_rope_bounds(coupled),
                             .size = proxy_length_metres};
        if (!bounds_overlap(offered.bounds, area->bounds))
            continue;
        if (vec3_max_abs(area->aim) > 0) {
            offered.can_be_pulled = find_aim_point(coupled, coupling->mechanisms->interaction, area,
                                                   &offered.aim_point);
        } else if (is_beside_a_handle(coupled, area)) {
            offered.size = coupled->state.length;
            offered.is_scenery = true;
        }
        search_offer(search, &offered);
    }
}

static palpa_result add_proxy(const coupled_rope *coupled, float along, bodies *bodies,
                              body **proxy)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_CAPSULE;
    desc.hooks = bodies->hooks;
    desc.radius = float_max(coupled_rope_radius_at(coupled, along), thinnest_proxy_metres);
    desc.height = proxy_length_metres;
    palpa_shape *shape;
    TRY(palpa_shape_create(&desc, &shape, bodies->error));
    vec3 span = vec3_sub(coupled_rope_point_at(coupled, along + desc.height / 2),
                         coupled_rope_point_at(coupled, along - desc.height / 2));
    const palpa_port_body port_body = {
        .type = PALPA_DYNAMIC,
        .mass = proxy_kilograms,
        .motion = {.pose = {coupled_rope_point_at(coupled, along),
                            quat_from_to(vec3_unit_y, vec3_direction(span, vec3_unit_y))}}};
    palpa_result result = bodies_add(bodies, &port_body, shape, proxy);
    palpa_shape_release(shape);
    TRY(result);
    (*proxy)->owner.kind = body_of_rope;
    bodies_set_filter(bodies, *proxy, PALPA_GROUP_ORDINARY, PALPA_ALL_GROUPS & ~PALPA_GROUP_HAND);
    return PALPA_OK;
}

static palpa_result attach(void *self, const candidate *chosen, hand *hand, vec3 grip, body **proxy)
{
    (void)hand;
    bodies *bodies = ((rope_coupling *)self)->mechanisms->bodies;
    coupled_rope *coupled = chosen->record;
    float gap;
    float along = nearest_place(coupled, chosen->is_far ? chosen->aim_point : grip, &gap);
    TRY(add_proxy(coupled, along, bodies, proxy));
    palpa_result result =
        coupled_rope_tie(coupled, bodies, knot_held, along, *proxy, body_pose(*proxy).position);
    if (result != PALPA_OK)
        bodies_remove(bodies, *proxy);
    return result;
}

static void detach(void *self, const hand *hand, const hand_grip *ended,
                   palpa_release_reason reason)
{
    (void)hand, (void)reason;
    const rope_coupling *coupling = self;
    bodies *bodies = coupling->mechanisms->bodies;
    if (interaction_is_held(coupling->mechanisms->interaction, ended->body))
        return;
    coupled_rope_untie(pool_find(&coupling->ropes, ended->target.rope.value), bodies, knot_held,
                       ended->body);
    body *proxy = bodies_find(bodies, ended->body);
    if (proxy)
        bodies_remove(bodies, proxy);
}

grab_source proxies_source(rope_coupling *coupling)
{
    return (grab_source){coupling, offer, nearest, attach, detach};
}

void proxies_release(const coupled_rope *coupled, interaction *interaction, uint32_t sides,
                     palpa_release_reason reason)
{
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        hand *hand = interaction->hands[i];
        if (hand_get_grip(hand).target.rope.value == coupled->id.value &&
            hand_is_among(hand, sides))
            interaction_release(interaction, hand, reason);
    }
}
