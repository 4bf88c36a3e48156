// A simulated hand that follows an approach: it comes at a thing, works it, and backs away.
#include "kit/simulator/hand.h"

// Fingers that come in among things open this much wider than what they take, and no less than a
// pinch needs to end.
static const float finger_play_metres = 0.008F;
static const float narrowest_opening_metres = 0.036F;
// The idle fingers lie behind the pinch, or they would push the thing over or poke its neighbours.
// Any more curl between them would make a fist.
static const float tucked_curls[] = {0.85F, 0.75F, 0.1F};
static const float near_metres = 0.2F;

static bool is_loose(const seen_body *body)
{
    return !body->mechanism.value && !body->climbable;
}

puppet_fingers fingers_for_width(const aim *aim, float width, puppet_gesture gesture)
{
    puppet_fingers fingers = puppet_fingers_for(gesture);
    palpa_posture *posture = &fingers.posture;
    // Fingers that were spread would meet whatever is at the ends of a handle.
    posture->spread *= gesture != gesture_flat;
    if (width == 0)
        return fingers;
    float opening = width / aim->view->player.scale + finger_play_metres;
    posture->pinch_gap =
        float_min(posture->pinch_gap, float_max(opening, narrowest_opening_metres));
    for (palpa_finger finger = PALPA_MIDDLE; finger < PALPA_FINGER_COUNT; finger++)
        posture->curl[finger] = tucked_curls[finger - PALPA_MIDDLE];
    return fingers;
}

bool hand_plan(const palpa_simulator *hand, const aim *aim, approach *plan)
{
    sighting seen = aim_sighting(aim);
    quat usual = quat_from_axis_angle(vec3_unit_y, hand_heading(hand, aim->pointer));
    return !aim->hand->held.value && approach_plan(aim, &seen, usual, plan);
}

puppet_gesture gesture_opening_for(puppet_gesture gesture)
{
    return gesture == gesture_fist    ? gesture_flat
           : gesture == gesture_pinch ? gesture_ready
                                      : gesture;
}

bool hand_come_at(palpa_simulator *hand, const aim *aim, const approach *plan, float standoff,
                  puppet_gesture gesture, float seconds)
{
    const seen_body *body = view_body(aim->view, plan->body);
    float scale = aim->view->player.scale;
    // A hand that followed a loose thing which it had nudged would chase it round and round.
    palpa_pose frame = is_loose(body) ? plan->frame : body->place.pose;
    palpa_pose pose = pose_mul(frame, plan->pose);
    vec3 outward = quat_rotate(frame.rotation, plan->outward);
    vec3 goal = vec3_add_scaled(pose.position, outward, standoff * scale);
    vec3 now = hand->puppet.pose.position;
    vec3 aside = vec3_reject(vec3_sub(now, goal), outward);
    float apart = vec3_length(aside) / scale;
    vec3 next = goal;
    float turning = 1;
    bool is_from_above = outward.y > 0.7F || plan->gesture == gesture_fist;
    bool is_travelling = standoff > 0 && hand->phase != phase_leaving;
    if (is_travelling && is_from_above) {
        bool is_over_it =
            vec3_length(vec3_reject(vec3_sub(now, goal), vec3_unit_y)) < standoff / 2 * scale;
        next = is_over_it ? goal : hand_way_toward(hand, aim, goal);
        turning = hand_room_to_turn(hand, aim, next);
    } else if (is_travelling) {
        // It comes out from what it is among before it moves across.
        next = vec3_add_scaled(goal, outward, float_min(apart, 2 * standoff) * scale);
        float behind = vec3_dot(vec3_sub(goal, now), outward) / scale;
        next = vec3_add_scaled(next, aside, float_ramp(behind, 0, standoff / 2));
        turning = float_ramp(behind, standoff / 2, 0);
        // From afar, it first rises over what stands between.
        if (vec3_length(vec3_reject(aside, vec3_unit_y)) > near_metres * scale) {
            next = hand_way_toward(hand, aim, next);
            turning = float_min(turning, hand_room_to_turn(hand, aim, next));
        }
    }
    if (is_travelling && is_loose(body))
        next = hand_way_round_doors(hand, aim, next, goal);
    hand_move_toward(hand, next, (standoff > 0 ? top_speed / 2 : careful_speed) * scale, seconds);
    puppet_fingers fingers = fingers_for_width(aim, plan->width, gesture);
    puppet_ease_toward(&hand->puppet,
                       quat_slerp(hand->puppet.pose.rotation, pose.rotation, turning), &fingers,
                       seconds);
    return vec3_distance(goal, hand->puppet.pose.position) <
               (standoff > 0 ? 5 : 1) * arrival_metres * scale &&
           quat_angle_between(hand->puppet.pose.rotation, pose.rotation) < 0.08F;
}

void hand_carry_on(palpa_simulator *hand, const aim *aim)
{
    hand->plan.body.value = 0;
    hand->extra_heading = 0;
    hand->extra_turn =
        quat_mul(quat_inverse(hand_rotation(hand, aim->pointer)), hand->puppet.pose.rotation);
    hand_enter(hand, phase_roaming);
}

void hand_leave_grip(palpa_simulator *hand)
{
    quat wrist = quat_mul(hand->puppet.pose.rotation,
                          puppet_wrist(&hand->puppet.fingers, hand->desc.side).rotation);
    hand->plan = (approach){.body = hand->gripped,
                            .frame = pose_identity,
                            .pose = hand->puppet.pose,
                            .outward = quat_rotate(wrist, vec3_unit_y),
                            .gesture = gesture_fist};
    hand->has_grip = false;
    hand->extra_turn = quat_identity;
    hand_enter(hand, phase_leaving);
}

static void start_work(palpa_simulator *hand, const aim *aim)
{
    const seen_body *body = view_body(aim->view, hand->plan.body);
    hand->has_grip = hand->plan.gesture == gesture_fist;
    if (hand->has_grip) {
        hand->gripped = body->id;
        hand_carry_on(hand, aim);
        return;
    }
    if (body->mechanism.value)
        hand->work = working_start(aim, &hand->plan);
    hand->work.first_ray = aim->pointer->ray;
    hand->climbed_from = pose_relative(aim->view->player.origin, hand->puppet.pose);
    hand->climbing_range = vec3_distance(aim->pointer->eye, hand->puppet.pose.position);
    hand->climbed = 0;
    hand->pointed_at = hand->still_since = hand->time;
    hand_enter(hand, phase_working);
}

// The hand goes down with the pointer, in tracking space, and so the player goes up.
static palpa_pose climbing_pose(palpa_simulator *hand, const aim *aim, float seconds)
{
    float drag = (aim->pointer->ray.y - hand->work.first_ray.y) * hand->climbing_range;
    float most = careful_speed * 2 * aim->view->player.scale * seconds;
    hand->climbed +=
        float_clamp((drag - hand->climbed) * (1 - expf(-turning_rate * seconds)), -most, most);
    palpa_pose tracked = hand->climbed_from;
    tracked.position.y += hand->climbed;
    return pose_mul(aim->view->player.origin, tracked);
}

// Draws a loose thing straight out from under its roof, and then carries it as any other.
static void draw_out(palpa_simulator *hand, const aim *aim, float seconds)
{
    const approach *plan = &hand->plan;
    float scale = aim->view->player.scale;
    vec3 half = bounds_half_size(palpa_shape_bounds(view_body(aim->view, plan->body)->place.shape));
    float length = 2 * vec3_max_abs(vec3_mul(half, plan->outward)) + standoff_metres * scale;
    vec3 goal =
        pose_apply(plan->frame, vec3_add_scaled(plan->pose.position, plan->outward, length));
    goal.y += sliding_lift_metres * scale;
    hand_move_toward(hand, goal, careful_speed * scale, seconds);
    if (aim->held && vec3_distance(goal, hand->puppet.pose.position) > sliding_lift_metres * scale)
        return;
    hand->origin.outward = quat_unrotate(plan->pose.rotation, plan->outward);
    hand->drawn_width = plan->width;
    hand_carry_on(hand, aim);
    hand->velocity = vec3_zero;
    hand->resting_ray = aim->pointer->ray;
}

static void go_on_working(palpa_simulator *hand, const aim *aim, float seconds)
{
    const float least_headway_a_second = 0.02F;
    float before = hand->work.wanted + hand->work.latch_wanted + hand->climbed;
    if (!gesture_is_closed(pointer_gesture(aim->pointer))) {
        hand->gesture = pointer_gesture(aim->pointer);
        hand->plan.pose =
            pose_relative(view_body(aim->view, hand->plan.body)->place.pose, hand->puppet.pose);
        hand_enter(hand, phase_leaving);
    } else if (view_body(aim->view, hand->plan.body)->climbable) {
        hand->puppet.pose = climbing_pose(hand, aim, seconds);
    } else if (!working_step(&hand->work, aim, &hand->plan, seconds, &hand->puppet.pose)) {
        hand_carry_on(hand, aim);
    }
    if (gesture_is_closed(pointer_gesture(aim->pointer)))
        hand->gesture = pointer_gesture(aim->pointer);
    float after = hand->work.wanted + hand->work.latch_wanted + hand->climbed;
    if (fabsf(after - before) > least_headway_a_second * seconds &&
        hand->time - hand->pointed_at < 2 * longest_phase_seconds)
        hand->still_since = hand->time;
    hand->velocity = vec3_zero;
}

bool hand_is_late(const palpa_simulator *hand)
{
    bool is_on_its_way = vec3_length(hand->velocity) > careful_speed * hand->view.player.scale;
    return hand->time - hand->phase_start > (is_on_its_way ? 2 : 1) * longest_phase_seconds;
}

void hand_follow_plan(palpa_simulator *hand, const aim *aim, float seconds)
{
    const approach *plan = &hand->plan;
    double spent = hand->time - hand->phase_start;
    bool is_late = spent > longest_phase_seconds;
    puppet_gesture open = gesture_opening_for(plan->gesture);
    if (hand->phase == phase_approaching) {
        if (hand_come_at(hand, aim, plan, standoff_metres, open, seconds) || hand_is_late(hand))
            hand_enter(hand, phase_lowering);
    } else if (hand->phase == phase_lowering) {
        if (hand_come_at(hand, aim, plan, 0, open, seconds) || is_late) {
            hand_enter(hand, phase_acting);
            hand->gesture = pointer_gesture(aim->pointer);
        }
    } else if (hand->phase == phase_acting) {
        puppet_fingers fingers = fingers_for_width(aim, plan->width, plan->gesture);
        puppet_ease_toward(&hand->puppet, hand->puppet.pose.rotation, &fingers, seconds);
        if (spent > 1.5 * finger_seconds || plan->gesture == gesture_point)
            start_work(hand, aim);
    } else if (hand->phase == phase_working && is_loose(view_body(aim->view, plan->body))) {
        draw_out(hand, aim, seconds);
    } else if (hand->phase == phase_working) {
        go_on_working(hand, aim, seconds);
    } else if (spent < finger_seconds && plan->gesture != gesture_point) {
        puppet_fingers fingers = fingers_for_width(aim, plan->width, open);
        puppet_ease_toward(&hand->puppet, hand->puppet.pose.rotation, &fingers, seconds);
    } else if (hand_come_at(hand, aim, plan,
                            float_max(standoff_metres, plan->depth / aim->view->player.scale), open,
                            seconds) ||
               spent > 4 * finger_seconds) {
        // It is clear already, and need not wait to come at the next thing.
        hand->plan.body.value = 0;
        hand->phase = phase_roaming;
        hand->phase_start = -INFINITY;
        hand->resting_ray = aim->pointer->ray;
    }
}
