#include "mechanism/handling.h"

// Lengths are for a hand of scale 1.
// A twist of the hand counts as much as a pull this far from the axis: it rules a knob, and hardly
// matters at a wheel's rim.
static const float dial_twist_metres = 0.05F;
// A bone this near is touching.
static const float touching_metres = 0.0015F;
// A bone may go this much further in a step than it did in the last, so a stopped hand can start.
static const float lookahead_metres = 0.008F;
// A push further than this from the way that the body can go only rubs on it.
static const float least_pushing_cosine = 0.4F;
// Nearer to the axis than this, a bone has no leverage.
static const float shortest_arm_metres = 0.003F;
// A hand that has been held back makes up the distance no faster than this.
static const float fastest_held_metres_a_second = 4;
static const float fastest_held_radians_a_second = 40;

// A dial follows the tracked hand, since a prediction overshoots and would turn it back and forth.
// It does so as a critically damped spring of this frequency, which hides the steps between
// samples.
static const float dial_radians_a_second = 70;

// One of a solid hand's bones, where it is nearest to the body.
typedef struct contact {
    palpa_joint from, to;
    palpa_surface_point surface; // its distance is the gap to the skin
    float closing;               // metres that the gap closes for each unit of value
} contact;

// The least and the most that the value can change in a step and stay clear of the hands.
typedef struct leeway {
    float least, most;
    float effort; // that the hands can bring to bear
} leeway;

static palpa_pose aim_of(const hand *hand)
{
    return pose_mul(hand->target.joints[PALPA_JOINT_WRIST], hand->slack);
}

static palpa_pose tracked_joint(const hand *hand, const hands *hands, palpa_joint joint)
{
    return player_to_world(hands->player.after, hand->tracked.pose.joints[joint]);
}

static float twist_about(vec3 axis, quat from, quat to)
{
    quat turn = quat_mul(to, quat_inverse(from));
    return 2 * atan2f(vec3_dot(vec3_make(turn.x, turn.y, turn.z), axis), turn.w);
}

// The change of value that brings the body nearest to where the hand would have it.
static float pull_of(const mechanism *mechanism, const hand *hand, palpa_pose wrist,
                     const body *held, palpa_pose base_after)
{
    palpa_pose now = pose_relative(mechanism->base_pose, body_pose(held));
    palpa_pose wanted = pose_relative(base_after, pose_mul(wrist, hand->hold.in_hand));
    vec3 gripped = pose_unapply(hand->hold.in_hand, hand->hold.grip);
    vec3 axis = mechanism->desc.axis;
    vec3 from = vec3_sub(pose_apply(now, gripped), mechanism->desc.pivot);
    vec3 to = vec3_sub(pose_apply(wanted, gripped), mechanism->desc.pivot);
    if (!mechanism_turns(mechanism))
        return vec3_dot(vec3_sub(to, from), axis);
    from = vec3_reject(from, axis);
    float twist = twist_about(axis, now.rotation, wanted.rotation);
    float arm = hand_scale(hand) *
                (mechanism->desc.kind == PALPA_DIAL ? dial_twist_metres : shortest_arm_metres);
    return atan2f(vec3_dot(vec3_cross(from, to), axis) + arm * arm * sinf(twist),
                  vec3_dot(from, to) + arm * arm * cosf(twist));
}

// A lever's handle turns within the fist, or a door would wring the wrist.
static void swivel(const mechanism *mechanism, const body *moved, hand *hand)
{
    hold *hold = &hand->hold;
    vec3 axis = quat_rotate(mechanism->base_pose.rotation, mechanism->desc.axis);
    palpa_pose wrist = pose_mul(body_pose(moved), pose_inverse(hold->in_hand));
    vec3 grip = pose_apply(wrist, hold->grip);
    float twist = twist_about(axis, wrist.rotation, aim_of(hand).rotation);
    wrist.rotation = quat_mul(quat_from_axis_angle(axis, twist), wrist.rotation);
    wrist.position = vec3_sub(grip, quat_rotate(wrist.rotation, hold->grip));
    hold->in_hand = pose_normalize(pose_relative(wrist, body_pose(moved)));
}

static float strength_of(const hand *hand, const hands *hands)
{
    return hand->options.strength * hands->player.after.scale;
}

static float held_speed(mechanism *mechanism, const body *const *held, palpa_pose base_after,
                        hands *hands, uint32_t held_by)
{
    bool is_dial = mechanism->desc.kind == PALPA_DIAL;
    float way = 0;
    float effort = 0;
    float fastest = fastest_held_radians_a_second;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++) {
        hand *hand = &hands->sides[side];
        if (!held[side])
            continue;
        palpa_pose wrist =
            is_dial ? pose_mul(tracked_joint(hand, hands, PALPA_JOINT_WRIST), hand->slack)
                    : aim_of(hand);
        float pull = pull_of(mechanism, hand, wrist, held[side], base_after);
        float last_pull = mechanism->wanted[side] - mechanism->value;
        if (mechanism_turns(mechanism) && (mechanism->held_by >> side & 1U))
            pull = last_pull + remainderf(pull - last_pull, 2 * half_turn_radians);
        mechanism->wanted[side] = mechanism->value + pull;
        mechanism->side = side;
        way += held_by == PALPA_BOTH_HANDS ? pull / 2 : pull;

        vec3 grip = pose_apply(solid_wrist(&hand->solid), hand->hold.grip);
        float arm = vec3_length(mechanism_travel_at(mechanism, grip));
        effort += strength_of(hand, hands) * arm;
        if (mechanism_turns(mechanism))
            effort += hand->options.wrist_strength;
        fastest = float_min(fastest, fastest_held_metres_a_second * hand_scale(hand) /
                                         float_max(arm, shortest_arm_metres));
        if (mechanism->desc.kind == PALPA_LEVER)
            swivel(mechanism, held[side], hand);
    }
    // It goes no faster than it can be stopped, or a heavy door would swing past the hand.
    fastest = float_min(fastest, sqrtf(fabsf(way) * effort / mechanism->inertia));
    float seconds = hands->context.seconds;
    float turn = dial_radians_a_second * seconds;
    float speed = is_dial ? (mechanism->speed + turn * dial_radians_a_second * way) /
                                ((1 + turn) * (1 + turn))
                          : way / seconds;
    return mechanism_driven_speed(mechanism, float_clamp(speed, -fastest, fastest), effort,
                                  seconds);
}

static bool is_obstacle_to(const hand *hand, const body *moved)
{
    for (uint32_t i = 0; hand_is_present(hand) && i < hand->obstacles.count; i++)
        if (hand->obstacles.items[i].body == moved)
            return !solid_ignores(&hand->solid, moved->id);
    return false;
}

// The bones that could move the body. Returns how many there are.
static int find_contacts(const mechanism *mechanism, const body *moved, const hand *hand,
                         contact contacts[PALPA_JOINT_COUNT])
{
    if (!is_obstacle_to(hand, moved))
        return 0;
    const palpa_hand_pose *pose = &hand->solid.pose;
    int count = 0;
    for (palpa_joint to = PALPA_JOINT_THUMB_METACARPAL; to < PALPA_JOINT_COUNT; to++) {
        palpa_joint from = palpa_joint_parent(to);
        // The wrist is a ball, and is met once, in place of the first of its bones.
        bool is_wrist = from == PALPA_JOINT_WRIST;
        if (is_wrist && to != PALPA_JOINT_THUMB_METACARPAL)
            continue;
        contact found = {.from = from, .to = is_wrist ? from : to};
        found.surface = body_nearest_to_segment(moved, pose->joints[from].position,
                                                pose->joints[found.to].position);
        found.surface.distance -= pose->radii[from];
        vec3 travel = mechanism_travel_at(mechanism, found.surface.point);
        found.closing = vec3_dot(travel, found.surface.normal);
        if (fabsf(found.closing) >
            least_pushing_cosine * float_max(vec3_length(travel), shortest_arm_metres))
            contacts[count++] = found;
    }
    return count;
}

static void narrow_by_hand(leeway *leeway, mechanism *mechanism, const body *moved,
                           palpa_pose base_after, const hand *hand, const hands *hands)
{
    contact contacts[PALPA_JOINT_COUNT];
    int count = find_contacts(mechanism, moved, hand, contacts);
    if (count == 0)
        return;
    palpa_pose goal[PALPA_JOINT_COUNT];
    skeleton_from_local(&hand->finger_goal.pose, aim_of(hand), goal);
    const palpa_pose *joints = hand->solid.pose.joints;
    float farthest = lookahead_metres * hand_scale(hand) + vec3_length(hand->last_travel) +
                     vec3_distance(hand->target.joints[PALPA_JOINT_WRIST].position,
                                   hand->target_before.joints[PALPA_JOINT_WRIST].position);
    for (const contact *at = contacts; at < contacts + count; at++) {
        vec3 way =
            vec3_lerp(vec3_sub(goal[at->from].position, joints[at->from].position),
                      vec3_sub(goal[at->to].position, joints[at->to].position), at->surface.share);
        vec3 point = at->surface.point;
        vec3 carried =
            vec3_sub(pose_apply(base_after, pose_unapply(mechanism->base_pose, point)), point);
        float gap = at->surface.distance +
                    vec3_dot(vec3_sub(vec3_limit(way, farthest), carried), at->surface.normal);
        if (at->closing > 0)
            leeway->most = float_min(leeway->most, gap / at->closing);
        else
            leeway->least = float_max(leeway->least, gap / at->closing);
        leeway->effort = float_max(leeway->effort, strength_of(hand, hands) * fabsf(at->closing));
        if (gap < 0)
            mechanism->side = hand->side;
    }
}

static float pushed_speed(mechanism *mechanism, const body *moved, palpa_pose base_after,
                          const hands *hands, float free_speed)
{
    leeway leeway = {-INFINITY, INFINITY, 0};
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        narrow_by_hand(&leeway, mechanism, moved, base_after, &hands->sides[side], hands);
    float seconds = hands->context.seconds;
    float change = free_speed * seconds;
    if (change >= leeway.least && change <= leeway.most)
        return free_speed;
    // Between fingers that close on it from both sides, it stays still.
    change = leeway.least > leeway.most ? float_clamp(0, leeway.most, leeway.least)
                                        : float_clamp(change, leeway.least, leeway.most);
    return mechanism_driven_speed(mechanism, change / seconds, leeway.effort, seconds);
}

void handling_advance(mechanism *mechanism, const body *moved, palpa_pose base_after, hands *hands,
                      const body *const held[PALPA_SIDE_COUNT])
{
    uint32_t held_by = 0;
    for (palpa_side side = 0; side < PALPA_SIDE_COUNT; side++)
        held_by |= (uint32_t)(held[side] != NULL) << side;
    // A dial stops with the fingers that leave it, and a lever is not flung by a hand torn off it.
    bool is_torn_off = (mechanism->held_by >> mechanism->side & 1U) &&
                       !hands->sides[mechanism->side].solid.collides;
    if (mechanism->held_by && !held_by && (mechanism->desc.kind == PALPA_DIAL || is_torn_off))
        mechanism->speed = 0;

    float seconds = hands->context.seconds;
    float free_speed = held_by ? held_speed(mechanism, held, base_after, hands, held_by)
                               : mechanism_free_speed(mechanism, seconds);
    float speed =
        held_by ? free_speed : pushed_speed(mechanism, moved, base_after, hands, free_speed);
    mechanism->has_hand = held_by || speed != free_speed;
    mechanism->held_by = held_by;
    mechanism->effort = 0;
    mechanism->value_before = mechanism->value;
    mechanism->unpushed_value =
        mechanism_within_limits(mechanism, mechanism->value + free_speed * seconds);
    float unlimited = mechanism->value + speed * seconds;
    mechanism->value = mechanism_within_limits(mechanism, unlimited);
    mechanism->speed = mechanism->value == unlimited ? speed : 0;
}

void handling_take_back(mechanism *mechanism, const body *moved, const hands *hands)
{
    float back = mechanism->unpushed_value - mechanism->value;
    if (back == 0)
        return;
    float share = 1;
    for (const hand *hand = hands->sides; hand < hands->sides + PALPA_SIDE_COUNT; hand++) {
        contact contacts[PALPA_JOINT_COUNT];
        int count = find_contacts(mechanism, moved, hand, contacts);
        for (const contact *at = contacts; at < contacts + count; at++) {
            float gap = float_max(at->surface.distance - touching_metres * hand_scale(hand), 0);
            if (at->closing * back > 0)
                share = float_min(share, gap / (at->closing * back));
        }
    }
    if (share == 0)
        return;
    mechanism->value = share == 1 ? mechanism->unpushed_value : mechanism->value + share * back;
    mechanism->speed = (mechanism->value - mechanism->value_before) / hands->context.seconds;
}

bool handling_is_leant_on(const mechanism *mechanism, const body *moved, const hands *hands,
                          float value)
{
    palpa_pose pose = mechanism_pose(mechanism, mechanism->base_pose, value);
    for (const hand *hand = hands->sides; hand < hands->sides + PALPA_SIDE_COUNT; hand++) {
        if (!is_obstacle_to(hand, moved))
            continue;
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            if (palpa_shape_cast(moved->shape,
                                 pose_unapply(pose, hand->solid.pose.joints[joint].position),
                                 pose_unapply(pose, tracked_joint(hand, hands, joint).position),
                                 hand->solid.pose.radii[joint], NULL))
                return true;
    }
    return false;
}
