#include "coupling/material/handling.h"

#include "coupling/material/finger_stops.h"
#include "material/material.h"

// A finger that is this near to what it carries rests on it. Afterward it rests until it is clear.
static const float resting_metres = 0.003F;
static const float working_metres = 0.08F;
// What a finger feels of a surface that stops it: enough to show a grip.
static const float stopped_newtons = 2;
// The forces at which a finger stops.
static const float touching_newtons = 2.4F;
static const float pinching_newtons = 14;
static const float squeezing_newtons = 50;

static float strength_of(handling_kind kind)
{
    return kind == handling_squeezes  ? squeezing_newtons
           : kind == handling_pinches ? pinching_newtons
                                      : touching_newtons;
}

// Whether a stand holds the piece, or the other hand does close by. Further off, this hand is
// taking the other end of something, to bend it or to pull it.
static bool is_held_for(const hand *hand, const holds *holds, const piece *piece)
{
    for (const piece_hold *hold = holds->items; hold < holds->items + holds->count; hold++)
        if (hold->piece_id.value == piece->id.value && hold->is_stand)
            return true;
    const struct hand *other = hand_partner(hand);
    hand_grip grip = hand_get_grip(other);
    return grip.target.piece.value == piece->id.value &&
           vec3_distance(pose_apply(hand_wrist(other), grip.point),
                         hand_pose(hand)->joints[PALPA_JOINT_THUMB_TIP].position) <
               working_metres * hand_scale(hand);
}

static handling_kind choose_kind(const handling *handling, const hand *hand, const holds *holds,
                                 const piece *handled)
{
    if (!handled)
        return handling_touches;
    hand_grip grip = hand_get_grip(hand);
    if (grip.target.piece.value && grip.kind == PALPA_HOLD_FIST)
        return handling_squeezes;
    if (grip.target.piece.value && handling->was_holding && handling->kind == handling_carries)
        return handling_carries;
    return handled->wet_seconds > 0 || is_held_for(hand, holds, handled) ? handling_pinches
                                                                         : handling_carries;
}

static const piece *find_handled(const hand *hand, const palpa_material *material)
{
    const piece *held = piece_find(&material->pieces, hand_get_grip(hand).target.piece);
    for (uint32_t i = 0; !held && i < material->pieces.count; i++) {
        const piece *each = material->pieces.items[i];
        if (piece_is_soft(each) && bounds_overlap(hand_bounds(hand), piece_world_bounds(each)) &&
            finger_stops_is_between(hand, each))
            return each;
    }
    return held && piece_is_soft(held) ? held : NULL;
}

static void note_resting(handling *handling, const hand *hand, const palpa_material *material)
{
    const piece *carried = piece_find(&material->pieces, handling->carried);
    bool is_holding = handling->kind == handling_carries && hand_get_grip(hand).target.piece.value;
    uint32_t earlier = handling->resting_fingers;
    handling->resting_fingers = 0;
    if (!carried || handling->kind == handling_squeezes || handling->kind == handling_pinches)
        return;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++)
        if ((is_holding || earlier >> finger & 1U) &&
            finger_stops_gap(hand, finger, carried).metres < resting_metres * hand_scale(hand))
            handling->resting_fingers |= 1U << finger;
}

void handling_decide(handling *handling, hand *hand, bodies *bodies, const palpa_material *material)
{
    const piece *handled = find_handled(hand, material);
    handling->kind = choose_kind(handling, hand, &material->holds, handled);
    handling->was_holding = hand_get_grip(hand).target.piece.value != 0;
    if (handling->kind == handling_pinches)
        finger_stops_at_wall(hand, handled);
    if (handling->kind == handling_pinches && handled->wet_seconds == 0 &&
        pinching_give_way(&handling->pinching, hand, bodies, handled)) {
        handling->kind = handling_carries;
        handling->is_tugging = true;
    }
    bool carries = handling->kind == handling_carries && handling->was_holding;
    handling->is_tugging &= carries;
    handling->is_setting_down = carries && handled->contact.hardest_newtons > 0;
    handling->borne_newtons = carries ? handled->mass * vec3_length(material->gravity) : 0;
    handling->pinching.is_squeezing &= handling->kind == handling_pinches;
    if (handling->kind == handling_carries)
        handling->carried = handled->id;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        bool is_stopped =
            handling->kind == handling_carries && finger_stops_at_surface(hand, finger, handled);
        handling->stopped_by[finger] =
            is_stopped ? finger_stops_gap(hand, finger, handled).away : vec3_zero;
    }
    note_resting(handling, hand, material);
}

// Fingers that carry metal or wood remember the most that it has pushed back. Otherwise each tremor
// of the tracker would let them in a little further, until they met.
void handling_feel(const handling *handling, hand *hand, const palpa_material_body *bones,
                   float seconds)
{
    vec3 felt[PALPA_FINGER_COUNT] = {{0}};
    for (int part = 0; bones && part < hand_part_count; part++) {
        palpa_finger finger;
        if (hand_part_is_of_finger(part, &finger))
            felt[finger] =
                vec3_add_scaled(felt[finger], bones[part].impulse,
                                finger_pressing_newtons / (strength_of(handling->kind) * seconds));
    }
    const palpa_material_body *wrist = bones ? bones - 1 : NULL;
    bool remembers = wrist && wrist->held.value && handling->kind == handling_touches;
    for (palpa_finger finger = 0; finger < PALPA_FINGER_COUNT; finger++) {
        vec3 resistance = hand_finger_resistance(hand, finger);
        if (remembers && vec3_length(resistance) > vec3_length(felt[finger]))
            felt[finger] = quat_rotate(wrist->moved_to.rotation,
                                       quat_unrotate(wrist->from.rotation, resistance));
        if (bones)
            felt[finger] =
                vec3_add_scaled(felt[finger], handling->stopped_by[finger], stopped_newtons);
        hand_set_finger_resistance(hand, finger, felt[finger]);
    }
}
