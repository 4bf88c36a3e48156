#include "hand/squeeze.h"

// Lengths are for a hand of scale 1.
static const float touching_metres = 0.003F;
// The palm's flesh stands proud of its bones.
static const float palm_touching_metres = 0.008F;
static const float squeezing_metres = 0.002F;
static const float closed_metres = 0.007F;
static const float opening_memory_seconds = 1.5F;
// Wider than tracking noise, so that a light hold does not flicker.
static const float opened_past_width_metres = 0.007F;
// Fingers that closed right through a thick body mean to let go well before they are out of it.
static const float opened_past_tightest_metres = 0.025F;
// People set a thing down by relaxing their fingers back to its surface. That is a little more than
// the tips wander in a steady hold.
static const float relaxed_metres = 0.014F;
static const float near_width_metres = 0.004F;
static const float opposed_cosine = -0.5F;

static const palpa_joint opposer_joints[opposer_count] = {PALPA_JOINT_THUMB_TIP, PALPA_JOINT_PALM};

bool normals_oppose(vec3 a, vec3 b)
{
    return vec3_dot(a, b) < opposed_cosine;
}

static bool bone_touches(const palpa_hand_pose *solid, palpa_joint from, palpa_joint to,
                         float within, const body *body, vec3 *normal)
{
    vec3 start = solid->joints[from].position;
    vec3 end = solid->joints[to].position;
    if (!body_may_be_within(body, bounds_of_segment(start, end), solid->radii[from] + within))
        return false;
    palpa_surface_point nearest = body_nearest_to_segment(body, start, end);
    *normal = nearest.normal;
    // A bone whose middle is inside has no side to press from.
    return nearest.distance > 0 && nearest.distance - solid->radii[from] < within;
}

static bool finger_touches(const squeezing_hand *hand, palpa_finger finger, const body *body,
                           vec3 *normal)
{
    for (int bone = finger_bone_count - 1; bone > 0; bone--)
        if (bone_touches(hand->solid, finger_joint(finger, bone), finger_joint(finger, bone + 1),
                         touching_metres * hand->scale, body, normal))
            return true;
    return false;
}

// Whether the inner side of the metacarpals, or of so many bones beyond them, touches.
static bool inside_touches(const palpa_hand_pose *solid, float scale, int finger_bones,
                           const body *body, vec3 *normal)
{
    vec3 back = quat_rotate(solid->joints[PALPA_JOINT_PALM].rotation, vec3_unit_y);
    for (int bone = -1; bone < finger_bones; bone++)
        for (palpa_finger finger = bone < 0 ? PALPA_INDEX : PALPA_THUMB;
             finger < PALPA_FINGER_COUNT; finger++)
            if (bone_touches(solid, finger_joint(finger, bone), finger_joint(finger, bone + 1),
                             palm_touching_metres * scale, body, normal) &&
                vec3_dot(*normal, back) > 0.5F)
                return true;
    return false;
}

bool flat_hand_touches(const palpa_hand_pose *solid, float scale, const body *body, vec3 *normal)
{
    return inside_touches(solid, scale, finger_bone_count, body, normal);
}

static float width_of(const palpa_pose *joints, int opposer, palpa_finger finger)
{
    return vec3_distance(joints[opposer_joints[opposer]].position,
                         joints[palpa_finger_tip(finger)].position);
}

void openings_note(openings *openings, const squeezing_hand *hand, float seconds)
{
    for (int opposer = 0; opposer < opposer_count; opposer++) {
        for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
            float *widest = &openings->widest[opposer][finger];
            float width = width_of(hand->tracked, opposer, finger);
            *widest = float_max(
                width, float_lerp(*widest, width, seconds / (seconds + opening_memory_seconds)));
        }
    }
}

void squeeze_find(squeeze *squeeze, const squeezing_hand *hand, const body *body)
{
    vec3 normals[opposer_count];
    bool touches[opposer_count] = {
        finger_touches(hand, PALPA_THUMB, body, &normals[against_thumb]),
        inside_touches(hand->solid, hand->scale, 0, body, &normals[against_palm])};
    if (!touches[against_thumb] && !touches[against_palm])
        return;
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
        vec3 normal;
        if ((hand->idle_fingers >> finger & 1U) || !finger_touches(hand, finger, body, &normal))
            continue;
        for (int opposer = 0; opposer < opposer_count; opposer++) {
            squeeze_pair *pair = &squeeze->pairs[opposer][finger];
            if (pair->width > 0 || !touches[opposer] || !normals_oppose(normal, normals[opposer]))
                continue;
            float width = width_of(hand->solid->joints, opposer, finger);
            float tracked = width_of(hand->tracked, opposer, finger);
            if (tracked < width - squeezing_metres * hand->scale &&
                tracked < hand->openings->widest[opposer][finger] - closed_metres * hand->scale)
                *pair = (squeeze_pair){width, tracked};
        }
    }
}

void squeeze_relax(squeeze *squeeze, const squeezing_hand *hand)
{
    for (int opposer = 0; opposer < opposer_count; opposer++) {
        for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
            squeeze_pair *pair = &squeeze->pairs[opposer][finger];
            float tracked = width_of(hand->tracked, opposer, finger);
            pair->tightest = float_min(pair->tightest, tracked);
            float opened = (tracked - pair->tightest) / hand->scale;
            float past_width = (tracked - pair->width) / hand->scale;
            if (past_width > opened_past_width_metres || opened > opened_past_tightest_metres ||
                (opened > relaxed_metres && past_width > -near_width_metres))
                pair->width = 0;
        }
    }
}

bool squeeze_has(const squeeze *squeeze, int opposer)
{
    for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++)
        if (squeeze->pairs[opposer][finger].width > 0)
            return true;
    return false;
}

void squeeze_scale(squeeze *squeeze, float factor)
{
    for (int opposer = 0; opposer < opposer_count; opposer++) {
        for (palpa_finger finger = PALPA_INDEX; finger < PALPA_FINGER_COUNT; finger++) {
            squeeze->pairs[opposer][finger].width *= factor;
            squeeze->pairs[opposer][finger].tightest *= factor;
        }
    }
}
