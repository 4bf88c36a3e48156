#include "source.h"

#include <palpa/vector_math.h>

// As long as a lost hand keeps its hold by default.
static const XrDuration longest_loss_nanoseconds = 500000000;
// A controller further than this from the wrist is not in that hand.
static const float in_hand_metres = 0.15F;
// A trigger, grip or stick is being worked beyond this share of its travel.
static const float worked_share = 0.15F;

static bool is_worked(const controller_reading *reading)
{
    return float_max(float_max(reading->state.trigger, reading->state.grip),
                     hypotf(reading->stick_x, reading->stick_y)) > worked_share;
}

// SteamVR and Monado make joints from a controller, and older versions do not say so. Such joints
// follow the fingers too loosely to pinch. So a controller that is in the hand takes over for good
// once it is worked.
static bool controller_beats_joints(source_choice *choice, const source_offer *offer)
{
    const controller_reading *reading = offer->controller;
    if (!reading->state.tracked || offer->origin != joints_unknown)
        return reading->state.tracked && offer->origin == joints_of_controller;
    vec3 wrist = offer->joints->pose.joints[PALPA_JOINT_WRIST].position;
    return reading->kind == controller_real &&
           vec3_distance(reading->state.pose.position, wrist) < in_hand_metres &&
           (choice->trusts_controller || is_worked(reading));
}

// Quest makes Khronos's simple controller from a bare hand, and goes on reporting it, even at the
// head, while that hand is lost. So where hands can be tracked, that one must be worked first.
static bool controller_stands_in(const source_choice *choice, const source_offer *offer)
{
    const controller_reading *reading = offer->controller;
    if (choice->trusts_controller || !offer->can_track_hands)
        return true;
    if (choice->hand_seen_at && offer->time - choice->hand_seen_at < longest_loss_nanoseconds)
        return false;
    return reading->kind == controller_real ||
           (reading->kind == controller_unnamed && !choice->hand_seen_at) ||
           (is_worked(reading) && !choice->was_worked);
}

palpa_openxr_source source_choose(source_choice *choice, const source_offer *offer)
{
    bool has_joints = offer->joints->tracked_joints >> PALPA_JOINT_WRIST & 1U;
    bool takes_controller =
        has_joints ? controller_beats_joints(choice, offer)
                   : offer->controller->state.tracked && controller_stands_in(choice, offer);
    if (offer->controller->state.tracked)
        choice->was_worked = is_worked(offer->controller);
    if (takes_controller) {
        choice->trusts_controller |= has_joints || choice->was_worked;
        return PALPA_OPENXR_SOURCE_CONTROLLER;
    }
    if (!has_joints)
        return PALPA_OPENXR_SOURCE_NONE;
    choice->hand_seen_at = offer->time;
    choice->trusts_controller = false;
    return PALPA_OPENXR_SOURCE_HAND;
}
