// A simulated hand that hovers, picks loose things up from above, and sets them down.
#include "common/array.h"
#include "common/piece_survey.h"
#include "kit/simulator/hand.h"

#include <string.h>

// Turned inward, so that the camera sees between the fingers.
static const float resting_heading_radians = 0.9F;
static const float spring_rate = 26; // a second: how keenly it makes for its goal
static const float finger_rate = 26; // a second
static const float slowest_fling = 0.6F;
static const double fling_seconds = 0.12;
static const int looks_ahead = 3;
static const float door_room_metres = 0.16F;
static const float roof_room_metres = 0.008F;
static const float resting_radians = 0.01F;
static const float look_spacing_metres = 0.06F;
static const float farthest_set_down_metres = 0.15F;
static const float piece_pinch_depth_metres = 0.014F;
static const float resting_trigger_curl = 0.15F;

bool gesture_is_closed(puppet_gesture gesture)
{
    return gesture == gesture_pinch || gesture == gesture_fist;
}

_Static_assert((int)gesture_point == PALPA_POINTER_POINT, "the two lists have one order");

puppet_gesture pointer_gesture(const palpa_pointer *pointer)
{
    return (puppet_gesture)pointer->gesture;
}

void hand_enter(palpa_simulator *hand, phase next)
{
    hand->phase = next;
    hand->phase_start = hand->time;
    // A fist opens flat, because a thumb on its way to a pinch would flick what was held.
    if (next == phase_acting)
        hand->gesture =
            hand->gesture == gesture_fist ? gesture_flat : pointer_gesture(hand->pointers);
}

float hand_heading(const palpa_simulator *hand, const palpa_pointer *pointer)
{
    float inward =
        hand->desc.side == PALPA_LEFT ? -resting_heading_radians : resting_heading_radians;
    return pointer->heading + inward + pointer->turn.y;
}

static bool is_flinging(const palpa_simulator *hand)
{
    return hand->time - hand->move_times[moves_in_a_fling - 1] < fling_seconds &&
           vec3_length(hand->velocity) > slowest_fling;
}

static void reach_for(palpa_simulator *hand, const palpa_pointer *pointer, const sighting *seen)
{
    float heading = hand_heading(hand, pointer);
    if (seen->body) {
        hand->quarry = seen->body->id;
        hand->spot = pose_unapply(seen->body->place.pose, seen->point);
        hand->extra_heading = placed_pinch_heading(seen->body->place, heading) - heading;
    } else {
        palpa_bounds extent = piece_extent(&seen->piece);
        float along = heading + half_turn_radians / 2;
        hand->seeks_piece = true;
        hand->spot = bounds_centre(extent);
        hand->spot.y = float_max(hand->spot.y, extent.upper.y - piece_pinch_depth_metres);
        hand->extra_heading = heading_along(piece_half_length(&seen->piece), along) - along;
    }
    hand->extra_turn = quat_identity;
    hand->has_grip = false;
    hand->depth_used += pointer->depth;
    hand->gesture = pointer_gesture(pointer) == gesture_fist ? gesture_flat : gesture_ready;
    hand_enter(hand, phase_approaching);
}

quat hand_rotation(const palpa_simulator *hand, const palpa_pointer *pointer)
{
    quat heading =
        quat_from_axis_angle(vec3_unit_y, hand_heading(hand, pointer) + hand->extra_heading);
    return quat_mul(heading, quat_mul(quat_from_axis_angle(vec3_unit_x, pointer->turn.x),
                                      quat_from_axis_angle(vec3_unit_z, pointer->turn.z)));
}

bool aim_wants_to_take(const aim *aim)
{
    bool placed_by_user = aim->pointer->depth != 0 && aim->hand->proximity >= 1;
    return gesture_is_closed(pointer_gesture(aim->pointer)) && !aim->held && !placed_by_user;
}

static void note_origin(palpa_simulator *hand, const sighting *seen)
{
    hand->origin = (origin){0};
    hand->drawn_width = 0;
    if (seen->body)
        hand->origin = (origin){seen->body->id, seen->body->place.pose,
                                pose_unapply(seen->body->place.pose, seen->point), vec3_zero};
}

void hand_begin_gesture(palpa_simulator *hand, const aim *aim)
{
    const palpa_pointer *pointer = aim->pointer;
    sighting seen = aim_sighting(aim);
    hand->quarry = (palpa_body_id){0};
    hand->resting_ray = vec3_zero;
    bool reaches = aim_wants_to_take(aim);
    if (reaches)
        note_origin(hand, &seen);
    if (reaches && hand_plan(hand, aim, &hand->plan)) {
        hand->depth_used += pointer->depth;
        hand_enter(hand, phase_approaching);
    } else if (reaches && (seen.piece.id.value || (seen.body && seen.body->grabbable))) {
        reach_for(hand, pointer, &seen);
    } else if (is_flinging(hand) ||
               gesture_is_closed(pointer_gesture(pointer)) == gesture_is_closed(hand->gesture)) {
        hand->gesture = pointer_gesture(pointer);
    } else if (gesture_is_closed(pointer_gesture(pointer)) || !hand_begin_shelving(hand, aim)) {
        hand_enter(hand, phase_approaching);
    }
}

static bool has_served(const palpa_simulator *hand, puppet_gesture gesture)
{
    if (hand->is_steered)
        return gesture == hand->served;
    // A drag that came all at once must be carried out before its end is.
    if (hand->phase == phase_working && hand->pointer_count > 1 &&
        pointer_gesture(&hand->pointers[1]) != gesture)
        return gesture == hand->gesture && hand->time - hand->still_since > finger_seconds;
    return (hand->phase == phase_roaming || hand->phase == phase_working) &&
           gesture == hand->gesture;
}

void hand_take_pointers(palpa_simulator *hand)
{
    while (hand->pointer_count > 1 && has_served(hand, pointer_gesture(hand->pointers))) {
        if (vec3_distance(hand->pointers[0].ray, hand->pointers[1].ray) > 0)
            hand->pointed_at = hand->still_since = hand->time;
        hand->pointer_count--;
        memmove(hand->pointers, hand->pointers + 1, hand->pointer_count * sizeof *hand->pointers);
    }
}

// Whether something fixed, such as a shelf, is over any of the hand on its way up to that height.
static bool is_under_a_roof(const aim *aim, vec3 now, float height)
{
    const palpa_joint joints[] = {PALPA_JOINT_WRIST, PALPA_JOINT_THUMB_TIP, PALPA_JOINT_INDEX_TIP,
                                  PALPA_JOINT_LITTLE_TIP};
    float scale = aim->view->player.scale;
    for (size_t index = 0; aim->hand->seen && height > now.y && index < LENGTH_OF(joints);
         index++) {
        vec3 from = aim->hand->pose.joints[joints[index]].position;
        vec3 to = vec3_add_scaled(from, vec3_unit_y, height - now.y);
        sighting met = view_cast(aim->view, aim->hand->held, from, to, roof_room_metres * scale);
        if (met.body && !met.body->grabbable && met.normal.y < 0)
            return true;
    }
    return false;
}

vec3 hand_way_toward(const palpa_simulator *hand, const aim *aim, vec3 goal)
{
    vec3 now = hand->puppet.pose.position;
    vec3 across = vec3_reject(vec3_sub(goal, now), vec3_unit_y);
    float scale = aim->view->player.scale;
    float needed = -INFINITY;
    for (int look = 0; look <= looks_ahead; look++) {
        vec3 ahead = vec3_limit(across, (float)look * look_spacing_metres * scale);
        needed = float_max(needed, aim_clear_height(aim, vec3_add(now, ahead)));
    }
    vec3 back = vec3_reject(vec3_sub(aim->pointer->eye, now), vec3_unit_y);
    if (is_under_a_roof(aim, now, float_max(needed, goal.y)))
        return vec3_add(now, vec3_limit(back, 2 * look_spacing_metres * scale));
    float freedom = float_ramp((needed - now.y) / scale, 0.035F, 0.012F);
    goal = vec3_add_scaled(goal, across, freedom - 1);
    goal.y = float_max(goal.y, needed);
    return goal;
}

float hand_room_to_turn(const palpa_simulator *hand, const aim *aim, vec3 goal)
{
    float rise = (goal.y - hand->puppet.pose.position.y) / aim->view->player.scale;
    return aim->hand->held.value ? 1 : float_ramp(rise, 0.035F, 0.012F);
}

static bool brushes_a_door(const aim *aim, vec3 from, vec3 to, float room)
{
    int looks =
        (int)float_min(4 * vec3_distance(from, to) / (door_room_metres * aim->view->player.scale),
                       30) +
        1;
    for (int look = 1; look <= looks; look++) {
        vec3 point = vec3_lerp(from, to, (float)look / (float)looks);
        if (view_room_from_doors(aim->view, point, room) < room)
            return true;
    }
    return false;
}

// A door that has been left open would be knocked shut, so the hand keeps nearer to the eye.
static vec3 short_of_doors(const palpa_simulator *hand, const aim *aim, vec3 next, vec3 goal,
                           float room)
{
    const int tries = 12;
    vec3 now = hand->puppet.pose.position;
    bool is_clear_there = view_room_from_doors(aim->view, goal, room) >= room;
    room = view_room_from_doors(aim->view, now, room);
    for (int attempt = 0; attempt < tries; attempt++) {
        vec3 nearer = vec3_lerp(next, aim->pointer->eye, 0.7F * (float)attempt / (float)tries);
        if (!brushes_a_door(aim, now, nearer, room))
            return nearer;
    }
    // From behind one, it first comes out toward the eye.
    return is_clear_there ? vec3_lerp(now, aim->pointer->eye, 0.2F) : now;
}

vec3 hand_way_round_doors(const palpa_simulator *hand, const aim *aim, vec3 next, vec3 goal)
{
    const float spare_share = 0.8F;
    if (vec3_distance(next, hand->puppet.pose.position) <
        look_spacing_metres * aim->view->player.scale)
        return next;
    float room = view_room_from_doors(aim->view, goal, door_room_metres * aim->view->player.scale);
    return short_of_doors(hand, aim, next, goal, spare_share * room);
}

static vec3 choose_goal(palpa_simulator *hand, const aim *aim)
{
    const seen_body *quarry = view_body(aim->view, hand->quarry);
    if (quarry) {
        vec3 grip = placed_pinch_point(quarry->place, pose_apply(quarry->place.pose, hand->spot));
        return hand->phase == phase_lowering
                   ? grip
                   : hand_way_round_doors(hand, aim, hand_way_toward(hand, aim, grip), grip);
    }
    if (hand->phase == phase_lowering || hand->phase == phase_acting)
        return hand->spot;
    if (hand->seeks_piece)
        return hand_way_toward(hand, aim, hand->spot);
    if (aim->pointer->parked)
        return hand->puppet.pose.position;
    if (aim_is_on_track(aim))
        return aim_along_track(aim, hand->puppet.pose.position);
    if (aim->pointer->depth != 0)
        return aim_unaided(aim->pointer, &hand->perch);
    hand->perch = aim_hover(aim);
    vec3 goal = hand_way_toward(hand, aim, hand->perch.hand);
    return aim->hand->held.value ? goal
                                 : short_of_doors(hand, aim, goal, hand->perch.hand,
                                                  door_room_metres * aim->view->player.scale);
}

static void advance_phase(palpa_simulator *hand, const aim *aim, vec3 goal, float turn_left)
{
    float scale = aim->view->player.scale;
    double spent = hand->time - hand->phase_start;
    float tolerance = arrival_metres * scale * (hand->phase == phase_approaching ? 2 : 1);
    bool arrived =
        hand_is_late(hand) ||
        (vec3_distance(goal, hand->puppet.pose.position) < tolerance && turn_left < 0.08F);
    if (hand->phase == phase_approaching && arrived) {
        if (!hand->quarry.value && !hand->seeks_piece) {
            // A fist needs room beneath it to open.
            bool sets_down = (aim->held || aim->load) && !aim_is_on_track(aim) &&
                             aim->pointer->depth == 0 &&
                             (hand->gesture != gesture_fist || hand->has_grip);
            float drop = sets_down ? aim_drop(aim) : 0;
            hand->spot = hand->puppet.pose.position;
            hand->spot.y -= drop > 0 && drop < farthest_set_down_metres * scale ? drop : 0;
        }
        hand_enter(hand, phase_lowering);
    } else if (hand->phase == phase_lowering && arrived) {
        hand->spot = goal;
        hand->quarry = (palpa_body_id){0};
        hand->seeks_piece = false;
        hand_enter(hand, phase_acting);
    } else if (hand->phase == phase_acting && spent > finger_seconds) {
        hand_enter(hand, phase_roaming);
        if (hand->has_grip && !gesture_is_closed(hand->gesture))
            hand_leave_grip(hand);
    }
}

void hand_move_toward(palpa_simulator *hand, vec3 goal, float fastest, float seconds)
{
    vec3 *position = &hand->puppet.pose.position;
    vec3 pull = vec3_limit(vec3_scale(vec3_sub(goal, *position), spring_rate), 2 * fastest);
    float stiffness = spring_rate * seconds;
    hand->velocity = vec3_scale(vec3_add_scaled(hand->velocity, pull, stiffness),
                                1 / ((1 + stiffness) * (1 + stiffness)));
    *position = vec3_add_scaled(*position, hand->velocity, seconds);
}

void puppet_ease_toward(puppet *puppet, quat rotation, const puppet_fingers *fingers, float seconds)
{
    puppet->pose.rotation =
        quat_slerp(puppet->pose.rotation, rotation, 1 - expf(-turning_rate * seconds));
    puppet->fingers =
        puppet_fingers_between(&puppet->fingers, fingers, 1 - expf(-finger_rate * seconds));
}

puppet_fingers hand_fingers(const palpa_simulator *hand, const aim *aim)
{
    puppet_gesture gesture = hand->gesture;
    // What has a grip is held in a fist, whichever gesture took it.
    if (hand->has_grip)
        gesture = gesture_is_closed(gesture) ? gesture_fist : gesture_flat;
    puppet_fingers fingers = puppet_fingers_for(gesture);
    fingers.posture.spread *= !hand->has_grip;
    if (gesture == gesture_fist && aim->held && aim->held->usable && !aim->pointer->uses)
        fingers.posture.curl[PALPA_INDEX] = resting_trigger_curl;
    if (aim->held && aim->held->id.value == hand->origin.body.value && gesture == gesture_pinch)
        return fingers_for_width(aim, hand->drawn_width, gesture);
    return fingers;
}

void hand_roam(palpa_simulator *hand, const aim *aim, float seconds)
{
    puppet *puppet = &hand->puppet;
    approach plan;
    bool is_idle = hand->phase == phase_roaming && !gesture_is_closed(hand->gesture) &&
                   hand->time - hand->phase_start > 2 * finger_seconds;
    bool has_drawn_out = hand->phase == phase_roaming && aim->held;
    if ((is_idle || has_drawn_out) && aim->pointer->depth == 0 &&
        vec3_distance(aim->pointer->ray, hand->resting_ray) < resting_radians)
        return;
    hand->resting_ray = vec3_zero;
    if (is_idle && !aim->pointer->parked && aim->pointer->depth == 0 &&
        hand_plan(hand, aim, &plan)) {
        // From any nearer to a shelf, the fingers would swing into it as the hand turned away.
        float standoff = plan.width > 0 ? 2 * standoff_metres : standoff_metres;
        hand_come_at(hand, aim, &plan, standoff, gesture_opening_for(plan.gesture), seconds);
        hand->perch = (perch){aim_sighting(aim).point, puppet->pose.position};
        return;
    }
    berth berth;
    if (hand->phase == phase_roaming && hand_find_berth(hand, aim, &berth)) {
        hand_wait_before(hand, aim, &berth, seconds);
        hand->perch = (perch){aim_sighting(aim).point, puppet->pose.position};
        return;
    }
    vec3 goal = choose_goal(hand, aim);
    float speed = hand->phase == phase_lowering ? careful_speed : top_speed;
    hand_move_toward(hand, goal, speed * aim->view->player.scale, seconds);
    // A scaffold lands facing the hand, so the hand faces as the camera does.
    if (aim->held && aim->held->is_aimed && hand->phase == phase_roaming)
        hand->extra_heading =
            hand->desc.side == PALPA_LEFT ? resting_heading_radians : -resting_heading_radians;
    quat rotation = quat_mul(hand_rotation(hand, aim->pointer), hand->extra_turn);
    puppet_fingers fingers = hand_fingers(hand, aim);
    puppet_ease_toward(
        puppet, quat_slerp(puppet->pose.rotation, rotation, hand_room_to_turn(hand, aim, goal)),
        &fingers, seconds);
    advance_phase(hand, aim, goal, quat_angle_between(puppet->pose.rotation, rotation));
    // It straightens only once it is clear of what it has put down.
    if (is_idle) {
        hand->extra_heading = 0;
        hand->extra_turn = quat_identity;
        hand->has_grip = false;
    }
}
