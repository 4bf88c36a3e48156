// One hand: its tracker, its target, its solid body and what it holds. Other modules
// than this and interaction/ use hand/view.h.
#ifndef PALPA_SRC_HAND_HAND_H
#define PALPA_SRC_HAND_HAND_H

#include "base/hand_id.h"
#include "hand/finger_goal.h"
#include "hand/player_motion.h"
#include "hand/solid.h"
#include "hand/squeeze.h"
#include "hand/steady.h"
#include "hand/strokes.h"
#include "hand/throw.h"
#include "hand/view.h"
#include "tracking/clocks.h"

// The index finger on a usable body.
typedef struct hold_use {
    bool is_possible; // the body is usable, and the hold leaves the finger free
    bool is_armed;    // the finger has been relaxed since the hold began
    bool is_on;
    float amount;
} hold_use;

// The line from the thumb's tip to the index finger's, as unit vectors in the wrist's frame.
typedef struct hold_roll {
    vec3 line; // smoothed; zero until it is first seen
    vec3 mean; // over the last `mean_seconds`, which are more while it rests
    float mean_seconds;
    float age_seconds;     // since the fingers closed
    vec3 followed;         // as far as the body has turned with it
    vec3 rested;           // where it last moved to
    float rolling_seconds; // for which it goes on being followed
} hold_roll;

typedef struct hold {
    palpa_hold_kind kind; // PALPA_HOLD_NONE in an empty hand
    const struct grab_source *source;
    grab_target target;
    palpa_body_id body;                 // the target's own, or a proxy for rope or material
    vec3 grip;                          // in the wrist's frame: where the hand has hold of it
    palpa_pose in_hand_before, in_hand; // the body in the wrist's frame, around the step
    palpa_pose destination;             // where `in_hand` is going, while it is being brought
    bool is_being_brought;
    bool is_waiting; // to set off for its authored grip, until its riders are known
    int steps_waited;
    bool is_seating;      // the hand is moving to its grip, on a body that cannot come to it
    bool is_handed_over;  // it has just become the first hand on the body, or a fist on it
    bool is_pulled;       // from afar
    uint32_t grip_number; // of the body's grip that it has chosen, or 0
    bool is_in_grip;      // it is in that grip or the options' own, or on its way there
    hold_use use;
    hold_roll roll;
    bool is_climbing;
    vec3 climbing_point; // in the body's frame: where the target's grip is kept
    uint32_t rank;       // how many of the hands on the body took it before this one
    bool is_steered;     // in this step
    hand_steering steering;
    hand_brace brace; // in this step
    squeeze squeeze;
    float narrowest_span; // of a hold on something soft that no gesture made, so far; otherwise 0
    float palms_width;    // metres between the palms, when they closed on it
    drive link;           // joins the hand to the body
    drive lift;           // moves the body
    drive bracing;        // turns the brace's base
    float peak_speed;     // that the body really reached of late, apart from the player's travel
    double peak_time;
} hold;

// A gesture may take something for a moment after it begins, and once only.
typedef struct gesture_window {
    bool was_active;
    double open_until;
} gesture_window;

// A closing of the hand, from its first gesture until it opens, as far as it has been explained.
typedef enum miss_stage {
    miss_none,    // the hand is open, or there is nothing more to say
    miss_pending, // its gesture may yet take something
    miss_too_far, // it was told so, and may yet turn out to have closed too early
} miss_stage;

// Fingers that a grip or a trigger poses in place of the wrap.
typedef struct finger_overlay {
    float weights[PALPA_FINGER_COUNT]; // 0 to 1
    local_hand pose;
} finger_overlay;

struct hand {
    palpa_hand_id id;
    palpa_side side;
    const player_motion *player;
    hand *partner;
    palpa_hand_options options;
    sample_clock clock;
    palpa_tracker *tracker;
    palpa_tracked_hand tracked;
    throw_history history;
    steadier steadier;
    bool lost, lost_too_long;
    bool is_recentring; // it has yet to go to its first sample in a new tracking space
    bool is_returning;  // the target is gliding back to the hand after a gap

    palpa_hand_pose target_before, target; // in the world, around the step
    // The hand aims this far from its target, in the target's frame. It shrinks to nothing, so
    // that a hand which was held away glides back.
    palpa_pose slack_before, slack;
    vec3 back_off_before, back_off; // and this far in the world, from hands that it presses on
    finger_goal finger_goal;

    solid_hand solid;
    palpa_hand_pose solid_before;
    bool is_behind_target; // the target has been found for a step that has not yet run
    float briskness;       // the fastest that the target has moved of late, metres a second
    strokes strokes;       // of the target, apart from the player's travel
    vec3 last_travel, earlier_travel;       // of the solid wrist, apart from the player's
    vec3 carried_velocity, carried_angular; // what the player's travel gave it in the last step
    float strained_seconds;                 // for which it has been held back too far
    body_list near;
    obstacle_list obstacles;
    double flicked_at;
    bool was_pushed_back; // by something soft, in the last step
    finger_poke pokes[PALPA_FINGER_COUNT];

    hold hold;
    palpa_body_id to_grab; // asked for by the application
    gesture_window pinch_window, fist_window;
    openings openings;
    float recent_span;  // metres from the thumb to the nearest fingertip, of late
    float touched_span; // the same, at its widest since a finger touched something soft
    float dropped_span; // the same, when it was made to let go; 0 once it has opened
    grab_target hovered;
    float proximity;
    palpa_hold_kind hovered_by; // the closure that has it within reach
    bool is_hovered_far;
    vec3 hovered_point; // of one that is far, in the world
    miss_stage miss;
    finger_overlay overlay;
};

static inline float hand_separation(const hand *hand)
{
    return vec3_distance(hand->solid.pose.joints[PALPA_JOINT_PALM].position,
                         pose_apply(hand->target.joints[PALPA_JOINT_WRIST],
                                    hand->solid.fingers.goal.joints[PALPA_JOINT_PALM].position));
}

// Where the wrist would have aimed at the start of the step, with no other hand in its way.
static inline palpa_pose hand_free_aim_before(const hand *hand)
{
    return pose_mul(hand->target_before.joints[PALPA_JOINT_WRIST], hand->slack_before);
}

static inline bool hand_may_grab(const hand *hand, uint32_t grabbable_by)
{
    return hand->options.can_grab && hand_is_among(hand, grabbable_by);
}

palpa_result hand_init(hand *hand, palpa_hand_id id, const palpa_tracker_desc *tracker,
                       palpa_error *error);
void hand_free(hand *hand, bodies *bodies);

// Finds the step's target, and gives the hand a body if it needs one.
palpa_result hand_find_target(hand *hand, const hand_context *context);
// Lists the bodies that it could touch or hover over.
palpa_result hand_look_around(hand *hand, const hand_context *context);
// Makes the hand aim for where it is now, and glide from there to its target.
void hand_take_slack(hand *hand);
// Stays where it is in the world, though tracking space is now `space`.
void hand_recentre(hand *hand, player_space space);
// Goes along with a player who jumps.
void hand_jump(hand *hand, bodies *bodies, player_space from, player_space to);

#endif
