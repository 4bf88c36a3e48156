// What other modules may ask of a hand. Its fields are for hand/ and interaction/ alone.
#ifndef PALPA_SRC_HAND_VIEW_H
#define PALPA_SRC_HAND_VIEW_H

#include "base/event_queue.h"
#include "body/bodies.h"

#include <palpa/hand.h>

typedef struct hand hand;

enum {
    hand_part_count = 20 // capsules of the solid hand
};

// The resistance at which a finger of scale 1 stops pressing into something soft.
static const float finger_pressing_newtons = 6;

// How much of a tracker's jitter is taken out, at the cost of lag in slow motions.
typedef enum hand_care {
    hand_care_usual,
    hand_care_shaping,
    hand_care_braced
} hand_care;

// Where a held body should go in a step, if it cannot simply go with the hand.
typedef struct hand_steering {
    palpa_pose before, after;
    float newtons, newton_metres; // that its joint is known to resist with
} hand_steering;

// A loose body that the held one is jointed to, and which the hand's torque must turn as well.
typedef struct hand_brace {
    palpa_body_id base;          // 0 for none
    vec3 free_axis;              // the joint's, if it turns; otherwise zero
    float least_gain, most_gain; // radians a second that the joint can give the base about that
} hand_brace;

// A fingertip on a key. The points are the fingertip's centre, in the key's frame.
typedef struct finger_poke {
    palpa_body_id key; // 0 for none
    vec3 landing;      // where it met the key
    vec3 seat;         // where it is kept
    bool is_from_behind;
    float deepest; // metres that its target has been past the key's resting face
} finger_poke;

// What hands act on during a step.
typedef struct hand_context {
    bodies *bodies;
    event_queue *events;
    double time; // at the end of the step
    float seconds;
} hand_context;

// What a hand hovers over or holds, as the application knows it. Unused ids are 0.
typedef struct grab_target {
    palpa_body_id body;
    palpa_mechanism_id mechanism;
    palpa_rope_id rope;
    palpa_piece_id piece;
    palpa_lump_id lump;
} grab_target;

static inline bool grab_target_equals(grab_target a, grab_target b)
{
    return a.body.value == b.body.value && a.rope.value == b.rope.value &&
           a.piece.value == b.piece.value;
}

// How a hand has hold of something.
typedef struct hand_grip {
    palpa_hold_kind kind; // PALPA_HOLD_NONE in an empty hand
    grab_target target;
    palpa_body_id body; // the target's own, or a proxy for rope or material
    vec3 point;         // in the wrist's frame
    palpa_pose in_hand; // the body in the wrist's frame
    bool is_being_brought;
    float thrown_speed; // of one that has ended: metres a second, apart from the player's travel
} hand_grip;

palpa_hand_id hand_id(const hand *hand);
// Whether the bit of its side, `1U << side`, is set.
bool hand_is_among(const hand *hand, uint32_t sides);
// The same player's other hand.
const hand *hand_partner(const hand *hand);
// Whether it has been seen, and so has a body.
bool hand_is_present(const hand *hand);
// 1 for an average hand on a player of scale 1.
float hand_scale(const hand *hand);
float hand_player_scale(const hand *hand);
const palpa_hand_options *hand_options(const hand *hand);
const palpa_tracker *hand_tracker(const hand *hand);
// `share` is how far through the last step the display time is.
palpa_hand_state hand_describe(const hand *hand, float share);

bool hand_holds(const hand *hand, palpa_body_id body);
hand_grip hand_get_grip(const hand *hand);
// Turns the held body within the fist.
void hand_regrip(hand *hand, palpa_pose in_hand);
// For this step only, between the hands' deciding and their driving.
void hand_steer(hand *hand, const hand_steering *steering);
void hand_set_brace(hand *hand, hand_brace brace); // likewise
// What was on its way to the hand is held where it has got to.
void hand_stop_bringing(hand *hand);

// The solid hand, in the world.
palpa_body_id hand_body(const hand *hand);
bool hand_is_solid(const hand *hand);
const palpa_hand_pose *hand_pose(const hand *hand);
const palpa_hand_pose *hand_pose_before(const hand *hand); // as the step began
palpa_pose hand_wrist(const hand *hand);
palpa_bounds hand_bounds(const hand *hand);
float hand_travel(const hand *hand); // metres in the last step, apart from the player's

// Where a part's capsule is, in a hand with this pose.
palpa_pose hand_part_pose(const palpa_hand_pose *pose, int part);
// False for the parts of the palm.
bool hand_part_is_of_finger(int part, palpa_finger *finger);

// Where the wrist is trying to be at the end of the step.
palpa_pose hand_aim(const hand *hand);
palpa_pose hand_aim_before(const hand *hand); // and at its start
float hand_aim_travel(const hand *hand);      // metres in this step
// The same from the newest real sample, which never overshoots.
palpa_pose hand_tracked_aim(const hand *hand);
palpa_pose hand_tracked_joint(const hand *hand, palpa_joint joint);
// Where a fingertip would be at the end of the step, if nothing held the hand or the finger back.
vec3 hand_free_fingertip(const hand *hand, palpa_finger finger);
// Makes the hand aim this far from its target in this step, and glide back afterward.
void hand_hold_back(hand *hand, vec3 shift);
// Moves the solid hand by `shift` after the engine's step, and its aim with it, as far as leaves
// the aim within `play` metres of its target. It glides back afterward. Returns how far off it is.
vec3 hand_give_way(hand *hand, bodies *bodies, vec3 shift, float play);
finger_poke hand_get_poke(const hand *hand, palpa_finger finger);
void hand_set_poke(hand *hand, palpa_finger finger, finger_poke poke);
bool hand_pokes(const hand *hand, palpa_body_id key);
// Metres by which the fingertips are held back from their target.
float hand_lag(const hand *hand);

// Whether the body is near enough to stop the fingers in this step.
bool hand_may_touch(const hand *hand, const body *body);
// The narrowest gap between any bone and the body; negative if they overlap.
float hand_gap_to(const hand *hand, const body *body);
bool hand_passes_through(const hand *hand, palpa_body_id body);
// Lets the hand pass through a body until it is `clearance` metres clear, and at least until
// `until`. Nothing happens if it already passes through as many as it can.
void hand_let_pass(hand *hand, bodies *bodies, const body *body, double until, float clearance);

// The force, in newtons, with which something soft pushes a finger back.
vec3 hand_finger_resistance(const hand *hand, palpa_finger finger);
void hand_set_finger_resistance(hand *hand, palpa_finger finger, vec3 newtons);
void hand_set_care(hand *hand, hand_care care);
// Leaves a finger only this share of its own motion in the last step.
void hand_take_back_finger(hand *hand, palpa_finger finger, float kept_share);
// Moves the hand, and what it holds, from where the engine left it to where something soft let it.
void hand_push_back(hand *hand, bodies *bodies, palpa_pose wrist);

#endif
