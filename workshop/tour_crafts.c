// The tours of the forge and the carving bench. Places are in the station's frame.
#include "io/failure.h"
#include "workshop/survey.h"
#include "workshop/tour.h"
#include "workshop/wielding.h"

#include <string.h>

static const scene_camera at_fire = {{-0.1F, 1.16F, -0.08F}, {-0.38F, 0.87F, -0.58F}};
static const scene_camera at_anvil = {{0.1F, 1.1F, 0.06F}, {0.06F, 0.89F, -0.44F}};
static const scene_camera at_trough = {{0.72F, 1.2F, 0.12F}, {0.47F, 0.84F, -0.52F}};
static const scene_camera at_vice = {{-0.24F, 1.06F, -0.24F}, {-0.07F, 0.89F, -0.54F}};
static const scene_camera at_log = {{0.08F, 1.1F, -0.17F}, {0.27F, 0.91F, -0.58F}};

static const float bar_half_length = 0.06F;
static const float bar_half_height = 0.01F;
static const float bite_metres = 0.012F; // from the bar's end
static const float fire_heading = 0.15F;
static const float anvil_heading = -1.2F;
static const float hammer_heading = 0.75F;
static const double heating_seconds = 3.4;
static const double quenching_seconds = 1.3;

static const float block_half_length = 0.065F;
static const float block_half_height = 0.025F;
static const float log_half_height = 0.045F;

// A hand, and the tool that it has.
typedef struct worker {
    tour *tour;
    hand_script *hand;
    palpa_side side;
    const scene_body *tool;
    palpa_pose lying; // where the tool was
    puppet_gesture gesture;
} worker;

static vec3 above(vec3 point, float metres)
{
    return vec3_add_scaled(point, vec3_unit_y, metres);
}

static void pause_for(worker *worker, double seconds)
{
    script_wait_until(worker->hand, script_end(worker->hand) + seconds);
}

static void put_tool(worker *worker, double seconds, palpa_pose pose, script_pace pace)
{
    const puppet_fingers fingers = puppet_fingers_for(worker->gesture);
    pose = pose_mul(pose, pose_inverse(tool_in_puppet(worker->tool, worker->side, &fingers)));
    script_move(worker->hand, seconds, pose_mul(worker->tour->spot, pose), worker->gesture, pace);
}

static void wield(worker *worker, double seconds, vec3 point, float heading)
{
    put_tool(worker, seconds, pose_make(point, tool_at_work(worker->tool, heading)), pace_smooth);
}

static void hover(worker *worker, double seconds, float height, puppet_gesture gesture)
{
    worker->gesture = gesture;
    put_tool(worker, seconds,
             pose_make(above(worker->lying.position, height), worker->lying.rotation), pace_smooth);
}

static worker take(tour *tour, const snapshot *now, palpa_side side, const char *name)
{
    const snapshot_body *body = snapshot_body_named(now, name);
    worker made = {tour,
                   &tour->hands[side],
                   side,
                   &now->scene->bodies[body->source],
                   pose_relative(tour->spot, body->state.motion.pose),
                   gesture_flat};
    hover(&made, 0.45, 0.08F, gesture_flat);
    hover(&made, 0.2, 0.012F, gesture_flat);
    hover(&made, 0.2, 0.012F, gesture_fist);
    hover(&made, 0.25, 0.12F, gesture_fist);
    return made;
}

static void put_down(worker *worker)
{
    hover(worker, 0.45, 0.1F, gesture_fist);
    hover(worker, 0.2, 0.02F, gesture_fist);
    hover(worker, 0.15, 0.02F, gesture_flat);
    hover(worker, 0.2, 0.12F, gesture_flat);
}

// The hand goes on past where the tool lands, as a person's does.
static void swing(worker *worker, vec3 point, float heading, float through_metres)
{
    quat level = tool_at_work(worker->tool, heading);
    quat cocked = quat_mul(level, quat_from_axis_angle(vec3_unit_x, 0.5F));
    put_tool(worker, 0.3, pose_make(above(point, 0.24F), cocked), pace_smooth);
    put_tool(worker, 0.13, pose_make(point, level), pace_speeding);
    put_tool(worker, 0.03, pose_make(above(point, -through_metres), level), pace_slowing);
    pause_for(worker, 0.08);
}

static void add_chapter(tour *tour, const char *name, const char *caption, double start,
                        double best_moment, const scene_camera *camera)
{
    tour_add_chapter(tour, name, caption, start, best_moment);
    tour->chapters[tour->chapter_count - 1].camera = camera;
}

static bool find_stock(const tour *tour, const snapshot *now, const char *name, vec3 *middle,
                       palpa_error *error)
{
    for (size_t index = 0; index < now->scene->material_count; index++)
        if (strcmp(now->scene->materials[index].name, name) == 0) {
            *middle =
                pose_unapply(tour->spot, now->scene->materials[index].desc.motion.pose.position);
            return true;
        }
    return FAILURE(error, "the tour needs a material named \"%s\"", name);
}

static vec3 top_of(const tour *tour, const snapshot *now, const char *name)
{
    const snapshot_body *body = snapshot_body_named(now, name);
    vec3 origin = body->state.motion.pose.position;
    return pose_unapply(tour->spot, vec3_make(origin.x, body_top(body), origin.z));
}

static vec3 along(vec3 point, float heading, float metres)
{
    return vec3_add_scaled(point, vec3_make(-sinf(heading), 0, -cosf(heading)), metres);
}

// Moves the tongs so that the middle of their bar is `height` above lying on `place`.
static void carry_bar(worker *tongs, double seconds, vec3 place, float height, float heading)
{
    wield(tongs, seconds,
          along(above(place, bar_half_height + height), heading, bite_metres - bar_half_length),
          heading);
}

static void take_bar(worker *tongs, vec3 bar)
{
    vec3 place = above(bar, -bar_half_height);
    tongs->gesture = gesture_point;
    carry_bar(tongs, 0.4, place, 0.05F, 0);
    carry_bar(tongs, 0.3, place, 0, 0);
    pause_for(tongs, 0.1);
    tongs->gesture = gesture_fist;
    carry_bar(tongs, 0.25, place, 0, 0);
    carry_bar(tongs, 0.25, place, 0.08F, 0);
}

static void heat_bar(worker *tongs, vec3 coals)
{
    double start = script_end(tongs->hand);
    carry_bar(tongs, 0.5, coals, 0.09F, fire_heading);
    carry_bar(tongs, 0.2, coals, 0.005F, fire_heading);
    pause_for(tongs, heating_seconds);
    add_chapter(tongs->tour, "heat", "Heat it in the coals", start, script_end(tongs->hand) + 0.2,
                &at_fire);
    carry_bar(tongs, 0.25, coals, 0.09F, fire_heading);
}

static void forge_bar(worker *tongs, worker *hammer, vec3 anvil)
{
    const float blows[] = {0.046F, 0.022F, 0.046F, 0.03F, 0.046F}; // from the bar's middle
    double start = script_end(tongs->hand);
    carry_bar(tongs, 0.5, anvil, 0.05F, anvil_heading);
    script_wait_until(hammer->hand, script_end(tongs->hand));
    carry_bar(tongs, 0.2, anvil, -0.002F, anvil_heading);
    for (size_t blow = 0; blow < sizeof blows / sizeof *blows; blow++)
        swing(hammer, along(above(anvil, 2 * bar_half_height), anvil_heading, blows[blow]),
              hammer_heading, 0.035F);
    add_chapter(tongs->tour, "forge", "Hot steel spreads under the hammer", start,
                script_end(hammer->hand) - 0.04, &at_anvil);
    wield(hammer, 0.3, above(anvil, 0.2F), hammer_heading);
    script_wait_until(tongs->hand, script_end(hammer->hand) + 0.3);
}

static void quench_bar(worker *tongs, vec3 water, vec3 anvil)
{
    const float dipping_heading = -0.3F;
    quat steep = quat_mul(tool_at_work(tongs->tool, dipping_heading),
                          quat_from_axis_angle(vec3_unit_x, -0.25F));
    double start = script_end(tongs->hand);
    carry_bar(tongs, 0.2, anvil, 0.08F, anvil_heading);
    put_tool(tongs, 0.5, pose_make(above(water, 0.24F), steep), pace_smooth);
    put_tool(tongs, 0.3, pose_make(above(water, 0.055F), steep), pace_smooth);
    pause_for(tongs, quenching_seconds);
    add_chapter(tongs->tour, "quench", "Quench it", start, script_end(tongs->hand) - 0.6,
                &at_trough);
    put_tool(tongs, 0.3, pose_make(above(water, 0.24F), steep), pace_smooth);
    carry_bar(tongs, 0.45, anvil, 0.06F, anvil_heading);
    carry_bar(tongs, 0.2, anvil, 0.002F, anvil_heading);
    tongs->gesture = gesture_point;
    carry_bar(tongs, 0.2, anvil, 0.002F, anvil_heading);
    carry_bar(tongs, 0.2, anvil, 0.1F, anvil_heading);
}

bool tour_plan_forge(tour *tour, const snapshot *now, palpa_error *error)
{
    vec3 bar;
    if (!tour_check_cast(now, (const char *[]){"tongs", "hammer", "coals", "anvil", "water", NULL},
                         error) ||
        !find_stock(tour, now, "bar 1", &bar, error))
        return false;
    tour_rest(tour, PALPA_LEFT, 0);
    tour_rest(tour, PALPA_RIGHT, 0);
    worker tongs = take(tour, now, PALPA_LEFT, "tongs");
    take_bar(&tongs, bar);
    tour_add_chapter(tour, "tongs", "Squeeze the tongs on a bar", 0, script_end(tongs.hand));
    script_wait_until(&tour->hands[PALPA_RIGHT], script_end(tongs.hand) + 1);
    heat_bar(&tongs, top_of(tour, now, "coals"));
    worker hammer = take(tour, now, PALPA_RIGHT, "hammer");
    vec3 anvil = top_of(tour, now, "anvil");
    wield(&hammer, 0.6, vec3_add(anvil, vec3_make(0.1F, 0.2F, 0)), hammer_heading);
    forge_bar(&tongs, &hammer, anvil);
    put_down(&hammer);
    tour_move(tour, PALPA_RIGHT, 0.5, vec3_make(0.75F, 1.15F, -0.6F), quat_identity,
              gesture_relaxed);
    quench_bar(&tongs, top_of(tour, now, "water"), anvil);
    put_down(&tongs);
    tour->seconds = script_end(tongs.hand);
    return true;
}

static void pare(worker *chisel, vec3 top, float aside, float depth)
{
    const float heading = half_turn_radians / 2;
    vec3 line = vec3_add(top, vec3_make(0, -depth, aside));
    vec3 start = along(line, heading, -block_half_length - 0.012F);
    vec3 end = along(line, heading, block_half_length + 0.012F);
    wield(chisel, 0.35, above(start, 0.02F), heading);
    wield(chisel, 0.15, start, heading);
    wield(chisel, 0.9, end, heading);
    wield(chisel, 0.12, above(end, 0.025F), heading);
}

bool tour_plan_carving(tour *tour, const snapshot *now, palpa_error *error)
{
    const float hatchet_heading = 0.15F;
    vec3 block, log;
    if (!tour_check_cast(now, (const char *[]){"chisel", "hatchet", NULL}, error) ||
        !find_stock(tour, now, "pine block", &block, error) ||
        !find_stock(tour, now, "log", &log, error))
        return false;
    tour_rest(tour, PALPA_LEFT, 0);
    tour_rest(tour, PALPA_RIGHT, 0);
    tour_move(tour, PALPA_LEFT, 0.8, vec3_make(-0.42F, 0.9F, -0.2F), quat_identity,
              gesture_relaxed);
    worker chisel = take(tour, now, PALPA_RIGHT, "chisel");
    tour_add_chapter(tour, "vice", "The vice holds a block", 0, script_end(chisel.hand));
    double start = script_end(chisel.hand);
    pare(&chisel, above(block, block_half_height), 0.011F, 0.003F);
    pare(&chisel, above(block, block_half_height), -0.011F, 0.003F);
    add_chapter(tour, "pare", "A chisel pares shavings along the grain", start,
                script_end(chisel.hand) - 0.45, &at_vice);
    put_down(&chisel);

    start = script_end(chisel.hand);
    worker hatchet = take(tour, now, PALPA_RIGHT, "hatchet");
    vec3 top = above(log, log_half_height);
    wield(&hatchet, 0.35, above(top, 0.12F), hatchet_heading);
    swing(&hatchet, top, hatchet_heading, 0.07F);
    pause_for(&hatchet, 0.3);
    wield(&hatchet, 0.4, above(top, 0.06F), hatchet_heading);
    add_chapter(tour, "split", "A hatchet splits a log", start, script_end(hatchet.hand), &at_log);
    put_down(&hatchet);
    tour->seconds = script_end(hatchet.hand);
    return true;
}
