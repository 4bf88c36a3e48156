#include "hand/view.h"

#include "hand/hand.h"
#include "hand/reach.h"

palpa_hand_id hand_id(const hand *hand)
{
    return hand->id;
}

bool hand_is_among(const hand *hand, uint32_t sides)
{
    return (sides >> hand->side & 1U) != 0;
}

const hand *hand_partner(const hand *hand)
{
    return hand->partner;
}

bool hand_is_present(const hand *hand)
{
    return hand->solid.id.value != 0;
}

float hand_scale(const hand *hand)
{
    return hand->solid.fingers.scale;
}

float hand_player_scale(const hand *hand)
{
    return hand->player->after.scale;
}

const palpa_hand_options *hand_options(const hand *hand)
{
    return &hand->options;
}

const palpa_tracker *hand_tracker(const hand *hand)
{
    return hand->tracker;
}

// Interpolates each joint in the wrist's frame, so that a turning hand does not shrink.
static void interpolate(const palpa_hand_pose *before, const palpa_hand_pose *after, float share,
                        palpa_hand_pose *shown)
{
    *shown = *after;
    if (share >= 1)
        return;
    palpa_pose wrist_before = before->joints[PALPA_JOINT_WRIST];
    palpa_pose wrist_after = after->joints[PALPA_JOINT_WRIST];
    palpa_pose wrist = pose_lerp(wrist_before, wrist_after, share);
    for (int joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        shown->joints[joint] =
            pose_mul(wrist, pose_lerp(pose_relative(wrist_before, before->joints[joint]),
                                      pose_relative(wrist_after, after->joints[joint]), share));
}

palpa_hand_state hand_describe(const hand *hand, float share)
{
    palpa_hand_state state = {
        .seen = hand_is_present(hand),
        .solid = hand->solid.collides,
        .lost = hand->lost,
        .pose = hand->solid.pose,
        .separation = hand_is_present(hand) ? hand_separation(hand) : 0,
        .held = hand->hold.body,
        .hold = hand->hold.kind,
        .trigger = reach_trigger(&hand->tracked.pose),
        .hovered = hand->hovered.body,
        .proximity = hand->proximity,
        .id = hand->id,
        .player = hand_id_player(hand->id),
        .side = hand->side,
        .held_rope = hand->hold.target.rope,
        .hovered_rope = hand->hovered.rope,
        .held_piece = hand->hold.target.piece,
        .hovered_piece = hand->hovered.piece,
        .grip = hand->hold.grip_number,
        .use = hand->hold.use.amount,
        .in_use = hand->hold.use.is_on,
        .climbing = hand->hold.is_climbing,
    };
    interpolate(&hand->solid_before, &hand->solid.pose, share, &state.shown_pose);
    interpolate(&hand->target_before, &hand->target, share, &state.shown_target);
    reach_ray ray = reach_aim(hand, &state.shown_pose);
    state.aim_start = ray.start;
    state.aim_end = hand->is_hovered_far
                        ? hand->hovered_point
                        : vec3_add_scaled(ray.start, ray.direction,
                                          hand->hold.kind == PALPA_HOLD_NONE ? ray.range : 0);
    return state;
}

bool hand_holds(const hand *hand, palpa_body_id body)
{
    return hand->hold.kind != PALPA_HOLD_NONE && hand->hold.body.value == body.value;
}

hand_grip hand_get_grip(const hand *hand)
{
    const hold *hold = &hand->hold;
    return (hand_grip){.kind = hold->kind,
                       .target = hold->target,
                       .body = hold->body,
                       .point = hold->grip,
                       .in_hand = hold->in_hand,
                       .is_being_brought = hold->is_being_brought};
}

void hand_regrip(hand *hand, palpa_pose in_hand)
{
    hand->hold.in_hand = in_hand;
}

void hand_steer(hand *hand, const hand_steering *steering)
{
    hand->hold.is_steered = true;
    hand->hold.steering = *steering;
}

void hand_set_brace(hand *hand, hand_brace brace)
{
    hand->hold.brace = brace;
}

void hand_stop_bringing(hand *hand)
{
    hand->hold.is_being_brought = hand->hold.is_seating = false;
}

palpa_body_id hand_body(const hand *hand)
{
    return hand->solid.id;
}

bool hand_is_solid(const hand *hand)
{
    return hand->solid.collides;
}

const palpa_hand_pose *hand_pose(const hand *hand)
{
    return &hand->solid.pose;
}

const palpa_hand_pose *hand_pose_before(const hand *hand)
{
    return &hand->solid_before;
}

palpa_pose hand_wrist(const hand *hand)
{
    return solid_wrist(&hand->solid);
}

palpa_bounds hand_bounds(const hand *hand)
{
    return solid_bounds(&hand->solid);
}

float hand_travel(const hand *hand)
{
    return vec3_length(hand->last_travel);
}

palpa_pose hand_aim(const hand *hand)
{
    palpa_pose aim = pose_mul(hand->target.joints[PALPA_JOINT_WRIST], hand->slack);
    return pose_make(vec3_add(aim.position, hand->back_off), aim.rotation);
}

palpa_pose hand_aim_before(const hand *hand)
{
    palpa_pose aim = hand_free_aim_before(hand);
    return pose_make(vec3_add(aim.position, hand->back_off_before), aim.rotation);
}

float hand_aim_travel(const hand *hand)
{
    return vec3_distance(hand->target.joints[PALPA_JOINT_WRIST].position,
                         hand->target_before.joints[PALPA_JOINT_WRIST].position);
}

palpa_pose hand_tracked_aim(const hand *hand)
{
    return pose_mul(hand_tracked_joint(hand, PALPA_JOINT_WRIST), hand->slack);
}

palpa_pose hand_tracked_joint(const hand *hand, palpa_joint joint)
{
    return player_to_world(hand->player->after, hand->tracked.pose.joints[joint]);
}

vec3 hand_free_fingertip(const hand *hand, palpa_finger finger)
{
    const palpa_pose *goal = hand->finger_goal.pose.joints;
    palpa_joint joint = finger_joint(finger, finger_bone_count);
    vec3 tip = vec3_zero;
    for (; joint != PALPA_JOINT_WRIST; joint = palpa_joint_parent(joint))
        tip = pose_apply(goal[joint], tip);
    return pose_apply(hand->target.joints[PALPA_JOINT_WRIST],
                      quat_rotate(hand->slack.rotation, tip));
}

void hand_hold_back(hand *hand, vec3 shift)
{
    hand->slack.position = quat_unrotate(hand->target.joints[PALPA_JOINT_WRIST].rotation, shift);
}

vec3 hand_give_way(hand *hand, bodies *bodies, vec3 shift, float play)
{
    vec3 slack = quat_rotate(hand->target.joints[PALPA_JOINT_WRIST].rotation, hand->slack.position);
    vec3 given = vec3_limit(vec3_add(slack, shift), float_max(play, vec3_length(slack)));
    hand_hold_back(hand, given);
    palpa_pose wrist = hand_wrist(hand);
    wrist.position = vec3_add(wrist.position, vec3_sub(given, slack));
    hand_push_back(hand, bodies, wrist);
    return given;
}

finger_poke hand_get_poke(const hand *hand, palpa_finger finger)
{
    return hand->pokes[finger];
}

void hand_set_poke(hand *hand, palpa_finger finger, finger_poke poke)
{
    hand->pokes[finger] = poke;
}

bool hand_pokes(const hand *hand, palpa_body_id key)
{
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        if (hand->pokes[finger].key.value == key.value)
            return true;
    return false;
}

float hand_lag(const hand *hand)
{
    palpa_pose wrist = hand_wrist(hand);
    float reach =
        vec3_distance(hand->solid.pose.joints[PALPA_JOINT_MIDDLE_TIP].position, wrist.position);
    return hand_separation(hand) +
           reach *
               quat_angle_between(wrist.rotation, hand->target.joints[PALPA_JOINT_WRIST].rotation);
}

bool hand_may_touch(const hand *hand, const body *body)
{
    for (uint32_t i = 0; hand_is_present(hand) && i < hand->obstacles.count; i++)
        if (hand->obstacles.items[i].body == body)
            return !hand_passes_through(hand, body->id);
    return false;
}

float hand_gap_to(const hand *hand, const body *body)
{
    return solid_gap_to(&hand->solid, body);
}

bool hand_passes_through(const hand *hand, palpa_body_id body)
{
    return solid_ignores(&hand->solid, body);
}

void hand_let_pass(hand *hand, bodies *bodies, const body *body, double until, float clearance)
{
    // A full list would forget what the hand holds.
    bool has_room =
        hand_passes_through(hand, body->id) || hand->solid.ignored_count < most_ignored_bodies;
    if (has_room && !hand_holds(hand, body->id))
        solid_ignore(&hand->solid, bodies, body, until, clearance);
}

vec3 hand_finger_resistance(const hand *hand, palpa_finger finger)
{
    return hand->solid.fingers.resistances[finger];
}

void hand_set_finger_resistance(hand *hand, palpa_finger finger, vec3 newtons)
{
    hand->solid.fingers.resistances[finger] = newtons;
}

void hand_set_care(hand *hand, hand_care care)
{
    hand->steadier.wanted_care = (int)care;
}

void hand_take_back_finger(hand *hand, palpa_finger finger, float kept_share)
{
    fingers_take_back(&hand->solid.fingers, finger, kept_share);
    solid_place(&hand->solid, hand_wrist(hand));
}

void hand_push_back(hand *hand, bodies *bodies, palpa_pose wrist)
{
    body *held = hand->hold.rank == 0 ? bodies_find(bodies, hand->hold.body) : NULL;
    if (held && body_is_dynamic(held))
        bodies_nudge(
            bodies, held,
            pose_normalize(pose_mul(wrist, pose_relative(hand_wrist(hand), body_pose(held)))));
    bodies_nudge(bodies, bodies_find(bodies, hand->solid.id), wrist);
    solid_place(&hand->solid, wrist);
    hand->was_pushed_back = true;
}
