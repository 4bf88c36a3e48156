// The tour of the first bench, which stands at the world's origin.
#include "workshop/tour/tour.h"

#include "workshop/script/survey.h"

#include <palpa/vector_math.h>

typedef enum role {
    role_base,
    role_first_block,
    role_second_block,
    role_third_block,
    role_ball,
    role_plate,
    role_count,
} role;

static const char *const cast_names[role_count + 1] = {"red block",   "yellow block", "blue block",
                                                       "white block", "ball",         "plate"};

// These describe the right hand; the left is its mirror image.
static const vec3 resting_place = {0.22F, 0.86F, 0.1F};
static const vec3 after_throw_place = {0.22F, 0.84F, 0.14F};
static const vec3 pressing_place = {0.15F, 0.8F, 0.04F};
static const float resting_heading = 0.45F; // radians
// Levels the palm, which a pinch from above tips forward.
static const float level_palm_tilt = 0.33F;
static const float working_heading = 1.0F;

static const float clearance_metres = 0.055F;
static const float drop_metres = 0.001F;
static const float pressing_depth_metres = 0.14F;
static const vec3 wind_up_offset = {-0.13F, 0.08F, 0.46F}; // from the plate
static const float throw_speed = 2.4F;                     // metres a second

typedef struct planner {
    tour *tour;
    const snapshot_body *cast[role_count];
    float tower_top;
} planner;

static palpa_pose facing(vec3 point, float heading)
{
    return pose_make(point, quat_from_axis_angle(vec3_unit_y, heading));
}

static palpa_pose tilted(vec3 point, float heading)
{
    return pose_mul(facing(point, heading),
                    pose_make(vec3_zero, quat_from_axis_angle(vec3_unit_x, level_palm_tilt)));
}

static palpa_pose at_height(palpa_pose pose, float height)
{
    pose.position.y = height;
    return pose;
}

static palpa_pose for_side(palpa_side side, palpa_pose right)
{
    return side == PALPA_LEFT ? pose_mirror(right) : right;
}

static void move(hand_script *hand, double seconds, palpa_pose pose, puppet_gesture gesture)
{
    script_move(hand, seconds, pose, gesture, pace_smooth);
}

static void rest(planner *plan, palpa_side side, double seconds)
{
    move(&plan->tour->hands[side], seconds, for_side(side, tilted(resting_place, resting_heading)),
         gesture_relaxed);
}

// Returns where the hand took it.
static palpa_pose pick_up(hand_script *hand, const snapshot_body *body, float heading,
                          float lift_to)
{
    palpa_pose grip =
        facing(body_pinch_point(body, body_middle(body)), body_pinch_heading(body, heading));
    move(hand, 0.55, at_height(grip, grip.position.y + clearance_metres), gesture_ready);
    move(hand, 0.35, grip, gesture_ready);
    move(hand, 0.25, grip, gesture_pinch);
    move(hand, 0.4, at_height(grip, lift_to), gesture_pinch);
    return grip;
}

// Returns when the block is over the tower.
static double stack_block(planner *plan, palpa_side side, role block)
{
    hand_script *hand = &plan->tour->hands[side];
    const snapshot_body *body = plan->cast[block];
    float heading = side == PALPA_LEFT ? -working_heading : working_heading;
    float grip_height = body_pinch_point(body, body_middle(body)).y - body_bottom(body);
    float height = plan->tower_top + grip_height + drop_metres;
    pick_up(hand, body, heading, height + clearance_metres / 2);

    const snapshot_body *base = plan->cast[role_base];
    palpa_pose place =
        at_height(facing(body_middle(base), body_pinch_heading(base, heading)), height);
    move(hand, 0.55, at_height(place, height + clearance_metres / 3), gesture_pinch);
    double over_tower = script_end(hand);
    move(hand, 0.4, place, gesture_pinch);
    move(hand, 0.12, place, gesture_pinch);
    move(hand, 0.25, place, gesture_ready);
    move(hand, 0.3, at_height(place, height + clearance_metres), gesture_ready);
    palpa_pose away = for_side(side, tilted(resting_place, resting_heading));
    move(hand, 0.45, at_height(away, height + clearance_metres), gesture_relaxed);
    plan->tower_top += body_top(body) - body_bottom(body);
    return over_tower;
}

// Returns when it is pressing hardest.
static double press_on_the_bench(planner *plan, palpa_side side)
{
    hand_script *hand = &plan->tour->hands[side];
    palpa_pose over = for_side(side, tilted(pressing_place, resting_heading / 2));
    palpa_pose under = at_height(over, over.position.y - pressing_depth_metres);
    move(hand, 0.5, over, gesture_flat);
    move(hand, 0.7, under, gesture_flat);
    double hardest = script_end(hand);
    move(hand, 0.3, under, gesture_flat);
    move(hand, 0.55, over, gesture_flat);
    rest(plan, side, 0.5);
    return hardest;
}

// Returns when the ball leaves the hand.
static double throw_at_the_plate(planner *plan)
{
    const double swing_seconds = 0.1;
    const double opening_seconds = 0.035;
    hand_script *hand = &plan->tour->hands[PALPA_RIGHT];
    vec3 target = body_middle(plan->cast[role_plate]);
    // Side on, so that neither finger is in the ball's way.
    palpa_pose pose = pick_up(hand, plan->cast[role_ball], half_turn_radians / 2, target.y + 0.05F);
    pose.position = vec3_add(target, wind_up_offset);
    vec3 back = vec3_direction(vec3_reject(wind_up_offset, vec3_unit_y), vec3_unit_z);
    move(hand, 0.55, pose, gesture_pinch);

    vec3 velocity = vec3_scale(back, -throw_speed);
    pose.position = vec3_add_scaled(pose.position, velocity, (float)swing_seconds / 2);
    script_move(hand, swing_seconds, pose, gesture_pinch, pace_speeding);
    pose.position = vec3_add_scaled(pose.position, velocity, (float)opening_seconds);
    script_move(hand, opening_seconds, pose, gesture_ready, pace_steady);
    double released = script_end(hand);
    pose.position = vec3_add_scaled(pose.position, velocity, (float)opening_seconds);
    script_move(hand, 2 * opening_seconds, pose, gesture_ready, pace_slowing);
    script_move(hand, 0.6, tilted(after_throw_place, resting_heading), gesture_relaxed,
                pace_slowing);
    return released;
}

static void write_chapters(planner *plan)
{
    tour *tour = plan->tour;
    hand_script *left = &tour->hands[PALPA_LEFT];
    hand_script *right = &tour->hands[PALPA_RIGHT];
    rest(plan, PALPA_LEFT, 0);
    rest(plan, PALPA_RIGHT, 0);
    script_wait_until(right, 0.3);

    double moment = stack_block(plan, PALPA_RIGHT, role_first_block);
    tour_add_chapter(tour, "pick-up", "Pinch a block to pick it up", 0, moment - 0.4);

    // Each hand sets off while the other is finishing.
    double start = moment + 0.5;
    script_wait_until(left, moment - 0.3);
    script_wait_until(right, stack_block(plan, PALPA_LEFT, role_second_block) - 0.3);
    rest(plan, PALPA_LEFT, 0.6);
    moment = stack_block(plan, PALPA_RIGHT, role_third_block);
    tour_add_chapter(tour, "stack", "Stack them, with either hand", start, moment + 0.4);

    start = script_end(right) - 0.3;
    rest(plan, PALPA_RIGHT, 0.6);
    script_wait_until(left, start);
    moment = press_on_the_bench(plan, PALPA_LEFT);
    tour_add_chapter(tour, "solid", "The hand stops at the bench; the tracked one goes on", start,
                     moment);

    start = script_end(left) - 0.5;
    script_wait_until(right, start - 0.3);
    moment = throw_at_the_plate(plan);
    tour_add_chapter(tour, "throw", "Open the fingers in mid-swing to throw", start, moment + 0.03);
    tour->seconds = moment + 1.7;
    tour_add_chapter(tour, "break", "A hard enough blow breaks the plate", moment + 0.15,
                     tour->seconds - 0.1);
}

bool tour_plan_bench(tour *tour, const snapshot *now, palpa_error *error)
{
    if (!tour_check_cast(now, cast_names, error))
        return false;
    planner plan = {.tour = tour};
    for (role each = 0; each < role_count; each++)
        plan.cast[each] = snapshot_body_named(now, cast_names[each]);
    plan.tower_top = body_top(plan.cast[role_base]);
    write_chapters(&plan);
    return true;
}
