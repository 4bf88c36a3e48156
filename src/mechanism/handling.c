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
    palpa_hand_id least_by, most_by;
    float effort; // that the hands can bring to bear
} leeway;

static float twist_about(vec3 axis, quat from, quat to)
{
    quat turn = quat_mul(to, quat_inverse(from));
    return 2 * atan2f(vec3_dot(vec3_make(turn.x, turn.y, turn.z), axis), turn.w);
}

// The change of value that brings the body nearest to where the hand would have it.
static float pull_of(const mechanism *mechanism, const hand *hand, palpa_pose wrist,
                     const body *held, palpa_pose base_after)
{
    hand_grip grip = hand_get_grip(hand);
    palpa_pose now = pose_relative(mechanism->base_pose, body_pose(held));
    palpa_pose wanted = pose_relative(base_after, pose_mul(wrist, grip.in_hand));
    vec3 gripped = pose_unapply(grip.in_hand, grip.point);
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
    hand_grip grip = hand_get_grip(hand);
    vec3 axis = quat_rotate(mechanism->base_pose.rotation, mechanism->desc.axis);
    palpa_pose wrist = pose_mul(body_pose(moved), pose_inverse(grip.in_hand));
    vec3 gripped = pose_apply(wrist, grip.point);
    float twist = twist_about(axis, wrist.rotation, hand_aim(hand).rotation);
    wrist.rotation = quat_mul(quat_from_axis_angle(axis, twist), wrist.rotation);
    wrist.position = vec3_sub(gripped, quat_rotate(wrist.rotation, grip.point));
    hand_regrip(hand, pose_normalize(pose_relative(wrist, body_pose(moved))));
}

static float strength_of(const hand *hand)
{
    return hand_options(hand)->strength * hand_player_scale(hand);
}

// What the hands that hold a mechanism ask of it together.
typedef struct joint_pull {
    uint32_t hand_count;
    float sum; // of the changes of value that they want
    float effort, fastest;
} joint_pull;

static void add_pull(joint_pull *all, mechanism *mechanism, mechanism_grip *grip,
                     palpa_pose base_after)
{
    hand *hand = grip->hand;
    palpa_pose wrist = mechanism->desc.kind == PALPA_DIAL ? hand_tracked_aim(hand) : hand_aim(hand);
    float pull = pull_of(mechanism, hand, wrist, grip->held, base_after);
    float last_pull = grip->wanted - mechanism->value;
    if (mechanism_turns(mechanism) && grip->has_pulled)
        pull = last_pull + remainderf(pull - last_pull, 2 * half_turn_radians);
    grip->wanted = mechanism->value + pull;
    grip->has_pulled = true;
    mechanism->hand = hand_id(hand);
    all->hand_count++;
    all->sum += pull;

    vec3 gripped = pose_apply(hand_wrist(hand), hand_get_grip(hand).point);
    float arm = vec3_length(mechanism_travel_at(mechanism, gripped));
    all->effort += strength_of(hand) * arm;
    if (mechanism_turns(mechanism))
        all->effort += hand_options(hand)->wrist_strength;
    all->fastest = float_min(all->fastest, fastest_held_metres_a_second * hand_scale(hand) /
                                               float_max(arm, shortest_arm_metres));
    if (mechanism->desc.kind == PALPA_LEVER)
        swivel(mechanism, grip->held, hand);
}

static float held_speed(const mechanism *mechanism, const joint_pull *pull, float seconds)
{
    float way = pull->sum / (float)pull->hand_count;
    // It goes no faster than it can be stopped, or a heavy door would swing past the hand.
    float fastest = float_min(pull->fastest, sqrtf(fabsf(way) * pull->effort / mechanism->inertia));
    float turn = dial_radians_a_second * seconds;
    float speed =
        mechanism->desc.kind == PALPA_DIAL
            ? (mechanism->speed + turn * dial_radians_a_second * way) / ((1 + turn) * (1 + turn))
            : way / seconds;
    return mechanism_driven_speed(mechanism, float_clamp(speed, -fastest, fastest), pull->effort,
                                  seconds);
}

// The bones that could move the body. Returns how many there are.
static int find_contacts(const mechanism *mechanism, const body *moved, const hand *hand,
                         contact contacts[PALPA_JOINT_COUNT])
{
    if (!hand_may_touch(hand, moved))
        return 0;
    const palpa_hand_pose *pose = hand_pose(hand);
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

static void narrow_by_hand(leeway *leeway, const mechanism *mechanism, const body *moved,
                           palpa_pose base_after, const hand *hand)
{
    contact contacts[PALPA_JOINT_COUNT];
    int count = find_contacts(mechanism, moved, hand, contacts);
    if (count == 0)
        return;
    palpa_pose goal[PALPA_JOINT_COUNT];
    hand_aim_joints(hand, goal);
    const palpa_pose *joints = hand_pose(hand)->joints;
    float farthest =
        lookahead_metres * hand_scale(hand) + hand_travel(hand) + hand_aim_travel(hand);
    for (const contact *at = contacts; at < contacts + count; at++) {
        vec3 way =
            vec3_lerp(vec3_sub(goal[at->from].position, joints[at->from].position),
                      vec3_sub(goal[at->to].position, joints[at->to].position), at->surface.share);
        vec3 point = at->surface.point;
        vec3 carried =
            vec3_sub(pose_apply(base_after, pose_unapply(mechanism->base_pose, point)), point);
        float gap = at->surface.distance +
                    vec3_dot(vec3_sub(vec3_limit(way, farthest), carried), at->surface.normal);
        float room = gap / at->closing;
        if (at->closing > 0 && room < leeway->most) {
            leeway->most = room;
            leeway->most_by = hand_id(hand);
        } else if (at->closing < 0 && room > leeway->least) {
            leeway->least = room;
            leeway->least_by = hand_id(hand);
        }
        leeway->effort = float_max(leeway->effort, strength_of(hand) * fabsf(at->closing));
    }
}

static float pushed_speed(mechanism *mechanism, const body *moved, palpa_pose base_after,
                          const interaction *interaction, float free_speed)
{
    leeway leeway = {.least = -INFINITY, .most = INFINITY};
    for (uint32_t i = 0; i < interaction->hand_count; i++)
        narrow_by_hand(&leeway, mechanism, moved, base_after, interaction->hands[i]);
    float seconds = interaction->context.seconds;
    float change = free_speed * seconds;
    if (change >= leeway.least && change <= leeway.most)
        return free_speed;
    mechanism->hand = change < leeway.least ? leeway.least_by : leeway.most_by;
    // Between fingers that close on it from both sides, it stays still.
    change = leeway.least > leeway.most ? float_clamp(0, leeway.most, leeway.least)
                                        : float_clamp(change, leeway.least, leeway.most);
    return mechanism_driven_speed(mechanism, change / seconds, leeway.effort, seconds);
}

void handling_advance(mechanism *mechanism, const body *moved, palpa_pose base_after,
                      const interaction *interaction)
{
    joint_pull pull = {.fastest = fastest_held_radians_a_second};
    for (uint32_t i = 0; i < mechanism->grip_count; i++)
        if (mechanism->grips[i].held)
            add_pull(&pull, mechanism, &mechanism->grips[i], base_after);
    bool is_held = pull.hand_count > 0;
    float seconds = interaction->context.seconds;
    float free_speed =
        is_held ? held_speed(mechanism, &pull, seconds) : mechanism_free_speed(mechanism, seconds);
    float speed =
        is_held ? free_speed : pushed_speed(mechanism, moved, base_after, interaction, free_speed);
    mechanism->has_hand = is_held || speed != free_speed;
    mechanism->effort = 0;
    mechanism->value_before = mechanism->value;
    mechanism->unpushed_value =
        mechanism_within_limits(mechanism, mechanism->value + free_speed * seconds);
    float unlimited = mechanism->value + speed * seconds;
    mechanism->value = mechanism_within_limits(mechanism, unlimited);
    mechanism->speed = mechanism->value == unlimited ? speed : 0;
}

void handling_take_back(mechanism *mechanism, const body *moved, const interaction *interaction)
{
    float back = mechanism->unpushed_value - mechanism->value;
    if (back == 0)
        return;
    float share = 1;
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        const hand *hand = interaction->hands[i];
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
    mechanism->speed = (mechanism->value - mechanism->value_before) / interaction->context.seconds;
}

bool handling_is_leant_on(const mechanism *mechanism, const body *moved,
                          const interaction *interaction, float value)
{
    palpa_pose pose = mechanism_pose(mechanism, mechanism->base_pose, value);
    for (uint32_t i = 0; i < interaction->hand_count; i++) {
        const hand *hand = interaction->hands[i];
        if (!hand_may_touch(hand, moved))
            continue;
        for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
            if (palpa_shape_cast(moved->shape,
                                 pose_unapply(pose, hand_pose(hand)->joints[joint].position),
                                 pose_unapply(pose, hand_tracked_joint(hand, joint).position),
                                 hand_pose(hand)->radii[joint], NULL))
                return true;
    }
    return false;
}
