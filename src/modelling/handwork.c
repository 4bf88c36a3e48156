#include "modelling/handwork.h"

#include "hand/hold.h"
#include "hand/reach.h"
#include "material/material.h"
#include "modelling/loads.h"

// With no sense of touch, lagging is how a hand shows effort. So against clay it has this much
// strength, and more the further it is held back, up to its own.
static const float least_effort_newtons = 8;
static const float effort_newtons_a_metre = 2500;
// For hands of scale 1.
static const float near_clay_metres = 0.1F;
static const float bead_metres = 0.003F;
static const float hold_radius_metres = 0.022F;
static const float fist_radius_metres = 0.035F;
static const float bead_kilograms = 0.1F;
// People close a pinch right through whatever they pick up. So unless the other hand holds
// the clay, fingers feel it this many times as firm, and leave light prints.
static const float carrying_gentleness = 2.5F;
// A thumb and a finger that press this hard against each other, and are still closing, hold it.
static const float gripping_newtons = 1;
static const float opposed_cosine = -0.5F;
static const float recent_seconds = 0.15F;

static bool is_near_clay(const hand *hand, const palpa_material *material, float seconds)
{
    palpa_bounds reach =
        bounds_grow(solid_bounds(&hand->solid),
                    near_clay_metres * hand_scale(hand) + vec3_length(hand->last_travel));
    for (uint32_t i = 0; i < material->pieces.count; i++)
        if (bounds_overlap(reach, piece_swept_bounds(material->pieces.items[i], seconds)))
            return true;
    return false;
}

// The engine starts each step as if nothing held the hand. It keeps the lag that it had, as far as
// its new path still runs ahead of it.
static vec3 kept_lag(vec3 added, vec3 velocity, vec3 path_velocity)
{
    vec3 back = vec3_direction(added, vec3_zero);
    return vec3_scale(back, float_clamp(vec3_dot(vec3_sub(velocity, path_velocity), back), 0,
                                        2 * vec3_length(added)));
}

static palpa_material_body see_wrist(const handwork *work, const hands *hands, const hand *hand,
                                     const body *own)
{
    palpa_material_body wrist = body_as_seen(hands->context.bodies, own);
    wrist.key = ~(uint64_t)(hand->side * handwork_body_count);
    wrist.shape = NULL;
    wrist.from = hand->solid_before.joints[PALPA_JOINT_WRIST];
    wrist.to = solid_wrist(&hand->solid);
    wrist.mass = own->state.mass;
    wrist.inertia = own->state.inertia;
    const palpa_hand_options *options = &hand->options;
    float reach =
        vec3_distance(hand->solid.pose.joints[PALPA_JOINT_MIDDLE_TIP].position, wrist.to.position);
    float held_back = hand_separation(hand) +
                      reach * quat_angle_between(wrist.to.rotation,
                                                 hand->target.joints[PALPA_JOINT_WRIST].rotation);
    float effort = float_min(
        (least_effort_newtons + effort_newtons_a_metre * held_back) / options->strength, 1);
    if (work->bead.value) {
        effort = 1;
        wrist.hold_point = hand->hold.in_hand.position;
        wrist.hold_radius =
            (hand->hold.kind == PALPA_HOLD_FIST ? fist_radius_metres : hold_radius_metres) *
            hand_scale(hand);
    }
    wrist.strength = effort * options->strength;
    wrist.turning_strength = effort * options->wrist_strength;
    vec3 velocity;
    vec3 spin;
    find_path_motion(&wrist, hands->context.seconds, &velocity, &spin);
    wrist.added_velocity = kept_lag(work->added_velocity, work->velocity, velocity);
    wrist.added_angular_velocity =
        kept_lag(work->added_angular_velocity, work->angular_velocity, spin);
    return wrist;
}

void handwork_see(handwork *work, hands *hands, palpa_side side, const palpa_material *material,
                  palpa_material_body *seen, uint32_t *count)
{
    const hand *hand = &hands->sides[side];
    const body *own = bodies_find(hands->context.bodies, hand->solid.id);
    work->number = 0;
    if (!own || (hand->hold.kind == PALPA_HOLD_NONE &&
                 !is_near_clay(hand, material, hands->context.seconds)))
        return;
    const palpa_material_body wrist = seen[(*count)++] = see_wrist(work, hands, hand, own);
    work->number = *count;
    palpa_shape_desc bones;
    palpa_shape_describe(own->shape, &bones, sizeof bones);
    for (int part = 0; part < solid_part_count; part++) {
        palpa_material_body *bone = &seen[(*count)++];
        palpa_material_body_init(bone, sizeof *bone);
        bone->key = wrist.key - 1 - (uint64_t)part;
        bone->shape = hand->solid.collides || work->bead.value ? bones.parts[part].shape : NULL;
        bone->from = solid_part_pose(&hand->solid_before, part);
        bone->to = solid_part_pose(&hand->solid.pose, part);
        bone->friction = own->friction;
        bone->part_of = work->number;
        bone->is_soft = true;
        bone->heat_transfer = 0;
    }
}

// Fingers that carry a piece remember the most that it has pushed back. Otherwise each tremor of
// the tracker would let them in a little further, until they met.
static void feel_with_fingers(hand *hand, const palpa_material_body *wrist, bool is_alone,
                              float seconds)
{
    vec3 felt[PALPA_FINGER_COUNT] = {{0}};
    for (int part = 0; wrist && part < solid_part_count; part++) {
        palpa_finger finger;
        if (solid_part_is_of_finger(part, &finger))
            felt[finger] = vec3_add_scaled(felt[finger], wrist[1 + part].impulse,
                                           (is_alone ? carrying_gentleness : 1) / seconds);
    }
    bool carries = is_alone && wrist && wrist->held.value;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        vec3 *resistance = &hand->solid.fingers.resistances[finger];
        if (carries && vec3_length(*resistance) > vec3_length(felt[finger]))
            *resistance = quat_rotate(wrist->moved_to.rotation,
                                      quat_unrotate(wrist->from.rotation, *resistance));
        else
            *resistance = felt[finger];
    }
}

void handwork_answer(handwork *work, hands *hands, palpa_side side, const palpa_material_body *seen,
                     uint32_t count)
{
    hand *hand = &hands->sides[side];
    bodies *bodies = hands->context.bodies;
    const palpa_material_body *wrist = work->number ? &seen[work->number - 1] : NULL;
    const body *others = bodies_find(bodies, hands->sides[!side].hold.body);
    feel_with_fingers(hand, wrist, !(others && others->piece.value), hands->context.seconds);
    work->added_velocity = work->added_angular_velocity = vec3_zero;
    body *bead = bodies_find(bodies, work->bead);
    if (bead && wrist && wrist->held.value)
        bead->piece = wrist->held;
    else if (bead)
        hands_release_body(hands, bead->id, PALPA_BOTH_HANDS, PALPA_RELEASE_REMOVED);
    bool is_touched = wrist && vec3_max_abs(wrist->impulse) > 0;
    for (uint32_t i = 0; i < count && wrist; i++)
        is_touched |= seen[i].part_of == work->number && vec3_max_abs(seen[i].impulse) > 0;
    body *own = bodies_find(bodies, hand->solid.id);
    if (!is_touched || !own)
        return;
    find_path_motion(wrist, hands->context.seconds, &work->velocity, &work->angular_velocity);
    work->added_velocity = wrist->added_velocity;
    work->added_angular_velocity = wrist->added_angular_velocity;
    work->velocity = vec3_add(work->velocity, work->added_velocity);
    work->angular_velocity = vec3_add(work->angular_velocity, work->added_angular_velocity);
    palpa_pose moved = pose_normalize(wrist->moved_to);
    body *held = hand->hold.is_second ? NULL : bodies_find(bodies, hand->hold.body);
    if (held && body_is_dynamic(held))
        bodies_nudge(bodies, held,
                     pose_normalize(pose_mul(moved, pose_relative(wrist->to, body_pose(held)))));
    bodies_nudge(bodies, own, moved);
    solid_place(&hand->solid, moved);
}

static palpa_result take(handwork *work, hands *hands, palpa_side side, palpa_material *material,
                         palpa_hold_kind kind, vec3 point, float reach)
{
    hand *hand = &hands->sides[side];
    bodies *bodies = hands->context.bodies;
    palpa_surface_point nearest;
    palpa_piece_id piece;
    if (!palpa_material_nearest(material, point, reach, &nearest, &piece))
        return PALPA_OK;
    palpa_shape_desc desc;
    palpa_shape_desc_init(&desc, sizeof desc);
    desc.kind = PALPA_SHAPE_SPHERE;
    desc.hooks = bodies->hooks;
    desc.radius = bead_metres * hand_scale(hand);
    palpa_shape *shape;
    TRY(palpa_shape_create(&desc, &shape, bodies->error));
    const palpa_port_body port_body = {
        .type = PALPA_DYNAMIC,
        .mass = bead_kilograms,
        .motion = {.pose = {nearest.distance > 0 ? nearest.point : point, quat_identity}}};
    body *bead;
    palpa_result result = bodies_add(bodies, &port_body, shape, &bead);
    palpa_shape_release(shape);
    TRY(result);
    bodies->port.set_filter(bodies->port.user, bead->handle, 0, 0);
    bead->piece = piece;
    bead->lump = piece_find(&material->pieces, piece)->lump;
    work->bead = bead->id;
    hold_begin(hand, &hands->sides[!side], &hands->context, bead, kind);
    hand->hold.is_being_brought = false;
    return PALPA_OK;
}

// Between the thumb and whichever finger presses hardest against it; false if none does.
static bool find_opposed_grip(const hand *hand, vec3 *point)
{
    const vec3 *resistances = hand->solid.fingers.resistances;
    vec3 thumb = resistances[PALPA_THUMB];
    float hardest = gripping_newtons;
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
        float newtons = float_min(vec3_length(resistances[finger]), vec3_length(thumb));
        if (newtons <= hardest || vec3_dot(vec3_direction(resistances[finger], vec3_zero),
                                           vec3_direction(thumb, vec3_zero)) > opposed_cosine)
            continue;
        hardest = newtons;
        *point = vec3_lerp(
            hand->solid.pose.joints[PALPA_JOINT_THUMB_TIP].position,
            hand->solid.pose.joints[finger_joint(finger, finger_bone_count)].position, 0.5F);
    }
    return hardest > gripping_newtons;
}

palpa_result handwork_offer(handwork *work, hands *hands, palpa_side side, palpa_material *material)
{
    hand *hand = &hands->sides[side];
    if (!work->number)
        return PALPA_OK;
    float span = reach_span(hand);
    bool is_closing = span < work->recent_span;
    work->recent_span =
        float_lerp(work->recent_span, span, float_min(hands->context.seconds / recent_seconds, 1));
    if (work->bead.value || hand->hold.kind != PALPA_HOLD_NONE || hand->lost ||
        !hand->options.can_grab)
        return PALPA_OK;
    double time = hands->context.time;
    bool pinches = hand->tracked.pinch.active && time <= hand->pinch_window.open_until;
    if (pinches || (hand->tracked.grab.active && time <= hand->fist_window.open_until)) {
        palpa_hold_kind kind = pinches ? PALPA_HOLD_PINCH : PALPA_HOLD_FIST;
        return take(work, hands, side, material, kind,
                    pose_apply(solid_wrist(&hand->solid), reach_grip(hand, kind)),
                    reach_of(hand, kind));
    }
    vec3 point;
    if (!is_closing || !find_opposed_grip(hand, &point))
        return PALPA_OK;
    TRY(take(work, hands, side, material, PALPA_HOLD_PINCH, point,
             reach_of(hand, PALPA_HOLD_PINCH)));
    hand->hold.narrowest_span = work->bead.value ? span : 0;
    return PALPA_OK;
}

void handwork_let_go(handwork *work, hands *hands, palpa_side side, palpa_material *material)
{
    bodies *bodies = hands->context.bodies;
    if (!work->bead.value || hand_holds(&hands->sides[side], work->bead))
        return;
    body *bead = bodies_find(bodies, work->bead);
    work->bead.value = 0;
    if (!bead)
        return;
    piece *piece = piece_find(&material->pieces, bead->piece);
    const body *others = bodies_find(bodies, hands->sides[!side].hold.body);
    if (piece && !(others && others->piece.value == bead->piece.value))
        piece_set_velocity(piece, body_velocity_at(bead, piece_centre(piece)),
                           bead->state.motion.angular_velocity);
    bodies_remove(bodies, bead);
}
