#include "coupling/material/hand_contact.h"

#include "coupling/material/loads.h"
#include "material/material.h"
#include "material/surface/level.h"

// With no sense of touch, lagging is how a hand shows effort. So against clay it has this much
// strength, and more the further it is held back, up to its own.
static const float least_effort_newtons = 8;
static const float effort_newtons_a_metre = 2500;
// For hands of scale 1.
static const float near_piece_metres = 0.1F;
static const float hold_radius_metres = 0.022F;
static const float tug_radius_metres = 0.012F; // so that a bit comes off, and not the whole lump
static const float arrived_metres = 0.01F;
static const float fist_radius_metres = 0.035F;
static const float hold_play_metres = 0.005F;

// The piece that the hand holds, or else the one nearest to it that it may reach in this step.
static const piece *find_near_piece(const hand *hand, const palpa_material *material, float seconds)
{
    const piece *nearest = piece_find(&material->pieces, hand_get_grip(hand).target.piece);
    if (nearest)
        return nearest;
    palpa_bounds reach =
        bounds_grow(hand_bounds(hand), near_piece_metres * hand_scale(hand) + hand_travel(hand));
    vec3 palm = hand_pose(hand)->joints[PALPA_JOINT_PALM].position;
    float least = INFINITY;
    for (uint32_t i = 0; i < material->pieces.count; i++) {
        const piece *each = material->pieces.items[i];
        palpa_bounds bounds = piece_swept_bounds(each, seconds);
        float gap = bounds_gap_squared(bounds, bounds_around(palm, vec3_zero));
        if (gap < least && bounds_overlap(reach, bounds)) {
            least = gap;
            nearest = each;
        }
    }
    return nearest;
}

static hand_care care_needed(const hand *hand, const palpa_material *material)
{
    hand_care care = hand_care_usual;
    for (uint32_t i = 0; i < material->pieces.count && care != hand_care_braced; i++) {
        const piece *each = material->pieces.items[i];
        if (piece_is_soft(each) && bounds_overlap(hand_bounds(hand), piece_world_bounds(each)))
            care = each->wet_seconds > 0 ? hand_care_braced : hand_care_shaping;
    }
    return care;
}

// The engine starts each step as if nothing held the hand. It keeps the lag that it had, as far as
// its new path still runs ahead of it.
static vec3 kept_lag(vec3 added, vec3 velocity, vec3 path_velocity)
{
    vec3 back = vec3_direction(added, vec3_zero);
    return vec3_scale(back, float_clamp(vec3_dot(vec3_sub(velocity, path_velocity), back), 0,
                                        2 * vec3_length(added)));
}

static float hold_radius_of(const hand_contact *work, const hand *hand, palpa_hold_kind kind)
{
    return (kind == PALPA_HOLD_FIST     ? fist_radius_metres
            : work->handling.is_tugging ? tug_radius_metres
                                        : hold_radius_metres) *
           hand_scale(hand);
}

static palpa_material_body see_wrist(const hand_contact *work, const hand_context *context,
                                     const hand *hand, const body *own, hand_care care)
{
    palpa_material_body wrist = body_as_seen(context->bodies, own);
    wrist.key = ~((uint64_t)hand_id_index(hand_id(hand)) * (uint64_t)hand_contact_body_count);
    wrist.shape = NULL;
    wrist.from = hand_pose_before(hand)->joints[PALPA_JOINT_WRIST];
    wrist.to = hand_wrist(hand);
    wrist.mass = own->state.mass;
    wrist.inertia = own->state.inertia;
    const palpa_hand_options *options = hand_options(hand);
    float effort = float_min((least_effort_newtons + work->handling.borne_newtons +
                              effort_newtons_a_metre * hand_lag(hand)) /
                                 options->strength,
                             1);
    // Tongs that have a piece are as much a hold on it as the fingers are.
    const body *tool = bodies_find(context->bodies, hand_get_grip(hand).body);
    if ((hand_get_grip(hand).target.piece.value && !work->handling.is_setting_down) ||
        care == hand_care_braced || (tool && tool->options.stand_radius > 0))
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
    if (!proxy || work->handling.pinching.is_squeezing)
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
    seen[work->holder - 1].hold_radius = hold_radius_of(work, hand, grip.kind);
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

static palpa_material_body see_flesh(const hand_contact *work, const body *own, uint64_t key)
{
    palpa_material_body flesh;
    palpa_material_body_init(&flesh, sizeof flesh);
    flesh.key = key;
    flesh.friction = own->friction;
    flesh.part_of = work->number;
    flesh.is_soft = true;
    flesh.heat_transfer = 0;
    return flesh;
}

// The bones, and then the palm. Only clay is soft enough to feel the palm's flesh. Metal and wood
// meet the bones, as the engine's bodies do.
static void see_parts(const hand_contact *work, const hand *hand, const body *own, bool touches,
                      bool has_palm, palpa_material_body *parts)
{
    uint64_t wrist_key = parts[-1].key;
    palpa_shape_desc bones;
    palpa_shape_describe(own->shape, &bones, sizeof bones);
    for (int part = 0; part < hand_part_count; part++) {
        palpa_finger finger;
        // The palm takes the place of the fingers' metacarpals.
        bool is_left_out = hand_part_is_of_finger(part, &finger)
                               ? work->handling.resting_fingers >> finger & 1U
                               : has_palm && finger != PALPA_THUMB;
        parts[part] = see_flesh(work, own, wrist_key - 1 - (uint64_t)part);
        parts[part].shape = touches && !is_left_out ? bones.parts[part].shape : NULL;
        parts[part].from = hand_part_pose(hand_pose_before(hand), part);
        parts[part].to = hand_part_pose(hand_pose(hand), part);
        if (has_palm)
            palm_flatten(&work->palm, hand, part, &parts[part]);
    }
    palpa_material_body *palm = &parts[hand_part_count];
    *palm = see_flesh(work, own, wrist_key - 1 - hand_part_count);
    palm->shape = touches && has_palm ? work->palm.shape : NULL;
    palm->from = palm_pose(&work->palm, hand_pose_before(hand));
    palm->to = palm_pose(&work->palm, hand_pose(hand));
}

palpa_result hand_contact_see(hand_contact *work, const hand_context *context, hand *hand,
                              const palpa_material *material, palpa_material_body *seen,
                              uint32_t *count)
{
    const body *own = bodies_find(context->bodies, hand_body(hand));
    hand_grip grip = hand_get_grip(hand);
    work->number = work->holder = 0;
    hand_care care = own ? care_needed(hand, material) : hand_care_usual;
    hand_set_care(hand, care);
    const piece *near = own ? find_near_piece(hand, material, context->seconds) : NULL;
    if (!own || (grip.kind == PALPA_HOLD_NONE && !near))
        return PALPA_OK;
    TRY(palm_fit(&work->palm, hand, context->bodies));
    bool touches = grip.target.piece.value ||
                   (!is_passing(work, hand, material, context->time) && hand_is_solid(hand));
    if (touches)
        handling_decide(&work->handling, hand, context->bodies, material);
    else
        work->handling = (handling){0};
    palpa_material_body *wrist = &seen[(*count)++];
    *wrist = see_wrist(work, context, hand, own, care);
    work->number = *count;
    wrist->hold_play = hold_play_metres * hand_scale(hand);
    see_parts(work, hand, own, touches, near && piece_is_soft(near), wrist + 1);
    *count += hand_part_count + 1;
    see_hold(work, context, hand, seen, count);
    return PALPA_OK;
}

// The piece in a hand may have split, joined another, or slipped out.
static void follow_piece(const hand_contact *work, interaction *interaction, hand *hand,
                         const palpa_material *material, const palpa_material_body *seen)
{
    grab_target target = hand_get_grip(hand).target;
    if (!target.piece.value)
        return;
    bool remains = piece_find(&material->pieces, target.piece) != NULL;
    if (remains && work->handling.pinching.is_squeezing)
        return;
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): a holder is one of those seen
    target.piece = work->holder ? seen[work->holder - 1].held : (palpa_piece_id){0};
    if (!target.piece.value) {
        interaction_release(interaction, hand,
                            remains ? PALPA_RELEASE_STRAINED : PALPA_RELEASE_REMOVED);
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
    handling_feel(&work->handling, hand, wrist ? wrist + 1 : NULL, context->seconds);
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
