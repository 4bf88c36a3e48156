#include "tracking/gestures.h"

// A measure gives a strength of 0 at `none` and 1 at `full`; `on` and `off` are strengths.
typedef struct gesture_rule {
    float none, full;
    float on, off;
} gesture_rule;

// Metres between the centres of the tips, on a hand of scale 1.
static const gesture_rule pinch_rule = {0.08F, 0.017F, 0.82F, 0.64F};
// The mean curl of the last three fingers. Tracked fists reach 0.7, and idle fingers 0.45.
static const gesture_rule grab_rule = {0, 1, 0.6F, 0.45F};
// How much less the index finger is curled than the straightest of those.
static const gesture_rule point_rule = {0.1F, 0.6F, 0.6F, 0.4F};
// The curl of the most curled finger.
static const gesture_rule open_rule = {0.45F, 0.08F, 0.7F, 0.52F};
// The cosine of the palm's angle from straight up: on within 40°, off beyond 55°.
static const gesture_rule palm_up_rule = {0, 1, 0.766F, 0.574F};

// An index finger points until it curls this far.
static const float pointing_curl = 0.25F;
static const float not_pointing_curl = 0.5F;

// The bend in a fist, from the first bone to the last.
static const float fist_bend_radians = 3.9F;
static const float thumb_fist_bend_radians = 1.9F;

static void switch_gesture(palpa_gesture *gesture, const gesture_rule *rule, float measure)
{
    gesture->strength = float_ramp(measure, rule->none, rule->full);
    gesture->active = gesture->strength > (gesture->active ? rule->off : rule->on);
}

float finger_curl(const palpa_hand_pose *pose, palpa_finger finger)
{
    // Read from positions, about one hinge, since trackers only guess at each bone's roll. The
    // thumb's hinge swings with it.
    bool is_thumb = finger == PALPA_THUMB;
    const palpa_pose *joints = pose->joints;
    quat hinged = joints[is_thumb ? PALPA_JOINT_THUMB_PROXIMAL : PALPA_JOINT_WRIST].rotation;
    vec3 hinge = quat_rotate(hinged, vec3_negate(vec3_unit_x));
    float bend = 0;
    for (int bone = is_thumb; bone < finger_bone_count; bone++) {
        const palpa_pose *joint = &joints[finger_joint(finger, bone)];
        vec3 before = vec3_reject(vec3_sub(joint[0].position, joint[-1].position), hinge);
        vec3 after = vec3_sub(joint[1].position, joint[0].position);
        bend += atan2f(vec3_dot(vec3_cross(before, after), hinge), vec3_dot(before, after));
    }
    return float_ramp(bend, 0, is_thumb ? thumb_fist_bend_radians : fist_bend_radians);
}

void gestures_update(palpa_tracked_hand *hand)
{
    const palpa_hand_pose *pose = &hand->pose;
    float apart = vec3_distance(pose->joints[PALPA_JOINT_THUMB_TIP].position,
                                pose->joints[PALPA_JOINT_INDEX_TIP].position);
    switch_gesture(&hand->pinch, &pinch_rule,
                   apart / float_max(palpa_hand_pose_scale(pose), 1e-3F));

    float index = finger_curl(pose, PALPA_INDEX);
    float middle = finger_curl(pose, PALPA_MIDDLE);
    float ring = finger_curl(pose, PALPA_RING);
    float little = finger_curl(pose, PALPA_LITTLE);
    // The index is left out, so that a trigger finger does not loosen the grip.
    switch_gesture(&hand->grab, &grab_rule, (middle + ring + little) / 3);
    float straightest = float_min(middle, float_min(ring, little));
    switch_gesture(&hand->point, &point_rule,
                   (straightest - index) * float_ramp(index, not_pointing_curl, pointing_curl));
    switch_gesture(&hand->open, &open_rule,
                   float_max(float_max(index, middle), float_max(ring, little)));
    vec3 back = quat_rotate(pose->joints[PALPA_JOINT_WRIST].rotation, vec3_unit_y);
    switch_gesture(&hand->palm_up, &palm_up_rule, -back.y);
}
