// A simulated hand that puts what it holds under a roof: it waits in front, slides it in, and lets
// go.
#include "kit/simulator/hand.h"

// From farther than this, it first rises over what stands between.
static const float near_metres = 0.1F;
static const float rising_metres = 0.04F;
static const float widening_metres_a_second = 0.04F;

bool hand_find_berth(const palpa_simulator *hand, const aim *aim, berth *found)
{
    const seen_body *held = aim->held;
    if (!held || held->mechanism.value || held->climbable || held->is_aimed ||
        aim_is_on_track(aim) || aim->pointer->depth != 0 || aim->pointer->parked)
        return false;
    quat carrying = quat_mul(hand_rotation(hand, aim->pointer), hand->extra_turn);
    const origin *origin = hand->origin.body.value == held->id.value ? &hand->origin : NULL;
    return berth_find(aim, &hand->puppet, carrying, origin, found);
}

bool hand_wait_before(palpa_simulator *hand, const aim *aim, const berth *berth, float seconds)
{
    float scale = aim->view->player.scale;
    puppet *puppet = &hand->puppet;
    vec3 goal = vec3_add_scaled(berth->pose.position, berth->outward, berth->depth);
    vec3 way = vec3_sub(goal, puppet->pose.position);
    vec3 aside = vec3_reject(vec3_negate(way), berth->outward);
    // It comes out past the opening before it moves across.
    float behind = vec3_dot(way, berth->outward) / scale;
    vec3 next =
        vec3_add_scaled(goal, berth->outward, float_min(vec3_length(aside), near_metres * scale));
    next = vec3_add_scaled(next, aside, float_ramp(behind, 0, standoff_metres / 2));
    if (vec3_length(vec3_reject(aside, vec3_unit_y)) > near_metres * scale)
        next = hand_way_round_doors(hand, aim, hand_way_toward(hand, aim, next), goal);
    hand_move_toward(hand, next, top_speed / 2 * scale, seconds);
    puppet_fingers fingers = hand_fingers(hand, aim);
    puppet_ease_toward(puppet, berth->pose.rotation, &fingers, seconds);
    return vec3_length(way) < 2 * arrival_metres * scale &&
           quat_angle_between(puppet->pose.rotation, berth->pose.rotation) < 0.02F;
}

bool hand_begin_shelving(palpa_simulator *hand, const aim *aim)
{
    if (!hand_find_berth(hand, aim, &hand->berth) ||
        !berth_make_room(aim, &hand->puppet, &hand->berth))
        return false;
    hand->shelved = aim->held->id;
    hand_enter(hand, phase_approaching);
    return true;
}

static puppet_gesture holding_gesture(const palpa_simulator *hand)
{
    return hand->has_grip ? gesture_fist : hand->gesture;
}

// A thing that was still held as the hand left would be pulled over. Gives whether it is free.
static bool let_go(palpa_simulator *hand, const aim *aim, float seconds)
{
    if (hand->drawn_width > 0)
        hand->drawn_width += widening_metres_a_second * aim->view->player.scale * seconds;
    puppet_fingers fingers =
        fingers_for_width(aim, hand->drawn_width, gesture_opening_for(holding_gesture(hand)));
    puppet_ease_toward(&hand->puppet, hand->puppet.pose.rotation, &fingers, seconds);
    if (aim->held || hand->drawn_width > 0 || holding_gesture(hand) == gesture_fist)
        return !aim->held;
    // A pinch from above may have a finger behind the thing.
    float scale = aim->view->player.scale;
    vec3 above = vec3_add_scaled(hand->berth.pose.position, vec3_unit_y, rising_metres * scale);
    if (hand->time - hand->phase_start > finger_seconds)
        hand_move_toward(hand, above, careful_speed * scale, seconds);
    return vec3_distance(above, hand->puppet.pose.position) < 3 * arrival_metres * scale;
}

static void back_out(palpa_simulator *hand, const aim *aim)
{
    hand->plan = (approach){.body = hand->shelved,
                            .frame = pose_identity,
                            .pose = hand->puppet.pose,
                            .outward = hand->berth.outward,
                            .gesture = holding_gesture(hand),
                            .width = hand->drawn_width,
                            .depth = hand->berth.depth};
    hand->shelved.value = 0;
    hand->has_grip = false;
    hand->extra_heading = 0;
    hand->extra_turn = quat_identity;
    hand->velocity = vec3_zero;
    hand->gesture = pointer_gesture(aim->pointer);
    hand_enter(hand, phase_leaving);
}

void hand_shelve(palpa_simulator *hand, const aim *aim, float seconds)
{
    const berth *berth = &hand->berth;
    float scale = aim->view->player.scale;
    double spent = hand->time - hand->phase_start;
    if (hand->phase == phase_working) {
        if (let_go(hand, aim, seconds) || spent > longest_phase_seconds)
            back_out(hand, aim);
    } else if (!aim->held) {
        hand->shelved.value = 0;
        hand_enter(hand, phase_roaming);
    } else if (hand->phase == phase_approaching) {
        if (hand_wait_before(hand, aim, berth, seconds) || hand_is_late(hand))
            hand_enter(hand, phase_lowering);
    } else {
        vec3 goal = berth->pose.position;
        vec3 way = vec3_reject(vec3_sub(goal, hand->puppet.pose.position), vec3_unit_y);
        bool is_in = vec3_length(way) < 2 * arrival_metres * scale;
        goal.y -= is_in ? sliding_lift_metres * scale : 0;
        hand_move_toward(hand, goal, careful_speed * scale, seconds);
        if (vec3_distance(goal, hand->puppet.pose.position) <
                arrival_metres * scale * (float)is_in ||
            spent > longest_phase_seconds + berth->depth / (careful_speed * scale))
            hand_enter(hand, phase_working);
    }
}
