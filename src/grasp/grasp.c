// A whole hand: which fingers wrap, how far, and how fast they get there.
#include "grasp/grasp.h"

#include "base/sized.h"
#include "grasp/thumb.h"
#include "grasp/travel.h"

// A finger whose three bends add up to less than the first is held out; past the second it wraps.
static const float held_out_radians = 0.8F;
static const float closed_radians = 1.6F;
// The same for how far the thumb's tip is to the side of the index knuckle, at scale 1.
static const float thumb_held_out_metres = 0.058F;
static const float thumb_closed_metres = 0.044F;

static const float fastest_radians_a_second = 7.0F;
static const float longest_step_radians = 0.078F; // 4.5 degrees, however slow the steps are
// Trackers twist the outer joints a little off their hinges. That is kept while a finger follows
// the tracker, and is gone once it is this far from doing so.
static const float untwisted_radians = 0.15F;
// A pinch that closed beside its object moves over by this much at most, at scale 1.
static const float longest_pinch_shift_metres = 0.03F;
static const float pinch_bite_metres = 0.004F;
static const float shortest_bone_metres = 1e-5F;

typedef struct solver {
    const palpa_grasp_desc *desc;
    palpa_pose to_shape;
    quat from_previous; // brings the previous result onto this wrist, in the shape's frame
    thumb_setting thumb;
    finger_pose pinching[2]; // thumb and index, with their tips taken to the shape
    float most_closed;       // of the four fingers, 0 to 1
} solver;

static float bend_at(const palpa_pose *chain, int joint)
{
    return joint_flexion(quat_mul(quat_inverse(chain[joint - 1].rotation), chain[joint].rotation));
}

// A finger of `hand`, once `turn` has brought that into the shape's frame.
static finger_pose pose_of(const palpa_hand_pose *hand, palpa_finger which, quat turn)
{
    palpa_joint first = finger_joint(which, 0);
    const palpa_pose *chain = &hand->joints[first];
    return finger_pose_make(
        which == PALPA_THUMB, quat_mul(turn, hand->joints[palpa_joint_parent(first)].rotation),
        quat_mul(turn, chain[0].rotation), bend_at(chain, 1), bend_at(chain, 2));
}

// Has no shape if there is none within reach, or if no turn of its joints could get it out.
static finger finger_of(const solver *solver, palpa_finger which)
{
    const palpa_hand_pose *hand = solver->desc->hand;
    palpa_joint first = finger_joint(which, 0);
    finger made = {.is_thumb = which == PALPA_THUMB,
                   .root = pose_apply(solver->to_shape, hand->joints[first].position),
                   .limits = finger_limits(which)};
    for (int bone = 0; bone <= finger_bone_count; bone++)
        made.radii[bone] = hand->radii[first + bone];
    for (int bone = 0; bone < finger_bone_count; bone++)
        made.lengths[bone] = vec3_distance(hand->joints[first + bone].position,
                                           hand->joints[first + bone + 1].position);
    const palpa_shape *shape = solver->desc->shape;
    if (!shape)
        return made;
    taper root = {made.root, vec3_zero, made.radii[0], 0};
    taper_gap room = shape_taper_gap(shape, &root, &made.leaf_hint);
    made.root_radius = made.radii[0] + float_min(0, room.gap - joint_relief_metres);
    bool is_buried = made.root_radius <= 0 ||
                     (room.is_behind && palpa_shape_nearest(shape, made.root).distance < 0);
    if (!is_buried && room.gap * (1 - slack_share_of_gap) < finger_length(&made))
        made.shape = shape;
    made.is_shape_convex = shape_is_convex(shape);
    return made;
}

static float closure_of(const solver *solver, palpa_finger which, const finger_pose *tracked)
{
    if (solver->desc->style == PALPA_GRASP_PINCH)
        return which <= PALPA_INDEX ? 1 : 0;
    if (which != PALPA_THUMB)
        return float_ease(float_ramp(tracked->angles[0] + tracked->angles[1] + tracked->angles[2],
                                     held_out_radians, closed_radians));
    const palpa_pose *joints = solver->desc->hand->joints;
    vec3 apart = quat_unrotate(joints[PALPA_JOINT_WRIST].rotation,
                               vec3_sub(joints[PALPA_JOINT_THUMB_TIP].position,
                                        joints[PALPA_JOINT_INDEX_PROXIMAL].position));
    float aside = (solver->desc->side == PALPA_LEFT ? apart.x : -apart.x) / solver->thumb.scale;
    return solver->most_closed *
           float_ease(1 - float_ramp(aside, thumb_closed_metres, thumb_held_out_metres));
}

static wrap wrap_finger(const solver *solver, finger *finger, const finger_pose *tracked,
                        bool holds)
{
    bool pinches = solver->desc->style == PALPA_GRASP_PINCH;
    if (finger->is_thumb)
        return thumb_wrap(finger, &solver->thumb,
                          pinches ? &solver->pinching[PALPA_THUMB] : tracked, pinches);
    if (pinches) {
        wrap by_tip = wrap_with_tip(finger, holds ? &solver->pinching[PALPA_INDEX] : tracked);
        if (by_tip.outcome == wrap_touching || (!holds && by_tip.outcome == wrap_missed))
            return by_tip;
    }
    return wrap_around(finger, tracked->plane);
}

typedef struct rest {
    finger_pose pose;
    bool touches, follows;
} rest;

// Where the finger belongs now: `weight` of the way from tracked to wrapped, and outside the shape.
static rest rest_of(const solver *solver, finger *finger, const finger_pose *tracked, float weight)
{
    if (!finger->shape || (weight == 0 && finger_depth(finger, tracked) <= 0))
        return (rest){*tracked, false, true};
    wrap wrapped = wrap_finger(solver, finger, tracked, weight > 0);
    bool reaches = wrapped.outcome == wrap_touching;
    if (reaches && weight == 1)
        return (rest){wrapped.pose, true, false};
    finger_pose wanted = finger_pose_lerp(tracked, &wrapped.pose, reaches ? weight : 0);
    float depth = finger_depth(finger, &wanted);
    if (depth <= 0)
        return (rest){wanted, false, !reaches};
    // A push out of a deep overlap could leave by the wrong side, so those defer to the wrap.
    float deference = wrapped.outcome == wrap_blocked
                          ? 0
                          : float_ramp(depth, 0, finger->radii[finger_bone_count]);
    if (deference == 1)
        return (rest){wrapped.pose, reaches, false};
    wanted = finger_pose_lerp(&wanted, &wrapped.pose, deference);
    if (finger_push_out(finger, &wanted))
        return (rest){wanted, false, false};
    if (wrapped.outcome == wrap_blocked)
        finger_push_out(finger, &wrapped.pose);
    return (rest){wrapped.pose, reaches, false};
}

static rest travel(const solver *solver, finger *finger, palpa_finger which, rest goal)
{
    const palpa_grasp *previous = solver->desc->previous;
    if (!previous || (goal.follows && previous->following & 1U << which))
        return goal;
    finger_pose from = pose_of(&previous->pose, which, solver->from_previous);
    float allowed =
        float_min(fastest_radians_a_second * solver->desc->seconds, longest_step_radians);
    if (finger_pose_distance(&from, &goal.pose) <= allowed)
        return goal;
    finger_pose open =
        finger->is_thumb ? thumb_opened(&solver->thumb) : (finger_pose){goal.pose.plane, {0}};
    return (rest){travel_step(finger, &from, &goal.pose, goal.touches ? &open : NULL, allowed),
                  false, false};
}

// `untwist` is how much of the tracker's departure from pure hinges to drop.
static void write_finger(const solver *solver, palpa_finger which, const finger *finger,
                         const finger_pose *pose, float untwist, palpa_hand_pose *hand)
{
    const palpa_pose *tracked = &solver->desc->hand->joints[finger_joint(which, 0)];
    palpa_pose *chain = &hand->joints[finger_joint(which, 0)];
    chain[0].rotation = quat_normalize(
        quat_mul(solver->desc->shape_pose.rotation, finger_pose_first_rotation(pose)));
    for (int joint = 1; joint <= finger_bone_count; joint++) {
        bool bends = joint < finger_bone_count;
        palpa_pose local = pose_make(vec3_make(0, 0, -finger->lengths[joint - 1]),
                                     bends ? flexion_rotation(pose->angles[joint]) : quat_identity);
        if (untwist < 1) {
            palpa_pose twisted = pose_relative(tracked[joint - 1], tracked[joint]);
            if (bends)
                twisted.rotation =
                    quat_mul(twisted.rotation,
                             flexion_rotation(pose->angles[joint] - bend_at(tracked, joint)));
            local = pose_lerp(twisted, local, untwist);
        }
        chain[joint] = pose_mul(chain[joint - 1], local);
    }
}

static void solve_finger(solver *solver, palpa_finger which, palpa_grasp *grasp)
{
    finger finger = finger_of(solver, which);
    finger_pose tracked = pose_of(solver->desc->hand, which, solver->to_shape.rotation);
    float closure = closure_of(solver, which, &tracked);
    solver->most_closed = float_max(solver->most_closed, closure);
    rest goal = rest_of(solver, &finger, &tracked, closure * solver->desc->amount);
    if (which == PALPA_INDEX)
        finger_points(&finger, &goal.pose, solver->thumb.index);
    rest now = travel(solver, &finger, which, goal);
    grasp->touching |= (uint32_t)now.touches << which;
    grasp->following |= (uint32_t)now.follows << which;
    if (now.follows)
        return;
    float untwist =
        now.touches ? 1
                    : float_ramp(finger_pose_distance(&now.pose, &tracked), 0, untwisted_radians);
    write_finger(solver, which, &finger, &now.pose, untwist, &grasp->pose);
}

static void aim_pinch(solver *solver)
{
    const palpa_grasp_desc *desc = solver->desc;
    palpa_hand_pose hand = *desc->hand;
    vec3 between = vec3_lerp(hand.joints[PALPA_JOINT_THUMB_TIP].position,
                             hand.joints[PALPA_JOINT_INDEX_TIP].position, 0.5F);
    palpa_surface_point nearest =
        palpa_shape_nearest(desc->shape, pose_apply(solver->to_shape, between));
    // Past the surface, so that the tips close on the thing and not on its edge.
    float way =
        nearest.distance + float_min(nearest.distance, pinch_bite_metres * solver->thumb.scale);
    vec3 shift = vec3_scale(quat_rotate(desc->shape_pose.rotation, nearest.normal),
                            -float_min(way, longest_pinch_shift_metres * solver->thumb.scale));
    for (palpa_finger which = PALPA_THUMB; which <= PALPA_INDEX; which++) {
        if (way > 0)
            refit_reach(&hand, which,
                        vec3_add(hand.joints[palpa_finger_tip(which)].position, shift));
        solver->pinching[which] = pose_of(&hand, which, solver->to_shape.rotation);
    }
}

void grasp_solve(const palpa_grasp_desc *desc, palpa_grasp *grasp)
{
    solver solver = {.desc = desc, .to_shape = pose_inverse(desc->shape_pose)};
    solver.thumb.wrist =
        quat_mul(solver.to_shape.rotation, desc->hand->joints[PALPA_JOINT_WRIST].rotation);
    solver.thumb.side = desc->side;
    solver.thumb.scale = palpa_hand_pose_scale(desc->hand);
    if (desc->previous) {
        const palpa_pose *before = desc->previous->pose.joints;
        solver.from_previous =
            quat_mul(solver.thumb.wrist, quat_inverse(before[PALPA_JOINT_WRIST].rotation));
        solver.thumb.was_resting = desc->previous->touching & 1U << PALPA_THUMB;
        solver.thumb.resting_rotation =
            quat_mul(solver.from_previous, before[PALPA_JOINT_THUMB_METACARPAL].rotation);
    }
    if (desc->shape && desc->style == PALPA_GRASP_PINCH)
        aim_pinch(&solver);
    palpa_grasp solved = {.size = sizeof solved, .pose = *desc->hand};
    for (palpa_finger which = PALPA_INDEX; which < PALPA_FINGER_COUNT; which++)
        solve_finger(&solver, which, &solved);
    solve_finger(&solver, PALPA_THUMB, &solved);
    *grasp = solved;
}

palpa_result check_hand_pose(palpa_hand_pose *hand, const char *name, palpa_error *error)
{
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++) {
        palpa_error cause;
        if (check_pose(&hand->joints[joint], "pose", &cause) != PALPA_OK ||
            check_positive(hand->radii[joint], "radius", &cause) != PALPA_OK)
            return FAIL(error, PALPA_ERROR_ARGUMENT, "%s, joint %s: %s", name,
                        palpa_joint_name(joint), cause.message);
    }
    for (palpa_finger which = 0; which < PALPA_FINGER_COUNT; which++) {
        for (palpa_joint joint = finger_joint(which, 0); joint < palpa_finger_tip(which); joint++)
            if (vec3_distance(hand->joints[joint].position, hand->joints[joint + 1].position) <
                shortest_bone_metres)
                return FAIL(error, PALPA_ERROR_ARGUMENT, "%s: the bone from %s has no length", name,
                            palpa_joint_name(joint));
    }
    return PALPA_OK;
}

void palpa_grasp_desc_init(palpa_grasp_desc *desc, size_t size)
{
    const palpa_grasp_desc defaults = {
        .side = PALPA_RIGHT, .shape_pose = pose_identity, .amount = 1, .seconds = 1.0F / 90};
    sized_write(desc, size, &defaults, sizeof defaults);
}

palpa_result palpa_grasp_solve(const palpa_grasp_desc *desc, palpa_grasp *grasp, size_t size,
                               palpa_error *error)
{
    palpa_grasp_desc full;
    palpa_grasp_desc_init(&full, sizeof full);
    TRY(sized_read(&full, sizeof full, desc, "palpa_grasp_desc", error));
    TRY(check_side(full.side, error));
    TRY(check_present(full.hand, "hand", error));
    palpa_hand_pose hand = *full.hand;
    full.hand = &hand;
    TRY(check_hand_pose(&hand, "hand", error));
    TRY(check_pose(&full.shape_pose, "shape_pose", error));
    TRY(check_range(full.amount, 0, 1, "amount", error));
    TRY(check_not_negative(full.seconds, "seconds", error));
    if ((unsigned)full.style > PALPA_GRASP_PINCH)
        return FAIL(error, PALPA_ERROR_ARGUMENT,
                    "style must be PALPA_GRASP_POWER or PALPA_GRASP_PINCH, got %d",
                    (int)full.style);
    palpa_grasp solved = {0};
    if (full.previous) {
        TRY(sized_read(&solved, sizeof solved, full.previous, "palpa_grasp", error));
        TRY(check_hand_pose(&solved.pose, "previous", error));
        full.previous = &solved;
    }
    grasp_solve(&full, &solved);
    return sized_output(grasp, size, &solved, sizeof solved, error);
}
