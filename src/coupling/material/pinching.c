#include "coupling/material/pinching.h"

#include "coupling/material/finger_stops.h"

// For hands of scale 1.
static const float centring_metres = 0.01F;
static const float pressing_metres = 0.001F;
static const float tugging_metres = 0.008F;
static const float twisting_radians = 0.3F;

static vec3 middle_of_pinch(const palpa_hand_pose *pose)
{
    return vec3_lerp(pose->joints[PALPA_JOINT_THUMB_TIP].position,
                     pose->joints[PALPA_JOINT_INDEX_TIP].position, 0.5F);
}

// What takes a point of the hand back to where it was on the piece.
static vec3 way_back(const piece *piece, vec3 was, vec3 now)
{
    return vec3_sub(pose_apply(piece->pose, pose_unapply(piece->pose_before, was)), now);
}

// A finger that meets the clay alone is kept out of it. Once both press, they sink in equally.
static vec3 way_to_centre(const hand *hand, const piece *piece)
{
    const palpa_hand_pose *pose = hand_pose(hand);
    vec3 across = vec3_direction(vec3_sub(pose->joints[PALPA_JOINT_INDEX_TIP].position,
                                          pose->joints[PALPA_JOINT_THUMB_TIP].position),
                                 vec3_zero);
    float thumb = finger_stops_gap_to_face(hand, PALPA_THUMB, piece, vec3_negate(across));
    float index = finger_stops_gap_to_face(hand, PALPA_INDEX, piece, across);
    float deepest = float_max(-float_min(thumb, index), 0);
    if (float_max(thumb, index) > pressing_metres * hand_scale(hand))
        return vec3_scale(across, float_clamp((thumb - index) / 2, -deepest, deepest));
    return vec3_scale(across,
                      vec3_dot(across, way_back(piece, middle_of_pinch(hand_pose_before(hand)),
                                                middle_of_pinch(pose))));
}

bool pinching_give_way(pinching *pinching, hand *hand, bodies *bodies, const piece *piece)
{
    float scale = hand_scale(hand);
    if (!hand_get_grip(hand).target.piece.value) {
        pinching->is_squeezing = false;
        hand_give_way(hand, bodies, way_to_centre(hand, piece), centring_metres * scale);
        return false;
    }
    vec3 middle = middle_of_pinch(hand_pose(hand));
    vec3 was = pose_apply(hand_pose_before(hand)->joints[PALPA_JOINT_WRIST],
                          pose_unapply(hand_wrist(hand), middle));
    float play = (centring_metres + 2 * tugging_metres) * scale;
    vec3 stayed = hand_give_way(hand, bodies, way_back(piece, was, middle), play);
    quat in_piece = pose_relative(piece->pose, hand_wrist(hand)).rotation;
    if (!pinching->is_squeezing)
        *pinching = (struct pinching){true, stayed, in_piece};
    if (vec3_distance(stayed, pinching->centred) > tugging_metres * scale ||
        quat_angle_between(in_piece, pinching->in_piece) > twisting_radians)
        return true;
    vec3 centred = hand_give_way(hand, bodies, way_to_centre(hand, piece), play);
    pinching->centred =
        vec3_limit(vec3_add(pinching->centred, vec3_sub(centred, stayed)), centring_metres * scale);
    return false;
}
