#include "coupling/material/hand_contact.h"

#include "coupling/material/loads.h"
#include "material/material.h"
#include "material/surface/level.h"

// With no sense of touch, lagging is how a hand shows effort. So against clay it has this much
// strength, and more the further it is held back, up to its own.
static const float least_effort_newtons = 8;
static const float effort_newtons_a_metre = 2500;
// For hands of scale 1.
static const float near_clay_metres = 0.1F;
static const float hold_radius_metres = 0.022F;
static const float arrived_metres = 0.01F;
static const float fist_radius_metres = 0.035F;
// People close a pinch right through whatever they pick up. So unless the other hand holds
// the clay, fingers feel it this many times as firm, and leave light prints.
static const float carrying_gentleness = 2.5F;

static bool is_near_clay(const hand *hand, const palpa_material *material, float seconds)
{
    palpa_bounds reach =
        bounds_grow(hand_bounds(hand), near_clay_metres * hand_scale(hand) + hand_travel(hand));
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

static float hold_radius_of(const hand *hand, palpa_hold_kind kind)
{
    return (kind == PALPA_HOLD_FIST ? fist_radius_metres : hold_radius_metres) * hand_scale(hand);
}

static palpa_material_body see_wrist(const hand_contact *work, const hand_context *context,
                                     const hand *hand, const body *own)
{
    palpa_material_body wrist = body_as_seen(context->bodies, own);
    wrist.key = ~((uint64_t)hand_id_index(hand_id(hand)) * (1 + hand_part_count));
    wrist.shape = NULL;
    wrist.from = hand_pose_before(hand)->joints[PALPA_JOINT_WRIST];
    wrist.to = hand_wrist(hand);
    wrist.mass = own->state.mass;
    wrist.inertia = own->state.inertia;
    const palpa_hand_options *options = hand_options(hand);
    float effort = float_min(
        (least_effort_newtons + effort_newtons_a_metre * hand_lag(hand)) / options->strength, 1);
    if (hand_get_grip(hand).target.piece.value)
        effort = 1;
    wrist.strength = effort * options->strength;
    wrist.turning_strength = effort * options->wrist_strength;
    vec3 velocity;
    vec3 spin;
    find_path_motion(&wrist, context->seconds, &velocity, &spin);
    wrist.added_velocity = kept_lag(work->added_velocity, work->velocity, velocity);
    wrist.added_angular_velocity =
        kept_lag(work->added_angular_velocity, work->angular_velocity, spin);
    return wrist;
}

// The wrist holds a piece, so that it feels the weight. One that is pulled from afar moves against
// the wrist, and so the proxy holds it until it arrives.
static void see_hold(hand_contact *work, const hand_context *context, const hand *hand,
                     palpa_material_body *seen, uint32_t *count)
{
    hand_grip grip = hand_get_grip(hand);
    const body *proxy = grip.target.piece.value ? bodies_find(context->bodies, grip.body) : NULL;
    if (!proxy)
        return;
    work->holder = work->number;
    float way_left = vec3_distance(body_pose(proxy).position,
                                   pose_apply(hand_wrist(hand), grip.in_hand.position));
    work->is_pulling =
        grip.is_being_brought || (work->is_pulling && way_left > arrived_metres * hand_scale(hand));
    if (work->is_pulling) {
        seen[*count] = body_as_seen(context->bodies, proxy);
        seen[*count].shape = NULL;
        work->holder = ++*count;
    } else {
        seen[work->holder - 1].hold_point = grip.in_hand.position;
    }
    seen[work->holder - 1].hold_radius = hold_radius_of(hand, grip.kind);
}

// After a throw, the braking hand is in the piece's way.
static bool is_passing(hand_contact *work, const hand *hand, const palpa_material *material,
                       double time)
{
    const piece *thrown = piece_find(&material->pieces, work->thrown);
    const palpa_hand_pose *pose = hand_pose(hand);
    bool passes = thrown && time < work->passing_until;
    palpa_surface_point nearest;
    for (int joint = 0; thrown && !passes && joint < PALPA_JOINT_COUNT; joint++)
        passes = level_nearest(thrown, pose->joints[joint].position, pose->radii[joint], &nearest);
    if (!passes)
        work->thrown.value = 0;
    return passes;
}

void hand_contact_see(hand_contact *work, const hand_context *context, const hand *hand,
                      const palpa_material *material, palpa_material_body *seen, uint32_t *count)
{
    const body *own = bodies_find(context->bodies, hand_body(hand));
    hand_grip grip = hand_get_grip(hand);
    work->number = work->holder = 0;
    if (!own || (grip.kind == PALPA_HOLD_NONE && !is_near_clay(hand, material, context->seconds)))
        return;
    const palpa_material_body wrist = seen[(*count)++] = see_wrist(work, context, hand, own);
    work->number = *count;
    bool touches = grip.target.piece.value ||
                   (!is_passing(work, hand, material, context->time) && hand_is_solid(hand));
    palpa_shape_desc bones;
    palpa_shape_describe(own->shape, &bones, sizeof bones);
    for (int part = 0; part < hand_part_count; part++) {
        palpa_material_body *bone = &seen[(*count)++];
        palpa_material_body_init(bone, sizeof *bone);
        bone->key = wrist.key - 1 - (uint64_t)part;
        bone->shape = touches ? bones.parts[part].shape : NULL;
        bone->from = hand_part_pose(hand_pose_before(hand), part);
        bone->to = hand_part_pose(hand_pose(hand), part);
        bone->friction = own->friction;
        bone->part_of = work->number;
        bone->is_soft = true;
        bone->heat_transfer = 0;
    }
    see_hold(work, context, hand, seen, count);
}

// Fingers that carry a piece remember the most that it has pushed back. Otherwise each tremor of
// the tracker would let them in a little further, until they met.
static void feel_with_fingers(hand *hand, const palpa_material_body *wrist, bool is_alone,
                              float seconds)
{
    vec3 felt[PALPA_FINGER_COUNT] = {{0}};
    for (int part = 0; wrist && part < hand_part_count; part++) {
        palpa_finger finger;
        if (hand_part_is_of_finger(part, &finger))
            felt[finger] = vec3_add_scaled(felt[finger], wrist[1 + part].impulse,
                                           (is_alone ? carrying_gentleness : 1) / seconds);
    }
    bool carries = is_alone && wrist && wrist->held.value;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        vec3 resistance = hand_finger_resistance(hand, finger);
        if (carries && vec3_length(resistance) > vec3_length(felt[finger]))
            felt[finger] = quat_rotate(wrist->moved_to.rotation,
                                       quat_unrotate(wrist->from.rotation, resistance));
        hand_set_finger_resistance(hand, finger, felt[finger]);
    }
}

// A hand works material, rather than carrying it, when another hand has hold of it.
static bool is_alone(const interaction *interaction, const hand *hand)
{
    grab_target own = hand_get_grip(hand).target;
    return !hand_get_grip(hand_partner(hand)).target.piece.value &&
           !(own.piece.value && interaction_is_target_held(interaction, own, hand));
}

// The piece in a hand may have split, joined another, or slipped out.
static void follow_piece(const hand_contact *work, interaction *interaction, hand *hand,
                         const palpa_material *material, const palpa_material_body *seen)
{
    grab_target target = hand_get_grip(hand).target;
    if (!target.piece.value)
        return;
    bool has_slipped = piece_find(&material->pieces, target.piece) != NULL;
    target.piece = work->holder ? seen[work->holder - 1].held : (palpa_piece_id){0};
    if (!target.piece.value) {
        interaction_release(interaction, hand,
                            has_slipped ? PALPA_RELEASE_STRAINED : PALPA_RELEASE_REMOVED);
        return;
    }
    const piece *held = piece_find(&material->pieces, target.piece);
    if (held)
        target.lump = held->lump;
    interaction_retarget(hand, target);
}

static bool is_touched(const hand_contact *work, const palpa_material_body *seen, uint32_t count)
{
    for (uint32_t i = 0; work->number && i < count; i++)
        if ((i + 1 == work->number || seen[i].part_of == work->number) &&
            vec3_max_abs(seen[i].impulse) > 0)
            return true;
    return false;
}

static void give_way(hand_contact *work, const hand_context *context, hand *hand,
                     const palpa_material_body *wrist)
{
    find_path_motion(wrist, context->seconds, &work->velocity, &work->angular_velocity);
    work->added_velocity = wrist->added_velocity;
    work->added_angular_velocity = wrist->added_angular_velocity;
    work->velocity = vec3_add(work->velocity, work->added_velocity);
    work->angular_velocity = vec3_add(work->angular_velocity, work->added_angular_velocity);
    hand_push_back(hand, context->bodies, pose_normalize(wrist->moved_to));
}

void hand_contact_answer(hand_contact *work, interaction *interaction, hand *hand,
                         const palpa_material *material, const palpa_material_body *seen,
                         uint32_t count)
{
    const hand_context *context = &interaction->context;
    const palpa_material_body *wrist = work->number ? &seen[work->number - 1] : NULL;
    feel_with_fingers(hand, wrist, is_alone(interaction, hand), context->seconds);
    bool lagged =
        vec3_max_abs(work->added_velocity) + vec3_max_abs(work->added_angular_velocity) > 0;
    work->added_velocity = work->added_angular_velocity = vec3_zero;
    follow_piece(work, interaction, hand, material, seen);
    bool touches = wrist && is_touched(work, seen, count);
    if (touches)
        give_way(work, context, hand, wrist);
    // It may have missed a piece only by lagging, and where the engine left it may be inside one.
    else if (wrist && lagged)
        hand_push_back(hand, context->bodies, pose_normalize(wrist->moved_to));
    hand_grip grip = hand_get_grip(hand);
    const body *proxy = grip.target.piece.value ? bodies_find(context->bodies, grip.body) : NULL;
    // A piece that was pulled on would be driven over the closed fingers.
    if (proxy && touches && work->is_pulling) {
        work->is_pulling = false;
        hand_stop_bringing(hand);
        hand_regrip(hand, pose_relative(hand_wrist(hand), body_pose(proxy)));
    }
}
