// The tour of the shelves: a bottle in the fist, and a plate thrown at the gong.
#include "workshop/script/survey.h"
#include "workshop/tour/tour.h"

// All in the station's frame.
static const vec3 bottle_approach = {-0.09F, 0, 0.05F};
// Any nearer, and the closing fingers tip the bottle so far that it may fall when it is put back.
static const vec3 against_palm = {-0.03F, 0.002F, -0.025F};
static const vec3 bottle_raised = {-0.2F, 1.12F, -0.2F};
static const vec3 rim_grip = {0, 0.065F, 0};
static const vec3 above_rim = {0, 0.09F, 0};
static const vec3 wind_up = {-0.05F, 0.12F, 0.62F}; // from the gong
static const vec3 throw_velocity = {0.3F, 0.5F, -3};

static vec3 place_of(const tour *tour, const snapshot *now, const char *name)
{
    return pose_unapply(tour->spot, body_middle(snapshot_body_named(now, name)));
}

static void raise_bottle(tour *tour, const snapshot *now)
{
    hand_script *hand = &tour->hands[PALPA_LEFT];
    vec3 bottle =
        pose_unapply(tour->spot, snapshot_body_named(now, "bottle")->state.motion.pose.position);
    quat thumb_up = quat_mul(quat_from_axis_angle(vec3_unit_z, half_turn_radians / 2),
                             quat_from_axis_angle(vec3_unit_x, 0.33F));
    tour_move(tour, PALPA_LEFT, 0.6, vec3_add(bottle, bottle_approach), thumb_up, gesture_flat);
    tour_move(tour, PALPA_LEFT, 0.4, vec3_add(bottle, against_palm), thumb_up, gesture_flat);
    tour_move(tour, PALPA_LEFT, 0.35, vec3_add(bottle, against_palm), thumb_up, gesture_fist);
    tour_move(tour, PALPA_LEFT, 0.8, bottle_raised,
              quat_mul(quat_from_axis_angle(vec3_unit_y, -1.7F), thumb_up), gesture_fist);
    tour_add_chapter(tour, "hold", "Fingers wrap whatever the hand closes on", 0,
                     script_end(hand) + 0.2);
    script_wait_until(hand, script_end(hand) + 2);
    tour_move(tour, PALPA_LEFT, 0.8, vec3_add(bottle, against_palm), thumb_up, gesture_fist);
    tour_move(tour, PALPA_LEFT, 0.35, vec3_add(bottle, against_palm), thumb_up, gesture_flat);
    tour_move(tour, PALPA_LEFT, 0.4, vec3_add(bottle, bottle_approach), thumb_up, gesture_flat);
}

static void fly(tour *tour, vec3 *point, double seconds, float share, puppet_gesture gesture,
                script_pace pace)
{
    *point = vec3_add_scaled(*point, throw_velocity, share * (float)seconds);
    script_move(&tour->hands[PALPA_RIGHT], seconds,
                pose_mul(tour->spot, pose_make(*point, quat_from_axis_angle(
                                                           vec3_unit_y, half_turn_radians / 2))),
                gesture, pace);
}

static void throw_plate(tour *tour, const snapshot *now)
{
    hand_script *hand = &tour->hands[PALPA_RIGHT];
    vec3 rim = vec3_add(place_of(tour, now, "plate 1"), rim_grip);
    script_wait_until(hand, 1.6);
    tour_move(tour, PALPA_RIGHT, 0.6, vec3_add(rim, above_rim), quat_identity, gesture_ready);
    double start = script_end(hand) + 0.4;
    tour_move(tour, PALPA_RIGHT, 0.35, rim, quat_identity, gesture_ready);
    tour_move(tour, PALPA_RIGHT, 0.25, rim, quat_identity, gesture_pinch);
    tour_move(tour, PALPA_RIGHT, 0.35, vec3_add_scaled(rim, above_rim, 2), quat_identity,
              gesture_pinch);
    // Edge on, so that neither finger is in its way.
    vec3 point = vec3_add(place_of(tour, now, "gong"), wind_up);
    fly(tour, &point, 0.7, 0, gesture_pinch, pace_smooth);
    fly(tour, &point, 0.1, 0.5F, gesture_pinch, pace_speeding);
    fly(tour, &point, 0.035, 1, gesture_ready, pace_steady);
    fly(tour, &point, 0.07, 0.5F, gesture_ready, pace_slowing);
    tour_add_chapter(tour, "smash", "Plates are for throwing", start, script_end(hand) + 0.22);
    tour_move(tour, PALPA_RIGHT, 0.7, vec3_make(0.3F, 1.15F, -0.15F), quat_identity,
              gesture_relaxed);
}

bool tour_plan_shelves(tour *tour, const snapshot *now, palpa_error *error)
{
    if (!tour_check_cast(now, (const char *[]){"bottle", "plate 1", "gong", NULL}, error))
        return false;
    tour_rest(tour, PALPA_LEFT, 0);
    tour_rest(tour, PALPA_RIGHT, 0);
    raise_bottle(tour, now);
    throw_plate(tour, now);
    tour->seconds = script_end(&tour->hands[PALPA_LEFT]) + 0.2;
    return true;
}
