#include "hand/reach.h"

// Lengths are for a hand of scale 1.
static const float pinch_reach_metres = 0.018F;
static const float fist_reach_metres = 0.035F;
static const vec3 fist_from_palm = {0, -0.033F, -0.02F};

void reach_intent(const hand *hand, squeezing_hand *intent)
{
    intent->solid = &hand->solid.pose;
    intent->scale = hand_scale(hand);
    intent->openings = &hand->openings;
    intent->idle_fingers = finger_goal_idle_fingers(&hand->finger_goal);
    skeleton_from_local(&hand->finger_goal.tracked, solid_wrist(&hand->solid), intent->tracked);
}

static vec3 tracked_tip(const hand *hand, palpa_joint tip)
{
    vec3 point = vec3_zero;
    for (palpa_joint joint = tip; joint != PALPA_JOINT_WRIST; joint = palpa_joint_parent(joint))
        point = pose_apply(hand->finger_goal.tracked.joints[joint], point);
    return point;
}

vec3 reach_grip(const hand *hand, palpa_hold_kind kind)
{
    if (kind == PALPA_HOLD_PINCH)
        return vec3_lerp(tracked_tip(hand, PALPA_JOINT_THUMB_TIP),
                         tracked_tip(hand, PALPA_JOINT_INDEX_TIP), 0.5F);
    return vec3_add_scaled(hand->finger_goal.tracked.joints[PALPA_JOINT_PALM].position,
                           fist_from_palm, hand_scale(hand));
}

float reach_span(const hand *hand)
{
    vec3 thumb = tracked_tip(hand, PALPA_JOINT_THUMB_TIP);
    float span = INFINITY;
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++)
        span = float_min(
            span, vec3_distance(thumb, tracked_tip(hand, finger_joint(finger, finger_bone_count))));
    return span;
}

float reach_of(const hand *hand, palpa_hold_kind kind)
{
    return (kind == PALPA_HOLD_PINCH ? pinch_reach_metres : fist_reach_metres) * hand_scale(hand);
}

vec3 reach_grip_in_world(const hand *hand, palpa_hold_kind kind)
{
    return pose_apply(solid_wrist(&hand->solid), reach_grip(hand, kind));
}

bool reach_covers(const hand *hand, palpa_hold_kind kind, const body *body)
{
    return body_nearest(body, reach_grip_in_world(hand, kind)).distance <= reach_of(hand, kind);
}
