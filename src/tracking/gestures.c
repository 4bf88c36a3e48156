#include "tracking/gestures.h"

// Between the centres of the tips, on a hand of scale 1.
static const float pinch_open_metres = 0.08F;
static const float pinch_closed_metres = 0.017F;
static const float pinch_on_strength = 0.82F;
static const float pinch_off_strength = 0.64F;

// The bend of a fist's finger, from the palm to its last bone.
static const float fist_bend_radians = 3.9F;
static const float grab_on_strength = 0.6F;
static const float grab_off_strength = 0.45F;

static palpa_gesture switched(palpa_gesture old, float strength, float on, float off)
{
    return (palpa_gesture){strength, strength > (old.active ? off : on)};
}

float finger_curl(const palpa_hand_pose *pose, palpa_finger finger)
{
    float bend = 0;
    for (int bone = finger == PALPA_THUMB; bone < finger_bone_count; bone++) {
        palpa_joint joint = finger_joint(finger, bone);
        bend += joint_flexion(
            quat_mul(quat_inverse(pose->joints[joint - 1].rotation), pose->joints[joint].rotation));
    }
    return float_ramp(bend, 0, fist_bend_radians);
}

void gestures_update(palpa_tracked_hand *hand)
{
    const palpa_hand_pose *pose = &hand->pose;
    float apart = vec3_distance(pose->joints[PALPA_JOINT_THUMB_TIP].position,
                                pose->joints[PALPA_JOINT_INDEX_TIP].position) /
                  float_max(palpa_hand_pose_scale(pose), 1e-3F);
    hand->pinch = switched(hand->pinch, float_ramp(apart, pinch_open_metres, pinch_closed_metres),
                           pinch_on_strength, pinch_off_strength);
    // The index is left out, so that a trigger finger does not loosen the grip.
    float curl = (finger_curl(pose, PALPA_MIDDLE) + finger_curl(pose, PALPA_RING) +
                  finger_curl(pose, PALPA_LITTLE)) /
                 3;
    hand->grab = switched(hand->grab, curl, grab_on_strength, grab_off_strength);
}
