// The tour of the whip: taking it from the palm menu, a lash at the moving lever, and a pull.
#include "io/failure.h"
#include "workshop/menu.h"
#include "workshop/tour.h"

// All in the station's frame.
static const vec3 menu_palm = {-0.14F, 1.2F, -0.36F};
static const vec3 left_aside = {-0.35F, 1.1F, -0.05F};
static const scene_camera menu_camera = {{-0.1F, 1.56F, 0.2F}, {-0.02F, 1.26F, -0.42F}};
static const size_t tool_button = 1;
// The arm turns about the vertical, and a swing from the spot reaches a lever that stands here.
static const vec3 lever_in_reach = {-0.665F, 1.13F, -2.15F};
static const float arm_metres = 0.45F;
static const float wound_up_radians = -2.3F;
static const vec3 aim_high = {0, 0.15F, -0.08F};
static const float ready_share = 0.75F;
static const double patience_seconds = 30;
static const float step_seconds = 0.5F;
static const float cast_seconds = 0.9F;
static const float pause_seconds = 0.2F;
static const float swing_seconds = 0.62F;
static const float flight_seconds = 0.8F; // from the swing's start
static const vec3 pull_back = {0, 0, 0.75F};
// In the frame of a handle that points along -Z.
static const palpa_pose wielding_wrist = {{0.0290F, 0.0611F, 0.0282F},
                                          {-0.3428F, -0.3428F, -0.6184F, 0.6184F}};

// A level sweep from behind the right shoulder, at a share of its way.
static palpa_pose handle_at(float share, vec3 offset)
{
    float yaw = float_lerp(wound_up_radians, 0.05F, share);
    vec3 grip = quat_rotate(quat_from_axis_angle(vec3_unit_y, yaw),
                            vec3_make(0, float_lerp(1.55F, 1.58F, share), -arm_metres));
    return pose_make(vec3_add(grip, offset),
                     quat_mul(quat_from_axis_angle(vec3_unit_y, yaw + 0.53F * (2 * share - 1)),
                              quat_from_axis_angle(vec3_unit_x, float_lerp(0.05F, 0.15F, share))));
}

static void wield(tour *tour, double seconds, palpa_pose handle, script_pace pace)
{
    const puppet fist = {pose_identity, puppet_fingers_for(gesture_fist)};
    palpa_pose wrist = puppet_sample(&fist, PALPA_RIGHT, 0).pose.joints[PALPA_JOINT_WRIST];
    palpa_pose pose =
        pose_mul(pose_mul(handle, pose_normalize(wielding_wrist)), pose_inverse(wrist));
    script_move(&tour->hands[PALPA_RIGHT], seconds, pose_mul(tour->spot, pose), gesture_fist, pace);
}

static void sweep(tour *tour, float seconds, float from, float to, vec3 offset)
{
    enum {
        steps = 24
    };
    for (int step = 1; step <= steps; step++)
        wield(tour, seconds / steps,
              handle_at(float_lerp(from, to, float_ease((float)step / steps)), offset),
              pace_steady);
}

static void take_from_menu(tour *tour)
{
    hand_script *left = &tour->hands[PALPA_LEFT];
    hand_script *right = &tour->hands[PALPA_RIGHT];
    tour_rest(tour, PALPA_LEFT, 0);
    tour_rest(tour, PALPA_RIGHT, 0);
    tour_move(
        tour, PALPA_LEFT, 0.7, menu_palm,
        quat_mul(quat_from_axis_angle(vec3_unit_y, -0.5F), quat_from_axis_angle(vec3_unit_z, 3)),
        gesture_flat);
    vec3 palm = script_sample(left, PALPA_LEFT, INFINITY).pose.joints[PALPA_JOINT_PALM].position;
    const menu menu = {.pose = menu_pose(PALPA_LEFT, palm, tour->spot.rotation, 1), .scale = 1};
    vec3 button = pose_unapply(tour->spot, menu_place(&menu, tool_button));
    quat pointing =
        quat_mul(quat_from_axis_angle(vec3_unit_y, 0.9F), quat_from_axis_angle(vec3_unit_x, 0.7F));
    tour_move(tour, PALPA_RIGHT, 0.9, vec3_add(button, vec3_make(0.06F, 0, 0.1F)), pointing,
              gesture_point);
    tour_move(tour, PALPA_RIGHT, 0.4, vec3_add(button, vec3_make(0.025F, 0, 0.012F)), pointing,
              gesture_point);
    tour_add_chapter(tour, "menu", "Rest a fingertip on the palm menu: here, to take the whip", 0,
                     script_end(right) + 0.08);
    tour->chapters[0].camera = &menu_camera;
    script_wait_until(right, script_end(right) + 0.4);
    script_wait_until(left, script_end(right));
    wield(tour, 0.8, handle_at(ready_share, vec3_zero), pace_smooth);
    tour_move(tour, PALPA_LEFT, 0.7, left_aside, quat_identity, gesture_relaxed);
}

// Where the hand must be, for the lash to meet the lever `seconds` from now.
static vec3 lead_on_lever(const tour *tour, const snapshot *now, float seconds)
{
    vec3 lever =
        vec3_add_scaled(snapshot_body_named(now, "lever stick")->state.motion.pose.position,
                        snapshot_body_named(now, "lever cart")->state.motion.velocity, seconds);
    return vec3_sub(pose_unapply(tour->spot, lever), lever_in_reach);
}

static void lash_or_pull(tour *tour, const snapshot *now);

// A slow cast behind lays the whip out for the lash. How it went is looked at afterward.
static void lash(tour *tour, const snapshot *now)
{
    hand_script *hand = &tour->hands[PALPA_RIGHT];
    vec3 offset = vec3_add(
        lead_on_lever(tour, now, step_seconds + cast_seconds + pause_seconds + flight_seconds),
        aim_high);
    wield(tour, step_seconds, handle_at(ready_share, offset), pace_smooth);
    sweep(tour, cast_seconds, ready_share, 0, offset);
    script_wait_until(hand, script_end(hand) + pause_seconds);
    sweep(tour, swing_seconds, 0, 1, offset);
    if (tour->chapter_count == 1)
        tour_add_chapter(tour, "lash", "Unroll it, and lash the lever as it passes",
                         tour->chapters[0].best_moment + 1, script_end(hand) + 0.05);
    script_wait_until(hand, script_end(hand) + 0.8);
    tour->replan = lash_or_pull;
    tour->replan_time = script_end(hand);
    tour->seconds = tour->replan_time + 1;
}

// Like a person, the script sometimes misses, and tries again.
static void lash_or_pull(tour *tour, const snapshot *now)
{
    hand_script *hand = &tour->hands[PALPA_RIGHT];
    double start = script_end(hand);
    if (!now->ropes[0].state.stuck) {
        if (start < patience_seconds)
            lash(tour, now);
        return;
    }
    palpa_pose pose = hand->keyframes[hand->count - 1].puppet.pose;
    pose.position = vec3_add(pose.position, quat_rotate(tour->spot.rotation, pull_back));
    script_move(hand, 0.8, pose, gesture_fist, pace_smooth);
    tour->seconds = script_end(hand) + 1.8;
    tour_add_chapter(tour, "gate", "Pull, and the gate opens", start, script_end(hand) - 0.42);
}

bool tour_plan_whip(tour *tour, const snapshot *now, palpa_error *error)
{
    if (!now->rope_count)
        return FAILURE(error, "the tour needs a rope");
    if (!tour_check_cast(now, (const char *[]){"lever stick", "lever cart", NULL}, error))
        return false;
    take_from_menu(tour);
    hand_script *left = &tour->hands[PALPA_LEFT];
    tour_move(tour, PALPA_LEFT, 0.2, left_aside, quat_identity, gesture_fist);
    script_wait_until(left, script_end(left) + 0.7);
    tour_move(tour, PALPA_LEFT, 0.3, left_aside, quat_identity, gesture_relaxed);
    script_wait_until(&tour->hands[PALPA_RIGHT], script_end(left));
    tour->replan = lash;
    tour->replan_time = script_end(left);
    tour->seconds = tour->replan_time + 6;
    return true;
}
