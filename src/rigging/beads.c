#include "rigging/beads.h"

#include "hand/hold.h"
#include "hand/reach.h"

// Heavy enough for an engine to pass a load through it, from a tether to the hand.
static const float bead_kilograms = 0.2F;
static const float bead_length_metres = 0.03F;
static const float thinnest_bead_metres = 0.004F;

// The place on the rope nearest to a point, and the gap from its surface.
static float nearest_place(const line *line, vec3 point, float *gap)
{
    const palpa_rope_state *state = &line->state;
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

static bool is_behind_something(const hand *hand, vec3 point)
{
    vec3 palm = hand->solid.pose.joints[PALPA_JOINT_PALM].position;
    for (uint32_t i = 0; i < hand->near.count; i++) {
        palpa_surface_point hit;
        if (body_cast(hand->near.items[i], palm, point, 0, &hit) && hit.share > 0)
            return true;
    }
    return false;
}

static palpa_result add_bead(const line *line, float along, bodies *bodies, body **bead)
{
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_CAPSULE;
    desc.hooks = bodies->hooks;
    desc.radius = float_max(line_radius_at(line, along), thinnest_bead_metres);
    desc.height = bead_length_metres;
    palpa_shape *shape;
    TRY(palpa_shape_create(&desc, &shape, bodies->error));
    vec3 span = vec3_sub(line_point_at(line, along + desc.height / 2),
                         line_point_at(line, along - desc.height / 2));
    const palpa_port_body port_body = {
        .type = PALPA_DYNAMIC,
        .mass = bead_kilograms,
        .motion = {.pose = {line_point_at(line, along),
                            quat_from_to(vec3_unit_y, vec3_direction(span, vec3_unit_y))}}};
    palpa_result result = bodies_add(bodies, &port_body, shape, bead);
    palpa_shape_release(shape);
    TRY(result);
    (*bead)->rope = line->id;
    bodies->port.set_filter(bodies->port.user, (*bead)->handle, PALPA_GROUP_ORDINARY,
                            PALPA_ALL_GROUPS & ~PALPA_GROUP_HAND);
    return PALPA_OK;
}

static palpa_result take(line *line, hands *hands, palpa_side side, palpa_hold_kind kind)
{
    hand *hand = &hands->sides[side];
    bodies *bodies = hands->context.bodies;
    if (hand->hold.kind != PALPA_HOLD_NONE || hand->lost || !hand->options.can_grab)
        return PALPA_OK;
    float gap;
    float along =
        nearest_place(line, pose_apply(solid_wrist(&hand->solid), reach_grip(hand, kind)), &gap);
    if (gap > reach_of(hand, kind) || is_behind_something(hand, line_point_at(line, along)))
        return PALPA_OK;
    body *bead;
    TRY(add_bead(line, along, bodies, &bead));
    palpa_result result = line_tie(line, bodies, knot_held, along, bead, body_pose(bead).position);
    if (result == PALPA_OK)
        hold_begin(hand, &hands->sides[!side], &hands->context, bead, kind);
    else
        bodies_remove(bodies, bead);
    return result;
}

palpa_result beads_offer(line *line, hands *hands)
{
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        const hand *hand = &hands->sides[side];
        if (hand->tracked.pinch.active && hands->context.time <= hand->pinch_window.open_until)
            TRY(take(line, hands, side, PALPA_HOLD_PINCH));
        if (hand->tracked.grab.active && hands->context.time <= hand->fist_window.open_until)
            TRY(take(line, hands, side, PALPA_HOLD_FIST));
    }
    return PALPA_OK;
}

void beads_clear(line *line, hands *hands, bool even_held)
{
    bodies *bodies = hands->context.bodies;
    for (uint32_t i = line->knot_count; i-- > 0;) {
        palpa_body_id id = line->knots[i].body;
        bool is_held =
            hand_holds(&hands->sides[PALPA_LEFT], id) || hand_holds(&hands->sides[PALPA_RIGHT], id);
        if (line->knots[i].kind != knot_held || (is_held && !even_held))
            continue;
        hands_release_body(hands, id, PALPA_BOTH_HANDS, PALPA_RELEASE_REMOVED);
        line_untie(line, bodies, knot_held, id);
        body *bead = bodies_find(bodies, id);
        if (bead)
            bodies_remove(bodies, bead);
    }
}
