// A hand for someone with only a pointer.
//
// A pointer has no depth, so the hand hovers over whatever is pointed at. Told to close on
// something, it reaches for it; told to open, it sets it down first.
#ifndef PALPA_KIT_SIMULATOR_HAND_H
#define PALPA_KIT_SIMULATOR_HAND_H

#include "kit/simulator/berth.h"
#include "kit/simulator/working.h"

#include <palpa/vector_math.h>

enum {
    most_pointers = 64,
    moves_in_a_fling = 3,
};

static const float turning_rate = 14; // a second
static const float top_speed = 3;     // metres a second
static const float careful_speed = 0.45F;
static const float arrival_metres = 0.0015F;
static const float standoff_metres = 0.07F;
static const double finger_seconds = 0.16;
static const double longest_phase_seconds = 1.5;

typedef enum phase {
    phase_roaming,
    phase_approaching, // to above where it will close or open
    phase_lowering,
    phase_acting,  // the fingers move, and nothing else
    phase_working, // a mechanism or a rung, or a thing on a shelf
    phase_leaving, // either of those, the way that it came
} phase;

struct palpa_simulator {
    palpa_simulator_desc desc;
    view view;
    palpa_pointer pointers[most_pointers]; // the first is in force
    size_t pointer_count;
    double move_times[moves_in_a_fling]; // of the pointer, newest first

    bool appeared;
    double time, returns_at;
    puppet puppet; // in the world
    vec3 velocity;
    puppet_gesture gesture;
    phase phase;
    double phase_start;
    vec3 spot;            // where it is lowering to or acting at
    palpa_body_id quarry; // what it is reaching for
    bool seeks_piece;     // it is reaching for metal or wood, at `spot`
    float extra_heading;  // to meet that squarely
    float depth_used;     // of the pointers' depth; reaching for something starts it afresh
    perch perch;          // where it last meant to hover
    quat extra_turn;      // that keeps it as it was when it took a grip, in its own frame

    approach plan;         // its body is 0 unless the hand is coming at, or acting on, such a thing
    origin origin;         // of what it last reached for
    float drawn_width;     // of that, if it drew it out from among others; otherwise 0
    palpa_body_id shelved; // what it is putting into `berth`, or 0
    berth berth;
    working work;
    palpa_pose climbed_from; // the puppet in tracking space, as it took a rung
    float climbing_range, climbed;
    vec3 resting_ray; // it stays where it left its work, or drew a thing out, until the pointer
                      // leaves this
    palpa_body_id gripped; // the last that it took by a grip
    bool has_grip;
    double pointed_at;
    double still_since; // when it last made headway with its work
    bool is_steered;
    puppet_gesture served; // by whatever steers it
};

// In roaming.c.
bool gesture_is_closed(puppet_gesture gesture);
puppet_gesture pointer_gesture(const palpa_pointer *pointer);
void hand_enter(palpa_simulator *hand, phase next);
float hand_heading(const palpa_simulator *hand, const palpa_pointer *pointer);
quat hand_rotation(const palpa_simulator *hand, const palpa_pointer *pointer);
// Rises over whatever is in the way before it moves across.
vec3 hand_way_toward(const palpa_simulator *hand, const aim *aim, vec3 goal);
// Where to go in place of `next`, so as to come no nearer to any door than `goal` is.
vec3 hand_way_round_doors(const palpa_simulator *hand, const aim *aim, vec3 next, vec3 goal);
// From 0 to 1. A hand that turned before it had risen would sweep its wrist through things.
float hand_room_to_turn(const palpa_simulator *hand, const aim *aim, vec3 goal);
// A critically damped spring, in the implicit form that is stable at any step.
void hand_move_toward(palpa_simulator *hand, vec3 goal, float fastest, float seconds);
void puppet_ease_toward(puppet *puppet, quat rotation, const puppet_fingers *fingers,
                        float seconds);
// For its own gesture, and whatever it holds.
puppet_fingers hand_fingers(const palpa_simulator *hand, const aim *aim);
void hand_begin_gesture(palpa_simulator *hand, const aim *aim);
bool aim_wants_to_take(const aim *aim);
void hand_roam(palpa_simulator *hand, const aim *aim, float seconds);
// Takes pointers until one has to be acted on.
void hand_take_pointers(palpa_simulator *hand);

// In reaching.c.
bool hand_plan(const palpa_simulator *hand, const aim *aim, approach *plan);
// Moves to where a plan acts, or to `standoff` out from there. Gives whether it has arrived.
bool hand_come_at(palpa_simulator *hand, const aim *aim, const approach *plan, float standoff,
                  puppet_gesture gesture, float seconds);
// `width` is that of a thing among others, or 0.
puppet_fingers fingers_for_width(const aim *aim, float width, puppet_gesture gesture);
puppet_gesture gesture_opening_for(puppet_gesture gesture);
// Goes on as for any loose thing, turned as it is now.
void hand_carry_on(palpa_simulator *hand, const aim *aim);
// Backs away from a grip that it has opened on.
void hand_leave_grip(palpa_simulator *hand);
// Whether it has tried for long enough to get to a thing. A long way round is allowed for.
bool hand_is_late(const palpa_simulator *hand);
void hand_follow_plan(palpa_simulator *hand, const aim *aim, float seconds);

// In shelving.c.
bool hand_find_berth(const palpa_simulator *hand, const aim *aim, berth *found);
// Moves to the front of a berth. Gives whether it has arrived.
bool hand_wait_before(palpa_simulator *hand, const aim *aim, const berth *berth, float seconds);
// False if the pointer is at no berth, or there is no room in it.
bool hand_begin_shelving(palpa_simulator *hand, const aim *aim);
void hand_shelve(palpa_simulator *hand, const aim *aim, float seconds);

#endif
