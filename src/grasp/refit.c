// One hand's pose on another's bones.
#include "grasp/finger.h"
#include "grasp/grasp.h"

// As the real tips close from the first gap to the second, the refitted tips come to keep the
// same gap. Metres on a hand of scale 1.
static const float unsteered_gap_metres = 0.06F;
static const float steered_gap_metres = 0.015F;
static const float longest_lean_metres = 0.012F;
static const float last_joint_coupling = 0.7F;
static const float most_bend_for_turn = 8;
enum {
    reach_halvings = 12
};

void refit_bones(const palpa_hand_pose *hand, const palpa_hand_pose *proportions,
                 palpa_hand_pose *refitted)
{
    palpa_hand_pose fitted = *proportions;
    palpa_pose carry = pose_mul(hand->joints[PALPA_JOINT_WRIST],
                                pose_inverse(proportions->joints[PALPA_JOINT_WRIST]));
    for (palpa_joint joint = 0; joint < PALPA_JOINT_COUNT; joint++)
        fitted.joints[joint] = pose_mul(carry, proportions->joints[joint]);
    for (palpa_finger which = 0; which < PALPA_FINGER_COUNT; which++) {
        palpa_joint first = finger_joint(which, 0);
        for (palpa_joint joint = first; joint <= palpa_finger_tip(which); joint++)
            fitted.joints[joint].rotation = hand->joints[joint].rotation;
        for (palpa_joint joint = first; joint < palpa_finger_tip(which); joint++) {
            float length = vec3_distance(proportions->joints[joint].position,
                                         proportions->joints[joint + 1].position);
            fitted.joints[joint + 1].position =
                pose_apply(fitted.joints[joint], vec3_make(0, 0, -length));
        }
    }
    *refitted = fitted;
}

// The outer joints of a finger, as seen from their parents, bent further by `extra` radians.
static void bend_further(const palpa_pose *local, const float *bends, const float *limits,
                         float extra, palpa_pose *chain)
{
    for (int joint = 1; joint <= finger_bone_count; joint++) {
        palpa_pose bent = local[joint];
        if (joint < finger_bone_count) {
            float bend = bends[joint];
            float wanted = float_clamp(bend + (joint == 1 ? extra : extra * last_joint_coupling),
                                       float_min(bend, 0), float_max(bend, limits[joint]));
            bent.rotation = quat_mul(bent.rotation, flexion_rotation(wanted - bend));
        }
        chain[joint] = pose_mul(chain[joint - 1], bent);
    }
}

void refit_reach(palpa_hand_pose *hand, palpa_finger which, vec3 goal)
{
    palpa_pose *chain = &hand->joints[finger_joint(which, 0)];
    palpa_pose local[finger_bone_count + 1];
    float bends[finger_bone_count + 1];
    for (int joint = 1; joint <= finger_bone_count; joint++) {
        local[joint] = pose_relative(chain[joint - 1], chain[joint]);
        bends[joint] = joint_flexion(local[joint].rotation);
    }
    vec3 wanted = vec3_sub(goal, chain[0].position);
    // Reach hardly changes as a straight finger starts to bend, so a limit keeps it from snapping.
    float most = most_bend_for_turn * vec3_distance(goal, chain[3].position) /
                 float_max(vec3_length(wanted), 1e-6F);
    float tighter = float_min(most, half_turn_radians / 2);
    float straighter = -tighter;
    for (int i = 0; i < reach_halvings; i++) {
        float extra = (straighter + tighter) / 2;
        bend_further(local, bends, finger_limits(which), extra, chain);
        bool too_long = vec3_distance(chain[3].position, chain[0].position) > vec3_length(wanted);
        *(too_long ? &straighter : &tighter) = extra;
    }
    vec3 reach = vec3_direction(vec3_sub(chain[3].position, chain[0].position), vec3_unit_z);
    chain[0].rotation =
        quat_mul(quat_from_to(reach, vec3_direction(wanted, reach)), chain[0].rotation);
    bend_further(local, bends, finger_limits(which), (straighter + tighter) / 2, chain);
}

static vec3 thumb_to_index(const palpa_hand_pose *hand)
{
    return vec3_sub(hand->joints[PALPA_JOINT_INDEX_TIP].position,
                    hand->joints[PALPA_JOINT_THUMB_TIP].position);
}

static float tip_radii(const palpa_hand_pose *hand)
{
    return hand->radii[PALPA_JOINT_THUMB_TIP] + hand->radii[PALPA_JOINT_INDEX_TIP];
}

void refit_hand(const palpa_hand_pose *hand, const palpa_hand_pose *proportions,
                palpa_hand_pose *refitted)
{
    vec3 real = thumb_to_index(hand);
    float gap = float_max(vec3_length(real) - tip_radii(hand), 0);
    float steering = float_ease(1 - float_ramp(gap / palpa_hand_pose_scale(hand),
                                               steered_gap_metres, unsteered_gap_metres));
    vec3 real_index = hand->joints[PALPA_JOINT_INDEX_TIP].position;
    refit_bones(hand, proportions, refitted);
    if (!(steering > 0))
        return;
    vec3 apart = thumb_to_index(refitted);
    vec3 wanted = vec3_lerp(
        apart, vec3_scale(vec3_direction(real, vec3_unit_y), gap + tip_radii(refitted)), steering);
    const palpa_pose *thumb = &refitted->joints[PALPA_JOINT_THUMB_TIP];
    const palpa_pose *index = &refitted->joints[PALPA_JOINT_INDEX_TIP];
    // The tips also lean toward where the person's are, which is where the thing to pinch is.
    vec3 meeting = vec3_add_scaled(index->position, vec3_sub(wanted, apart), 0.5F);
    vec3 lean = vec3_limit(vec3_sub(real_index, meeting),
                           longest_lean_metres * palpa_hand_pose_scale(refitted));
    // Each of the two makes up for what the other could not reach.
    refit_reach(refitted, PALPA_INDEX, vec3_add_scaled(meeting, lean, steering));
    refit_reach(refitted, PALPA_THUMB, vec3_sub(index->position, wanted));
    refit_reach(refitted, PALPA_INDEX, vec3_add(thumb->position, wanted));
}

palpa_result palpa_hand_pose_refit(const palpa_hand_pose *hand, const palpa_hand_pose *proportions,
                                   palpa_hand_pose *refitted, palpa_error *error)
{
    TRY(check_present(hand, "hand", error));
    TRY(check_present(proportions, "proportions", error));
    TRY(check_present(refitted, "refitted", error));
    palpa_hand_pose checked_hand = *hand;
    palpa_hand_pose checked_proportions = *proportions;
    TRY(check_hand_pose(&checked_hand, "hand", error));
    TRY(check_hand_pose(&checked_proportions, "proportions", error));
    refit_hand(&checked_hand, &checked_proportions, refitted);
    return PALPA_OK;
}
